//! Questions that take many games to answer. They start from the map and sliders as they stand.
//! All but the trial of outside agents, which the Seats tab shows, have built-in agents in every seat.

mod agent_trial;
mod balance;
mod balance_advice;
mod balance_chart;
mod balance_map;
mod balance_table;
mod charts;
mod controls;
mod find;
mod results;
mod solve;
mod sweep;

use std::path::Path;

pub use agent_trial::AgentTrial;
use egui::{Context, Ui};

use serde::{Deserialize, Serialize};

use crate::app::panel::{Panel, PanelContext, moment_or_hint};
use crate::app::session::{AppState, Attachment};
use crate::app::widgets::page;
use crate::files::FileError;
use crate::files::workspace::{AttachmentKind, KeptAttachment};
use crate::paint::Pen;
use crate::study::SweepPlan;
use crate::study::balance::BalanceReport;

/// The pages of the Experiments tab.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Page {
    #[default]
    Balance,
    Sweep,
    Solve,
    Find,
}

/// The Experiments tab.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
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

/// An experiment that has been checked, and can start.
pub enum PreparedExperiment {
    Balance(Box<BalanceReport>),
    Sweep(SweepPlan),
}

impl ExperimentsPanel {
    pub fn prepare_balance(&self, state: &AppState) -> anyhow::Result<PreparedExperiment> {
        Ok(PreparedExperiment::Balance(
            self.balance.prepare(state)?.into(),
        ))
    }

    pub fn prepare_sweep(&mut self, state: &AppState) -> anyhow::Result<PreparedExperiment> {
        Ok(PreparedExperiment::Sweep(self.sweep.prepare(state)?))
    }

    /// Starts an experiment. Its results take the place of the last of their kind.
    pub fn start(&mut self, experiment: PreparedExperiment) {
        match experiment {
            PreparedExperiment::Balance(report) => {
                self.page = Page::Balance;
                self.balance.start(*report);
            }
            PreparedExperiment::Sweep(plan) => {
                self.page = Page::Sweep;
                self.sweep.start(plan);
            }
        }
    }

    pub fn export_balance(&mut self, path: &Path) -> anyhow::Result<()> {
        self.balance.export(path)
    }

    pub fn export_sweep(&mut self, path: &Path) -> anyhow::Result<()> {
        self.sweep.export(path)
    }

    /// Keeps frames coming while any job runs, so that its results are kept as soon as it ends.
    pub fn watch_jobs(&self, ctx: &Context) {
        self.balance.job.as_ref().map(|job| job.is_running(ctx));
        self.sweep.job.as_ref().map(|job| job.is_running(ctx));
        self.solve.job.as_ref().map(|job| job.is_running(ctx));
        self.find.job.as_ref().map(|job| job.is_running(ctx));
    }

    /// The results that are final. A solved value and a search take only seconds, so neither counts as unsaved.
    pub fn attachments(&self) -> impl Iterator<Item = Attachment> {
        let all = [
            self.balance.attachment(),
            results::attachment(self.sweep.job.as_ref(), !self.sweep.is_exported),
            results::attachment(self.solve.job.as_ref(), false),
            results::attachment(self.find.job.as_ref(), false),
        ];
        all.into_iter().flatten()
    }

    pub fn restore(&mut self, kept: &KeptAttachment, path: &Path) -> Result<(), FileError> {
        match kept.kind {
            AttachmentKind::BalanceReport => {
                self.balance.job = results::restore(path)?;
                self.balance.is_exported = !kept.is_unsaved;
            }
            AttachmentKind::Sweep => {
                self.sweep.job = results::restore(path)?;
                self.sweep.is_exported = !kept.is_unsaved;
            }
            AttachmentKind::Solution => self.solve.job = results::restore(path)?,
            AttachmentKind::Search => self.find.job = results::restore(path)?,
            _ => {}
        }
        Ok(())
    }
}
