//! The evidence behind one cell of the suspicion matrix.

use std::sync::Arc;

use egui::Ui;

use crate::agent::{Evidence, Suspicion};
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::widgets::{Row, Table, heading, hint, toggle};
use crate::game::{Moment, Truthfulness};
use crate::sim::{PlayerId, Role, Tick};

/// A smaller change than this is listed only on request.
const NOTABLE: f64 = 0.005;

/// An item that moved a belief by more than this, away from the truth, is marked as misleading.
const MISLEADING: f64 = 0.1;

/// What the suspicion of `target` would be without one item of the log.
#[derive(Clone, Copy)]
struct WithoutItem {
    index: usize,
    target: PlayerId,
    suspicion: f64,
}

/// One player's log of evidence, with its belief after each item.
#[derive(Default)]
pub struct EvidenceList {
    /// The items that have been worked through.
    log: Vec<Arc<Evidence>>,
    /// The belief after each item. It is one longer than the log: the first is from before any
    /// evidence.
    beliefs: Vec<Suspicion>,
    show_all: bool,
    /// What would be believed without the item that was last pointed at.
    without: Option<WithoutItem>,
    /// The tick whose list was on screen when an item was last clicked.
    clicked_at: Option<Tick>,
}

impl EvidenceList {
    fn update(&mut self, moment: &Moment, observer: PlayerId) {
        let log = moment.evidence(observer);
        let Some(belief) = moment.reasoning(observer).map(|own| &own.prior) else {
            return;
        };
        if self.beliefs.first() == Some(&belief.suspicion())
            && log
                .iter()
                .map(Arc::as_ptr)
                .eq(self.log.iter().map(Arc::as_ptr))
        {
            return;
        }
        self.log = log.to_vec();
        self.beliefs = belief.suspicions_through(log);
        self.without = None;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext,
        moment: &Moment,
        observer: PlayerId,
        target: PlayerId,
    ) {
        // A click on an item goes back in time, and must not take the later items away.
        let cursor = moment.tick;
        let origin = cx.state.session.time().jumped_from();
        self.clicked_at
            .take_if(|&mut tick| origin < Some(tick) || cursor > tick);
        let moment = &moment.history.at(self.clicked_at.unwrap_or(cursor));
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
        toggle(
            ui,
            &mut self.show_all,
            "Items that moved it under half a point",
        );
        let listed: Vec<usize> = (0..self.log.len())
            .filter(|&index| self.show_all || moved(index).abs() >= NOTABLE)
            .collect();
        if listed.is_empty() {
            hint(
                ui,
                "Nothing has moved this belief yet. Play on to a meeting.",
            );
            return;
        }

        let is_impostor = moment.game_state.player(target).role == Role::Impostor;
        let knows_truth = cx.state.knowledge(*moment).knows_truth();
        let later = ui.visuals().weak_text_color();
        let bad = ui.visuals().error_fg_color;
        let doubtful = ui.visuals().warn_fg_color;
        let pointed_at = Table::new(
            &[("Learnt", 48.0), ("Moved", 48.0), ("Evidence", 0.0)],
            listed.len(),
            230.0,
        )
        .show(ui, |row| {
            let index = listed[row];
            let item = &self.log[index];
            let flaw = match item
                .fact
                .testimony()
                .map(|(speaker, claim)| moment.truthfulness(speaker, claim))
            {
                _ if !knows_truth => None,
                Some(Truthfulness::Lie) => Some(("LIE  ", bad)),
                Some(Truthfulness::Mistake) => Some(("MISTAKE  ", doubtful)),
                _ if moved(index).abs() > MISLEADING && (moved(index) > 0.0) != is_impostor => {
                    Some(("MISLEADING  ", doubtful))
                }
                _ => None,
            };

            let words = format!(
                "{}{}",
                flaw.map_or("", |(mark, _)| mark),
                item.describe(moment.back_at(item.tick).level)
            );
            Row {
                color: if item.tick > cursor {
                    Some(later)
                } else {
                    flaw.map(|(_, ink)| ink)
                },
                ..[
                    item.tick.to_string(),
                    format!("{:+.1}", moved(index) * 100.0),
                    words,
                ]
                .into()
            }
        });
        let Some((position, row)) = pointed_at else {
            return;
        };
        let index = listed[position];
        let item = &self.log[index];
        self.without
            .take_if(|old| old.index != index || old.target != target);
        let Some(reasoning) = moment.reasoning(observer) else {
            return;
        };
        let without = self.without.get_or_insert_with(|| {
            let belief = reasoning.prior.replayed(&self.log, Some(index));
            WithoutItem {
                index,
                target,
                suspicion: belief.suspicion().of(target),
            }
        });
        cx.hovered.spot = item.at;
        let details = format!(
            "Item {}, {}, about {}. It took the belief from {:.1}% to {:.1}%. Without it, the belief would now be {:.1}%. Click to go there.",
            index + 1,
            item.fact.kind().name(),
            item.about,
            after(index) * 100.0,
            after(index + 1) * 100.0,
            without.suspicion * 100.0
        );
        if row.clicked() {
            self.clicked_at = Some(moment.tick);
        }
        cx.send_if(
            row.on_hover_text(details).clicked(),
            Command::JumpTo {
                tick: item.about,
                place: item.at,
            },
        );
    }
}
