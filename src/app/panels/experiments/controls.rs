//! The controls that the experiments share.

use std::sync::Arc;

use egui::{Button, DragValue, ProgressBar, Ui};

use crate::app::command::Command;
use crate::app::session::{AppState, Job};
use crate::app::widgets::drop_down;
use crate::game::Setup;
use crate::params::{Class, Domain, TUNABLES, Tunable};
use crate::sim::Tick;

/// A tunable, and the part of its range to try.
#[derive(Clone, Copy)]
pub struct Span {
    pub tunable: &'static Tunable,
    pub from: f64,
    pub to: f64,
}

impl Span {
    /// From half of its value to half as much again.
    pub fn around(tunable: &'static Tunable, state: &AppState) -> Self {
        let (value, crate::params::RawRange { min: least, max: most }) =
            (tunable.raw(state.session.params()), tunable.domain.range());
        let (from, to) =
            if value > 0.0 { ((value * 0.5).max(least), (value * 1.5).min(most)) } else { (least, most) };
        let whole = matches!(tunable.domain, Domain::Whole(..));
        Self {
            tunable,
            from: if whole { from.floor() } else { from },
            to: if whole { to.ceil() } else { to },
        }
    }

    pub fn of(key: &str, state: &AppState) -> Self {
        Self::around(Tunable::find(key).unwrap_or(&TUNABLES[0]), state)
    }

    pub fn is_numeric(tunable: &Tunable) -> bool {
        matches!(tunable.domain, Domain::Real(..) | Domain::Whole(..))
    }

    pub fn edit(&mut self, ui: &mut Ui, state: &AppState, name: &str, wanted: impl Fn(&Tunable) -> bool) {
        let (mut key, all) = (
            self.tunable.key,
            TUNABLES.iter().filter(|tunable| tunable.class != Class::Look && wanted(tunable)),
        );
        drop_down(ui, name, &mut key, all.map(|tunable| tunable.key), |key| (*key).to_owned());
        if key != self.tunable.key {
            *self = Self::of(key, state);
        }
        let (crate::params::RawRange { min: least, max: most }, decimals) = (
            self.tunable.domain.range(),
            if matches!(self.tunable.domain, Domain::Whole(..)) { 0 } else { 3 },
        );
        for (value, word) in [(&mut self.from, "from"), (&mut self.to, "to")]
            .into_iter()
            .filter(|_| Self::is_numeric(self.tunable))
        {
            let field = DragValue::new(value)
                .range(least..=most)
                .speed((most - least) / 200.0)
                .max_decimals(decimals)
                .prefix(format!("{word} "));
            ui.add(field).accessible_name(format!("{name} {word}"));
        }
    }
}

/// A field for the number of games, and a button that starts the job or cancels it. Says whether to start.
pub fn controls<S>(
    ui: &mut Ui,
    verb: &str,
    (games, unit): (&mut u64, &str),
    job: Option<&Job<S>>,
    progress: impl Fn(&S) -> (u64, u64),
) -> bool {
    let row = ui.horizontal(|ui| {
        ui.add(DragValue::new(games).range(2..=20_000).speed(10).suffix(format!(" {unit}")))
            .accessible_name("Games");
        let Some(job) = job.filter(|job| job.is_running(ui.ctx())) else { return ui.button(verb).clicked() };
        if ui.add(Button::new("Cancel")).clicked() {
            job.cancel();
        }
        let (done, total) = progress(&job.state());
        ui.add(
            ProgressBar::new(done as f32 / total as f32)
                .text(format!("{done} of {total}"))
                .desired_height(18.0),
        );
        false
    });
    row.inner
}

/// Whether results are for the map that is open. If not, it says so.
pub fn is_current(ui: &mut Ui, state: &AppState, base: &Setup) -> bool {
    let level = state.session.level();
    let is_current = Arc::ptr_eq(&base.level, level) || base.level.map == level.map;
    if !is_current {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            "The map has changed since these games were played. Run them again.",
        );
    }
    is_current
}

pub fn open(setup: &Setup, tick: Tick) -> Command {
    Command::OpenGame { params: Box::new((*setup.params).clone()), seed: setup.seed, tick }
}
