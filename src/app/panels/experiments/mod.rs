//! Questions that take many games to answer. They start from the map and sliders as they stand,
//! with built-in agents in every seat.

mod charts;
mod controls;
mod find;
mod kill_map;
mod solve;
mod sweep;

use std::path::Path;

use egui::Ui;

use crate::app::panel::{Panel, PanelContext, moment_or_hint};
use crate::app::session::AppState;
use crate::app::widgets::page;
use crate::paint::Pen;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Sweep,
    Solve,
    Find,
    KillMap,
}

#[derive(Default)]
pub struct Experiments {
    page: Page,
    sweep: sweep::Sweep,
    solve: solve::Solve,
    find: find::Find,
    kill_map: kill_map::KillMap,
}

impl Panel for Experiments {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.page, Page::Sweep, "Sweep");
            ui.selectable_value(&mut self.page, Page::Solve, "Solve");
            ui.selectable_value(&mut self.page, Page::Find, "Find a game");
            ui.selectable_value(&mut self.page, Page::KillMap, "Floor maps");
        });
        ui.separator();
        if moment_or_hint(ui, cx).is_some() {
            page(ui, |ui| match self.page {
                Page::Sweep => self.sweep.show(ui, cx),
                Page::Solve => self.solve.show(ui, cx),
                Page::Find => self.find.show(ui, cx),
                Page::KillMap => self.kill_map.show(ui, cx),
            });
        }
    }

    fn paint_floor(&mut self, pen: &mut Pen, state: &AppState) {
        if self.page == Page::KillMap {
            self.kill_map.paint_floor(pen, state);
        }
    }

    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        if self.page == Page::KillMap {
            self.kill_map.paint_overlay(pen, state);
        }
    }
}

impl Experiments {
    pub fn export_sweep(&self, path: &Path) -> anyhow::Result<()> {
        self.sweep.export(path)
    }
}
