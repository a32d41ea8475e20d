//! Questions that take many games to answer. They start from the map and sliders as they stand.
//! All but the trial of outside agents, which the Seats tab shows, have built-in agents in every seat.

mod agent_trial;
mod balance;
mod balance_map;
mod balance_table;
mod charts;
mod controls;
mod find;
mod solve;
mod sweep;

use std::path::Path;

pub use agent_trial::AgentTrial;
use egui::Ui;

use crate::app::panel::{Panel, PanelContext, moment_or_hint};
use crate::app::session::AppState;
use crate::app::widgets::page;
use crate::paint::Pen;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Balance,
    Sweep,
    Solve,
    Find,
}

#[derive(Default)]
pub struct ExperimentsPanel {
    page: Page,
    balance: balance::Balance,
    sweep: sweep::Sweep,
    solve: solve::Solve,
    find: find::Find,
}

impl Panel for ExperimentsPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.page, Page::Balance, "Balance");
            ui.selectable_value(&mut self.page, Page::Sweep, "Sweep");
            ui.selectable_value(&mut self.page, Page::Solve, "Solve");
            ui.selectable_value(&mut self.page, Page::Find, "Find a game");
        });
        ui.separator();
        if moment_or_hint(ui, cx).is_some() {
            page(ui, |ui| match self.page {
                Page::Balance => self.balance.show(ui, cx),
                Page::Sweep => self.sweep.show(ui, cx),
                Page::Solve => self.solve.show(ui, cx),
                Page::Find => self.find.show(ui, cx),
            });
        }
    }

    fn paint_floor(&mut self, pen: &mut Pen, state: &AppState) {
        if self.page == Page::Balance {
            self.balance.paint_floor(pen, state);
        }
    }

    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        if self.page == Page::Balance {
            self.balance.paint_overlay(pen, state);
        }
    }
}

impl ExperimentsPanel {
    pub fn check_balance(&mut self, state: &AppState) -> anyhow::Result<()> {
        self.page = Page::Balance;
        self.balance.start(state)
    }

    pub fn export_balance(&self, path: &Path) -> anyhow::Result<()> {
        self.balance.export(path)
    }

    pub fn export_sweep(&self, path: &Path) -> anyhow::Result<()> {
        self.sweep.export(path)
    }
}
