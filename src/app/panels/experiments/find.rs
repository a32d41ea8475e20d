//! Seeds in which a condition comes true.

use egui::Ui;

use super::controls::{controls, is_current, open};
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::panels::condition;
use crate::app::session::Job;
use crate::app::widgets::{Table, heading, hint};
use crate::game::{Condition, Setup};
use crate::sim::{PlayerId, Tick};
use crate::study::first_hit;

pub struct Find {
    condition: Condition,
    games: u64,
    running: Option<(Setup, Condition, Job<Found>)>,
}

#[derive(Default)]
struct Found {
    searched: u64,
    wanted: u64,
    /// Seed, tick, and the player to look at.
    hits: Vec<(u64, Tick, Option<PlayerId>)>,
}

impl Default for Find {
    fn default() -> Self {
        Self { condition: Condition::InnocentEjected, games: 200, running: None }
    }
}

impl Find {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        condition::edit(ui, cx.state, &mut self.condition);
        if controls(
            ui,
            "Search",
            (&mut self.games, "seeds"),
            self.running.as_ref().map(|(.., job)| job),
            |found| (found.searched, found.wanted),
        ) {
            let (base, condition, wanted) = (cx.state.session.setup(), self.condition.clone(), self.games);
            let job = Job::start(Found { wanted, ..Found::default() }, move |worker| {
                _ = worker.pool().run(
                    wanted,
                    |seed| first_hit(&Setup { seed, ..base.clone() }, &condition),
                    |seed, hit| {
                        let mut found = worker.state();
                        found.searched += 1;
                        found.hits.extend(hit.map(|(tick, player)| (seed, tick, player)));
                        Ok::<_, ()>(())
                    },
                );
            });
            self.running = Some((cx.state.session.setup(), self.condition.clone(), job));
        }
        let Some((base, condition, job)) = &self.running else {
            return hint(
                ui,
                "Plays seeds from 0 up and lists those in which this comes true. Click one to open it at that tick.",
            );
        };
        let found = job.state();
        heading(ui, &format!("{condition}: in {} of {} games", found.hits.len(), found.searched));
        let may_open = is_current(ui, cx.state, base);
        let touched = Table::new(
            &[("Match", 90.0), ("First at", 70.0), ("Player", 0.0)],
            found.hits.len(),
            (ui.available_height() - 24.0).max(150.0),
        )
        .show(ui, |index| {
            let (seed, tick, player) = found.hits[index];
            [format!("Seed {seed}"), tick.to_string(), player.map_or("", PlayerId::name).to_owned()].into()
        });
        if let Some((index, _)) = touched.filter(|(_, row)| may_open && row.clicked()) {
            let (seed, tick, player) = found.hits[index];
            cx.send(open(&Setup { seed, ..base.clone() }, tick));
            if let Some(player) = player {
                cx.send(Command::Select(player));
            }
        }
    }
}
