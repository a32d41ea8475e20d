//! Questions that take many games to answer. They start from the map and sliders as they stand,
//! with built-in agents in every seat.

mod charts;
mod find;
mod floor;
mod solve;
mod sweep;

use std::path::Path;
use std::sync::Arc;

use egui::{Button, DragValue, ProgressBar, Ui};

use super::Panel;
use crate::app::command::Command;
use crate::app::job::Job;
use crate::app::state::{Cx, State};
use crate::app::widgets::{choose, game, page};
use crate::game::Setup;
use crate::paint::Pen;
use crate::params::{Class, Domain, TUNABLES, Tunable};
use crate::sim::Tick;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Sweep,
    Solve,
    Find,
    Floor,
}

#[derive(Default)]
pub struct Experiments {
    kind: Kind,
    sweep: sweep::Sweep,
    solve: solve::Solve,
    find: find::Find,
    floor: floor::Floor,
}

impl Panel for Experiments {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.horizontal_wrapped(|ui| {
            for (kind, title) in [
                (Kind::Sweep, "Sweep"),
                (Kind::Solve, "Solve"),
                (Kind::Find, "Find a game"),
                (Kind::Floor, "Floor maps"),
            ] {
                ui.selectable_value(&mut self.kind, kind, title);
            }
        });
        ui.separator();
        if game(ui, cx).is_some() {
            page(ui, |ui| match self.kind {
                Kind::Sweep => self.sweep.show(ui, cx),
                Kind::Solve => self.solve.show(ui, cx),
                Kind::Find => self.find.show(ui, cx),
                Kind::Floor => self.floor.show(ui, cx),
            });
        }
    }

    fn stain(&mut self, pen: &mut Pen, state: &State) {
        if self.kind == Kind::Floor {
            self.floor.stain(pen, state);
        }
    }

    fn mark(&mut self, pen: &mut Pen, state: &State) {
        if self.kind == Kind::Floor {
            self.floor.mark(pen, state);
        }
    }
}

impl Experiments {
    pub fn export(&self, path: &Path) -> anyhow::Result<()> {
        self.sweep.export(path)
    }
}

/// A tunable, and the part of its range to try.
#[derive(Clone, Copy)]
struct Span {
    tunable: &'static Tunable,
    from: f64,
    to: f64,
}

impl Span {
    /// From half of its value to half as much again.
    fn around(tunable: &'static Tunable, state: &State) -> Self {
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

    fn of(key: &str, state: &State) -> Self {
        Self::around(Tunable::find(key).unwrap_or(&TUNABLES[0]), state)
    }

    fn is_numeric(tunable: &Tunable) -> bool {
        matches!(tunable.domain, Domain::Real(..) | Domain::Whole(..))
    }

    fn edit(&mut self, ui: &mut Ui, state: &State, name: &str, wanted: impl Fn(&Tunable) -> bool) {
        let (mut key, all) = (
            self.tunable.key,
            TUNABLES.iter().filter(|tunable| tunable.class != Class::Look && wanted(tunable)),
        );
        choose(ui, name, &mut key, all.map(|tunable| tunable.key), |key| (*key).to_owned());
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
fn controls<S>(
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
fn is_current(ui: &mut Ui, state: &State, base: &Setup) -> bool {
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

fn open(setup: &Setup, tick: Tick) -> Command {
    Command::OpenGame(Box::new((*setup.params).clone()), setup.seed, tick)
}
