//! Whether the open map and rules are fair, and what to change.

use std::path::Path;

use anyhow::Context as _;
use egui::{CollapsingHeader, DragValue, RichText, Ui};

use super::balance_map::BalanceMap;
use super::balance_table::{figure, show_table};
use super::controls::{GameProgress, check_map_is_current, start_or_cancel};
use crate::app::command::{Command, FileAction};
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, Job};
use crate::app::widgets::hint;
use crate::files;
use crate::paint::{Pen, theme};
use crate::study::balance::{Advice, BalanceReport, Topic, USUAL_GAMES, USUAL_TARGET};

pub struct Balance {
    games: u64,
    target_percent: f64,
    job: Option<Job<BalanceReport>>,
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

impl Default for Balance {
    fn default() -> Self {
        Self {
            games: USUAL_GAMES,
            target_percent: USUAL_TARGET * 100.0,
            job: None,
            earlier_headline: None,
            map: BalanceMap::default(),
        }
    }
}

impl Balance {
    pub fn start(&mut self, state: &AppState) -> anyhow::Result<()> {
        let report = BalanceReport::new(state.session.setup(), 0..self.games, self.target_percent / 100.0)?;
        if let Some(headline) = self.job.as_ref().and_then(|job| job.state().headlines().into_iter().next()) {
            self.earlier_headline = Some(headline.text);
        }
        // The setup has been checked, and no outside agent plays, so no game can fail.
        self.job = Some(Job::start(report, async |worker| {
            _ = BalanceReport::fill(|| worker.state(), worker.pool()).await
        }));
        self.map.forget();
        Ok(())
    }

    pub fn export(&self, path: &Path) -> anyhow::Result<()> {
        let report = self.job.as_ref().context("there is no balance report yet")?.state().clone();
        Ok(files::save_balance_page(path, &report)?)
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let starts = start_or_cancel(ui, "Is it fair?", &mut self.games, "games", self.job.as_ref());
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
        let is_same_map = check_map_is_current(ui, cx.state, &report.base);
        show_changed_rules(ui, cx, &report);
        for (index, headline) in report.headlines().iter().enumerate() {
            let font = if index == 0 { theme::bold(16.0) } else { theme::regular(13.0) };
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
            cx.send_if(ui.button("Save as a page").clicked(), Command::AskForPath(FileAction::ExportBalance));
            self.map.show(ui, &report, is_running);
        });
        hint(ui, "Brackets hold 95% intervals. Click a figure to open a game that shows it.");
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
            let field = DragValue::new(&mut self.target_percent).range(1.0..=99.0).speed(0.2).max_decimals(1);
            ui.add(field.prefix("The crew should win ").suffix("%")).accessible_name("Target win rate");
            let target = self.target_percent / 100.0;
            let Some(job) = self.job.as_ref().filter(|job| !job.is_running(ui.ctx())) else { return };
            let lacks_advice = |report: &BalanceReport| {
                report.is_measured() && (report.target != target || report.advice.is_none())
            };
            if lacks_advice(&job.state()) && ui.button("Find a setting").clicked() {
                let mut report = job.state().clone();
                report.target = target;
                report.advice = None;
                self.job = Some(Job::start(report, async |worker| {
                    BalanceReport::advise(|| worker.state(), worker.pool()).await
                }));
            }
        });
    }

    pub fn paint_floor(&self, pen: &mut Pen, state: &AppState) {
        if self.job.as_ref().is_some_and(|job| job.state().base.level.map == state.level().map) {
            self.map.paint_floor(pen);
        }
    }

    pub fn paint_overlay(&self, pen: &mut Pen, state: &AppState) {
        if let Some(report) =
            self.job.as_ref().map(Job::state).filter(|own| own.base.level.map == state.level().map)
            && let Some(scene) = state.scene()
        {
            self.map.paint_overlay(pen, &scene, &report);
        }
    }
}

/// Marks the report as stale if the rules are no longer its own, and offers them back.
fn show_changed_rules(ui: &mut Ui, cx: &mut PanelContext, report: &BalanceReport) {
    let now = cx.state.session.params();
    let own = report.base.params.with_looks(now);
    let changed: Vec<&str> = now.differences(&own).map(|row| row.key).collect();
    if changed.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let warning = format!("This report is stale: {} changed since its games.", changed.join(", "));
        ui.colored_label(ui.visuals().warn_fg_color, warning);
        if ui.small_button("Back to its rules").clicked() {
            cx.send(Command::SetParams { params: own.into(), label: "the report's rules".to_owned() });
        }
    });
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
    let Advice::Set(suggestion) = advice else { return };
    let now = cx.state.session.params();
    let params = suggestion.change.applied(now);
    if params != *now && ui.button(format!("Apply {}", suggestion.change)).clicked() {
        let label = suggestion.change.tunable.label().to_lowercase();
        cx.send(Command::SetParams { params: params.into(), label });
    }
}
