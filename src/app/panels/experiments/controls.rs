//! The controls that the experiments share.

use egui::Ui;

use serde::{Deserialize, Serialize};

use crate::app::command::Command;
use crate::app::session::{AppState, Job};
use crate::app::widgets::{NumberField, drop_down, primary_button, progress_bar};
use crate::game::Setup;
use crate::params::{Class, Domain, Params, TUNABLES, Tunable};
use crate::sim::Tick;

/// The points that the pointer is dragged to cross a tunable's whole range.
const DRAG_DISTANCE: f64 = 200.0;

/// A tunable, and the part of its range to try.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TunableSpan {
    pub tunable: &'static Tunable,
    pub from: f64,
    pub to: f64,
}

pub fn is_numeric(tunable: &Tunable) -> bool {
    matches!(tunable.domain, Domain::Real(..) | Domain::Whole(..))
}

fn is_whole(tunable: &Tunable) -> bool {
    matches!(tunable.domain, Domain::Whole(..))
}

impl TunableSpan {
    /// A span around a tunable's current value: from half of it to half as much again, or all of
    /// its range if that value is zero.
    pub fn around_current(key: &str, state: &AppState) -> Self {
        let tunable = Tunable::find(key).unwrap_or(&TUNABLES[0]);
        let value = tunable.raw(state.session.params());
        let range = tunable.domain.range();
        let mut span = Self {
            tunable,
            from: range.min,
            to: range.max,
        };
        if value > 0.0 {
            span.from = (value * 0.5).max(range.min);
            span.to = (value * 1.5).min(range.max);
        }
        if is_whole(tunable) {
            span.from = span.from.floor();
            span.to = span.to.ceil();
        }
        span
    }

    /// Offers the tunables that change the game and are `wanted`.
    pub fn edit(
        &mut self,
        ui: &mut Ui,
        state: &AppState,
        name: &str,
        wanted: impl Fn(&Tunable) -> bool,
    ) {
        let mut key = self.tunable.key;
        let offered = TUNABLES
            .iter()
            .filter(|tunable| tunable.class != Class::Look && wanted(tunable));
        drop_down(
            ui,
            name,
            &mut key,
            offered.map(|tunable| tunable.key),
            |key| {
                Tunable::find(key)
                    .map_or(*key, |tunable| tunable.label)
                    .to_owned()
            },
        );
        if key != self.tunable.key {
            *self = Self::around_current(key, state);
        }
        if !is_numeric(self.tunable) {
            return;
        }
        let range = self.tunable.domain.range();
        let decimals = if is_whole(self.tunable) { 0 } else { 3 };
        for (value, word) in [(&mut self.from, "from"), (&mut self.to, "to")] {
            let name = format!("{name} {word}");
            let field = NumberField::new(&name, value, range.min..=range.max);
            ui.add(
                field
                    .speed((range.max - range.min) / DRAG_DISTANCE)
                    .decimals(decimals)
                    .label(word),
            );
        }
    }
}

/// The results of an experiment so far.
pub trait GameProgress {
    fn games_played(&self) -> u64;
    fn games_wanted(&self) -> u64;
}

/// A field for the number of games, and a button that starts the job or cancels it. Says whether to start.
pub fn start_or_cancel<S: GameProgress>(
    ui: &mut Ui,
    verb: &str,
    games: &mut u64,
    unit: &str,
    job: Option<&Job<S>>,
) -> bool {
    let running = job.filter(|job| job.is_running(ui.ctx()));
    let row = ui.horizontal_wrapped(|ui| {
        ui.add(
            NumberField::new("Games", games, 2..=20_000)
                .label("Play")
                .speed(10.0)
                .unit(unit),
        );
        let Some(job) = running else {
            return ui.add(primary_button(ui, verb)).clicked();
        };
        if ui.button("Cancel").clicked() {
            job.cancel();
        }
        false
    });
    if let Some(job) = running {
        let results = job.state();
        progress_bar(
            ui,
            results.games_played(),
            results.games_wanted(),
            job.elapsed(),
        );
    }
    row.inner
}

pub fn open_game(setup: &Setup, tick: Tick) -> Command {
    Command::OpenGame {
        params: Params::clone(&setup.params).into(),
        seed: setup.seed,
        tick,
    }
}
