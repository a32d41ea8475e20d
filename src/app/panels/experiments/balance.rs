//! Whether the open map and rules are fair, and what to change.

use std::path::Path;

use anyhow::Context as _;
use egui::{CollapsingHeader, RichText, Ui};
use serde::{Deserialize, Serialize};

use super::balance_map::BalanceMap;
use super::balance_table::{figure, show_table};
use super::controls::{GameProgress, start_or_cancel};
use super::results::{self, Results, check_freshness};
use crate::app::command::{Command, FileAction};
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, Attachment, Job};
use crate::app::widgets::{NumberField, hint};
use crate::files;
use crate::files::workspace::AttachmentKind;
use crate::game::{Setup, SetupError};
use crate::paint::{Pen, theme};
use crate::study::balance::{
    Advice, BalanceReport, StoredReport, Topic, USUAL_GAMES, USUAL_TARGET,
};

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Balance {
    games: u64,
    target_percent: f64,
    #[serde(skip)]
    pub job: Option<Job<BalanceReport>>,
    /// The same report as it was before its target changed, which is kept until the new advice is found.
    #[serde(skip)]
    with_old_target: Option<Job<BalanceReport>>,
    #[serde(skip)]
    pub is_exported: bool,
    /// The headline of the report before this one, to tell what a change did.
    earlier_headline: Option<String>,
    map: BalanceMap,
}

impl GameProgress for BalanceReport {
    fn games_played(&self) -> u64 {
        self.games_played
    }

    fn games_wanted(&self) -> u64 {
        self.games_planned
    }
}

impl Results for BalanceReport {
    const KIND: AttachmentKind = AttachmentKind::BalanceReport;
    type Stored = StoredReport;

    fn base(&self) -> &Setup {
        &self.base
    }

    fn to_stored(&self) -> StoredReport {
        StoredReport::of(self)
    }

    fn from_stored(base: Setup, stored: StoredReport) -> Option<Self> {
        stored.with_base(base)
    }
}

impl Default for Balance {
    fn default() -> Self {
        Self {
            games: USUAL_GAMES,
            target_percent: USUAL_TARGET * 100.0,
            job: None,
            with_old_target: None,
            is_exported: false,
            earlier_headline: None,
            map: BalanceMap::default(),
        }
    }
}

impl Balance {
    pub fn prepare(&self, state: &AppState) -> Result<BalanceReport, SetupError> {
        BalanceReport::new(
            state.session.setup(),
            0..self.games,
            self.target_percent / 100.0,
        )
    }

    pub fn start(&mut self, report: BalanceReport) {
        if let Some(headline) = self
            .job
            .as_ref()
            .and_then(|job| job.state().headlines().into_iter().next())
        {
            self.earlier_headline = Some(headline.text);
        }
        // The setup has been checked, and no outside agent plays, so no game can fail.
        self.job = Some(Job::start(report, async |worker| {
            _ = BalanceReport::fill(|| worker.state(), worker.pool()).await
        }));
        self.with_old_target = None;
        self.is_exported = false;
        self.map.forget();
    }

    pub fn attachment(&self) -> Option<Attachment> {
        [&self.job, &self.with_old_target]
            .into_iter()
            .find_map(|job| results::attachment(job.as_ref(), !self.is_exported))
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
                 which tunables matter most, and a setting that gives the crew the share of wins that you want.",
            );
            return;
        };
        let is_running = job.is_running(ui.ctx());
        let report = job.state();
        let is_same_map = check_freshness(ui, cx, &report.base, &[]).has_same_map;
        for (index, headline) in report.headlines().iter().enumerate() {
            let font = if index == 0 {
                theme::bold(16.0)
            } else {
                theme::regular(13.0)
            };
            figure(
                ui,
                cx,
                is_same_map.then_some(&report.base),
                headline,
                RichText::new(&headline.text).font(font),
            );
        }
        if let Some(earlier) = &self.earlier_headline {
            hint(ui, &format!("The report before this one: {earlier}"));
        }
        show_advice(ui, cx, &report, is_running);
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
            CollapsingHeader::new(RichText::new(table.title).font(theme::bold(13.0)))
                .default_open(true)
                .show_unindented(ui, |ui| {
                    show_table(ui, cx, is_same_map.then_some(&report.base), topic, &table)
                });
        }
    }

    /// Another target needs no more than the last stage of a finished report.
    fn show_target(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            let field = NumberField::new("Target win rate", &mut self.target_percent, 1.0..=99.0);
            ui.add(
                field
                    .speed(0.2)
                    .decimals(1)
                    .prefix("The crew should win ")
                    .unit("%"),
            );
            let target = self.target_percent / 100.0;
            let Some(job) = self.job.as_ref().filter(|job| !job.is_running(ui.ctx())) else {
                return;
            };
            let lacks_advice = |report: &BalanceReport| {
                report.is_measured() && (report.target != target || report.advice.is_none())
            };
            if lacks_advice(&job.state()) && ui.button("Find a setting").clicked() {
                let mut report = job.state().clone();
                report.target = target;
                report.advice = None;
                self.is_exported = false;
                self.with_old_target = self.job.replace(Job::start(report, async |worker| {
                    BalanceReport::advise(|| worker.state(), worker.pool()).await
                }));
            }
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
            && let Some(scene) = state.scene()
        {
            self.map.paint_overlay(pen, &scene, &report);
        }
    }
}

fn show_advice(ui: &mut Ui, cx: &mut PanelContext, report: &BalanceReport, is_running: bool) {
    let Some(advice) = report.advice else {
        return hint(
            ui,
            if is_running {
                "Further games try each lever, and then find a setting for the target."
            } else {
                "It was cancelled before its end."
            },
        );
    };
    ui.label(advice.text(report.target));
    let Advice::Set(suggestion) = advice else {
        return;
    };
    let now = cx.state.session.params();
    let params = suggestion.change.applied(now);
    if params != *now && ui.button(format!("Apply {}", suggestion.change)).clicked() {
        let label = suggestion.change.tunable.label().to_lowercase();
        cx.send(Command::SetParams {
            params: params.into(),
            label,
        });
    }
}
