//! Questions that take many games to answer. They start from the map and sliders as they stand,
//! with built-in agents in every seat.

mod charts;
mod controls;
mod find;
mod floor;
mod solve;
mod sweep;

use std::path::Path;

use egui::Ui;

use crate::app::panel::{Panel, PanelContext, moment_or_hint};
use crate::app::session::AppState;
use crate::app::widgets::page;
use crate::paint::Pen;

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
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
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
        if moment_or_hint(ui, cx).is_some() {
            page(ui, |ui| match self.kind {
                Kind::Sweep => self.sweep.show(ui, cx),
                Kind::Solve => self.solve.show(ui, cx),
                Kind::Find => self.find.show(ui, cx),
                Kind::Floor => self.floor.show(ui, cx),
            });
        }
    }

    fn paint_floor(&mut self, pen: &mut Pen, state: &AppState) {
        if self.kind == Kind::Floor {
            self.floor.paint_floor(pen, state);
        }
    }

    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        if self.kind == Kind::Floor {
            self.floor.paint_overlay(pen, state);
        }
    }
}

impl Experiments {
    pub fn export_sweep(&self, path: &Path) -> anyhow::Result<()> {
        self.sweep.export(path)
    }
}
