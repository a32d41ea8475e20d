//! The evidence behind one cell of the suspicion matrix.

use std::sync::Arc;

use egui::Ui;

use crate::agent::{Evidence, Suspicion};
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::widgets::{Row, Table, heading, hint, toggle};
use crate::game::{Moment, Truthfulness};
use crate::sim::{PlayerId, Role};

/// A smaller change than this is listed only on request.
const NOTABLE: f64 = 0.005;

/// A belief after each item of its log.
#[derive(Default)]
pub struct Ledger {
    /// The items that have been worked through.
    log: Vec<Arc<Evidence>>,
    /// One longer than the log: the first is from before any evidence.
    beliefs: Vec<Suspicion>,
    show_all: bool,
    /// The item and target that were last pointed at, and the suspicion without that item.
    without: Option<((usize, PlayerId), f64)>,
}

impl Ledger {
    fn update(&mut self, moment: &Moment, observer: PlayerId) {
        let (log, mut belief) = (moment.evidence(observer), moment.prior(observer).clone());
        if self.beliefs.first() == Some(&belief.suspicion())
            && log.iter().map(Arc::as_ptr).eq(self.log.iter().map(Arc::as_ptr))
        {
            return;
        }
        (self.log, self.beliefs, self.without) = (log.to_vec(), vec![belief.suspicion()], None);
        for count in 1..=log.len() {
            belief.advance(&log[..count]);
            self.beliefs.push(belief.suspicion());
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        moment: &Moment,
        observer: PlayerId,
        target: PlayerId,
    ) {
        self.update(moment, observer);
        let after = |count: usize| self.beliefs[count].of(target);
        let moved = |index: usize| after(index + 1) - after(index);
        heading(
            ui,
            &format!(
                "Why {observer} gives {target} {:.0}%, from {:.0}% at the start",
                after(self.log.len()) * 100.0,
                after(0) * 100.0
            ),
        );
        toggle(ui, &mut self.show_all, "Items that moved it under half a point");
        let listed: Vec<usize> =
            (0..self.log.len()).filter(|&index| self.show_all || moved(index).abs() >= NOTABLE).collect();
        if listed.is_empty() {
            return hint(ui, "Nothing has moved this belief yet. Play on to a meeting.");
        }

        let is_impostor = moment.game_state.player(target).role == Role::Impostor;
        let (bad, doubtful) = (ui.visuals().error_fg_color, ui.visuals().warn_fg_color);
        let touched = Table::new(
            &[("Learnt", 48.0), ("Moved", 48.0), ("Evidence", 0.0)],
            listed.len(),
            230.0,
        )
        .show(ui, |row| {
            let (index, item) = (listed[row], &self.log[listed[row]]);
            let flaw = match item.fact.testimony().map(|(speaker, claim)| moment.truthfulness(speaker, claim))
            {
                Some(Truthfulness::Lie) => Some(("LIE  ", bad)),
                Some(Truthfulness::Mistake) => Some(("MISTAKE  ", doubtful)),
                _ if moved(index).abs() > 0.1 && (moved(index) > 0.0) != is_impostor => {
                    Some(("MISLEADING  ", doubtful))
                }
                _ => None,
            };
            let flaw = flaw.filter(|_| cx.state.options.reveal_roles);
            let words = format!(
                "{}{}",
                flaw.map_or("", |(mark, _)| mark),
                item.describe(moment.back_at(item.tick).level)
            );
            Row {
                color: flaw.map(|(_, ink)| ink),
                ..[item.tick.to_string(), format!("{:+.1}", moved(index) * 100.0), words].into()
            }
        });
        let Some((index, row)) = touched.map(|(row, response)| (listed[row], response)) else { return };
        let item = &self.log[index];
        self.without.take_if(|(key, _)| *key != (index, target));
        let replay = || {
            ((index, target), moment.prior(observer).replayed(&self.log, Some(index)).suspicion().of(target))
        };
        let (_, without) = *self.without.get_or_insert_with(replay);
        cx.hovered.spot = item.at;
        let details = format!(
            "Item {}, {}, about {}. It took the belief from {:.1}% to {:.1}%. Without it, the belief would now be {:.1}%. Click to go there.",
            index + 1,
            item.fact.weight().name(),
            item.about,
            after(index) * 100.0,
            after(index + 1) * 100.0,
            without * 100.0
        );
        cx.send_if(
            row.on_hover_text(details).clicked(),
            Command::JumpTo { tick: item.about, place: item.at },
        );
    }
}
