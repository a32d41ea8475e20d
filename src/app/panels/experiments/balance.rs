//! Whether the open map and rules are fair, and what to change.

use std::path::Path;

use anyhow::Context as _;
use egui::{RichText, Ui};
use serde::{Deserialize, Serialize};

use super::balance_map::BalanceMap;
use super::balance_table::{figure, show_table};
use super::controls::{GameProgress, start_or_cancel};
use super::results::{self, Results, check_freshness};
use super::{balance_advice, balance_chart};
use crate::app::command::{Command, FileAction};
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, Attachment, Job};
use crate::app::widgets::{NumberField, fold, hint};
use crate::files;
use crate::files::workspace::AttachmentKind;
use crate::game::{Setup, SetupError};
use crate::paint::{Pen, theme};
use crate::study::balance::{BalanceReport, Findings, Topic, USUAL_GAMES, USUAL_TARGET};

/// The Balance page of the Experiments tab.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Balance {
    games: u64,
    target_percent: f64,
    #[serde(skip)]
    pub job: Option<Job<BalanceReport>>,
    #[serde(skip)]
    pub is_exported: bool,
    /// The headline of the report before this one, to tell what a change did.
    earlier_headline: Option<String>,
    map: BalanceMap,
}

impl GameProgress for BalanceReport {
    fn games_played(&self) -> u64 {
        self.findings.games_played
    }

    fn games_wanted(&self) -> u64 {
        self.games_planned
    }
}

impl Results for BalanceReport {
    const KIND: AttachmentKind = AttachmentKind::BalanceReport;
    type Stored = Findings;

    fn base(&self) -> &Setup {
        &self.base
    }

    fn to_stored(&self) -> Findings {
        self.findings.clone()
    }

    fn from_stored(base: Setup, stored: Findings) -> Option<Self> {
        Self::restore(base, stored)
    }
}

impl Default for Balance {
    fn default() -> Self {
        Self {
            games: USUAL_GAMES,
            target_percent: USUAL_TARGET * 100.0,
            job: None,
            is_exported: false,
            earlier_headline: None,
            map: BalanceMap::default(),
        }
    }
}

impl Balance {
    /// A report that is still to be played. If only the target is new, it has the last one's games, and lacks only its advice.
    pub fn prepare(&self, state: &AppState) -> Result<BalanceReport, SetupError> {
        let setup = state.session.setup();
        let target = self.target_percent / 100.0;
        if let Some(last) = self.job.as_ref().map(Job::state)
            && last.is_measured()
            && last.findings.target != target
            && last.findings.seeds == (0..self.games)
            && last.base.level.map == setup.level.map
            && setup
                .params
                .differences_in_play(&last.base.params)
                .next()
                .is_none()
        {
            let mut report = last.clone();
            report.findings.target = target;
            report.findings.advice = None;
            return Ok(report);
        }
        BalanceReport::new(setup, 0..self.games, target)
    }

    pub fn start(&mut self, report: BalanceReport) {
        if let Some(earlier) = self.job.as_ref().map(Job::state)
            && let Some(headline) = earlier.headlines().first()
        {
            self.earlier_headline = Some(format!(
                "{} on {}",
                headline.text, earlier.base.level.map.name
            ));
        }
        // The setup has been checked, and no outside agent plays, so no game can fail.
        let is_measured = report.is_measured();
        self.job = Some(Job::start(report, async move |worker| {
            if is_measured {
                BalanceReport::advise(|| worker.state(), worker.pool()).await;
            } else {
                _ = BalanceReport::fill(|| worker.state(), worker.pool()).await;
            }
        }));
        self.is_exported = false;
        self.map.forget();
    }

    pub fn attachment(&self) -> Option<Attachment> {
        results::attachment(self.job.as_ref(), !self.is_exported)
    }

    pub fn export(&mut self, path: &Path) -> anyhow::Result<()> {
        let job = self
            .job
            .as_ref()
            .context("there is no balance report yet")?;
        let is_final = job.final_results().is_some();
        let report = job.state().clone();
        files::save_balance_page(path, &report)?;
        self.is_exported = is_final;
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let starts = start_or_cancel(
            ui,
            "Is it fair?",
            &mut self.games,
            "games",
            self.job.as_ref(),
        );
        cx.send_if(starts, Command::CheckBalance);
        self.show_target(ui);
        let Some(job) = &self.job else {
            hint(
                ui,
                "Plays many games on this map with these rules. Shows who wins and how, where kills go unseen, \
                 which tunables matter most, and cures that give the crew the share of wins that you want.",
            );
            return;
        };
        let is_running = job.is_running(ui.ctx());
        let report = job.state();
        let freshness = check_freshness(ui, cx, &report.base, &[]);
        let is_same_map = freshness.has_same_map;
        let headlines = report.headlines();
        if !headlines.is_empty() {
            ui.add_space(4.0);
            ui.label(RichText::new(report.short_verdict()).font(theme::bold(18.0)));
            balance_chart::show(ui, &report);
        }
        for headline in &headlines {
            figure(
                ui,
                cx,
                is_same_map.then_some(&report.base),
                headline,
                RichText::new(&headline.text),
            );
        }
        if let Some(earlier) = &self.earlier_headline {
            hint(ui, &format!("The report before this one: {earlier}"));
        }
        balance_advice::show(
            ui,
            cx,
            &report,
            is_running,
            is_same_map && freshness.has_same_rules,
        );
        ui.horizontal_wrapped(|ui| {
            cx.send_if(
                ui.button("Save as a page").clicked(),
                Command::AskForPath(FileAction::ExportBalance),
            );
            self.map.show(ui, &report, is_running);
        });
        hint(
            ui,
            "Brackets hold 95% intervals. Click a figure to open a game that shows it.",
        );
        for topic in Topic::ALL {
            let table = report.table(topic);
            fold(ui, table.title, topic == Topic::Levers, |ui| {
                show_table(ui, cx, is_same_map.then_some(&report.base), topic, &table)
            });
        }
    }

    fn show_target(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            let field = NumberField::new("Target win rate", &mut self.target_percent, 1.0..=99.0);
            ui.add(
                field
                    .speed(0.2)
                    .decimals(1)
                    .label("The crew should win")
                    .unit("%"),
            );
        });
    }

    pub fn paint_floor(&self, pen: &mut Pen, state: &AppState) {
        if self
            .job
            .as_ref()
            .is_some_and(|job| job.state().base.level.map == state.level().map)
        {
            self.map.paint_floor(pen);
        }
    }

    pub fn paint_overlay(&self, pen: &mut Pen, state: &AppState) {
        if let Some(report) = self
            .job
            .as_ref()
            .map(Job::state)
            .filter(|own| own.base.level.map == state.level().map)
        {
            self.map.paint_overlay(pen, &report);
            balance_advice::paint_map_edit(pen, &report);
        }
    }
}
