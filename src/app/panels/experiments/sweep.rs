//! One or two tunables over a range. A setting is one combination of their values.

use std::path::Path;

use anyhow::Context as _;
use egui::{DragValue, Ui};

use super::charts::{self, Metric, SettingGames};
use super::controls::{
    GameProgress, TunableSpan, check_map_is_current, is_numeric, open_game, start_or_cancel,
};
use crate::app::command::{Command, FileAction};
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, Job};
use crate::app::widgets::{Table, heading, hint, toggle};
use crate::files::{Fingerprint, SweepTable};
use crate::sim::Tick;
use crate::study::{SweepAxis, SweepPlan, SweepReport};

/// The window holds every game's result, so longer sweeps belong on the command line.
const MAX_GAMES: u64 = 500_000;

pub struct Sweep {
    /// Two, filled on first use.
    axes: Vec<AxisForm>,
    varies_both: bool,
    games: u64,
    why_refused: Option<String>,
    job: Option<Job<SweepResults>>,
    metric: Metric,
    /// The setting whose games are listed.
    chosen: usize,
}

struct AxisForm {
    name: &'static str,
    span: TunableSpan,
    values: u32,
}

struct SweepResults {
    plan: SweepPlan,
    /// In the order of the plan's settings.
    settings: Vec<SettingGames>,
}

impl GameProgress for SweepResults {
    fn games_played(&self) -> u64 {
        self.settings.iter().map(|setting| setting.tally.games).sum()
    }

    fn games_wanted(&self) -> u64 {
        self.plan.games()
    }
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            axes: Vec::new(),
            varies_both: false,
            games: 200,
            why_refused: None,
            job: None,
            metric: Metric::WinRate,
            chosen: 0,
        }
    }
}

impl Sweep {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        self.show_form(ui, cx.state);
        let Some(job) = &self.job else {
            hint(
                ui,
                "Every value plays the same seeds. The plot sharpens as games finish; click it to list the games behind a point.",
            );
            return;
        };
        let results = job.state();
        let plan = &results.plan;
        ui.horizontal_wrapped(|ui| {
            for metric in Metric::ALL {
                ui.selectable_value(&mut self.metric, metric, metric.title());
            }
            cx.send_if(ui.button("Export CSV…").clicked(), Command::AskForPath(FileAction::ExportSweep));
        });
        let chart = if plan.axes.len() == 1 { charts::curve } else { charts::grid };
        if let Some(clicked) = chart(ui, plan, &results.settings, self.metric, self.chosen) {
            self.chosen = clicked;
        }
        if let Some(skipped) = plan.skipped.first() {
            hint(ui, &format!("{} skipped, as {}.", plan.skipped.len(), skipped.conflict));
        }
        list_games(ui, cx, &results, self.chosen);
    }

    fn axis_count(&self) -> usize {
        if self.varies_both { 2 } else { 1 }
    }

    fn show_form(&mut self, ui: &mut Ui, state: &AppState) {
        if self.axes.is_empty() {
            let axis =
                |name, key| AxisForm { name, span: TunableSpan::around_current(key, state), values: 6 };
            self.axes = vec![axis("Tunable", "vision.crew_radius"), axis("Second tunable", "kill.cooldown")];
        }
        let axis_count = self.axis_count();
        for AxisForm { name, span, values } in &mut self.axes[..axis_count] {
            ui.horizontal_wrapped(|ui| {
                span.edit(ui, state, name, |_| true);
                if is_numeric(span.tunable) {
                    ui.add(DragValue::new(values).range(2..=25).speed(0.1).suffix(" values"))
                        .accessible_name(format!("{name} values"));
                }
            });
        }
        toggle(ui, &mut self.varies_both, "Vary a second tunable");
        if start_or_cancel(ui, "Run the sweep", &mut self.games, "games each", self.job.as_ref()) {
            self.why_refused = self.start(state).err();
        }
        if let Some(reason) = &self.why_refused {
            ui.colored_label(ui.visuals().error_fg_color, reason);
        }
    }

    fn start(&mut self, state: &AppState) -> Result<(), String> {
        let axes = self.axes[..self.axis_count()].iter().map(|AxisForm { span, values, .. }| {
            SweepAxis::spanning(span.tunable, span.from, span.to, *values)
        });
        let plan = SweepPlan::new(state.session.setup(), axes.collect(), 0..self.games)?;
        if plan.games() > MAX_GAMES {
            return Err("that is past the window's limit of 500,000 games; use `ghostlight sweep`".to_owned());
        }
        let results =
            SweepResults { plan: plan.clone(), settings: vec![SettingGames::default(); plan.settings.len()] };
        self.chosen = 0;
        self.job = Some(Job::start(results, async move |worker| {
            // Seed by seed, so that every point sharpens at once.
            let setting_count = plan.settings.len() as u64;
            let setting_of = |index: u64| (index % setting_count) as usize;
            let play = |index| plan.setup(setting_of(index), index / setting_count).play(|_, _| {});
            _ = worker
                .pool()
                .run(plan.games(), play, |index, game| {
                    game.map(|game| worker.state().settings[setting_of(index)].add(game))
                })
                .await;
        }));
        Ok(())
    }

    pub fn export(&self, path: &Path) -> anyhow::Result<()> {
        let results = self.job.as_ref().context("there is no sweep to export")?.state();
        let mut table = SweepTable::planned(&results.plan, Fingerprint::of(&results.plan, ""));
        for (values, setting) in results.plan.settings.iter().zip(&results.settings) {
            for game in &setting.games {
                table.add(values, game.clone()).map_err(anyhow::Error::msg)?;
            }
        }
        table.save(path)
    }
}

fn list_games(
    ui: &mut Ui,
    cx: &mut PanelContext,
    SweepResults { plan, settings }: &SweepResults,
    chosen: usize,
) {
    let SettingGames { tally, games } = &settings[chosen];
    let title = SweepReport::title(&plan.keys(), &plan.settings[chosen]);
    heading(ui, &format!("{title}, in {} of {} games", tally.games, plan.games() / settings.len() as u64));
    let metrics = Metric::ALL
        .into_iter()
        .filter_map(|metric| Some(format!("{} {}", metric.title(), metric.of(tally)?.text(metric.unit()))));
    hint(ui, &metrics.collect::<Vec<_>>().join("  ·  "));
    let may_open = check_map_is_current(ui, cx.state, &plan.base);
    let columns = [
        ("Seed", 50.0),
        ("Ending", 70.0),
        ("Length", 60.0),
        ("Kills", 44.0),
        ("Ejected impostors, crew", 0.0),
    ];
    let pointed_at = Table::new(&columns, games.len(), 190.0).show(ui, |index| {
        let game = &games[index];
        let cells = [
            game.seed.to_string(),
            game.cause.name().to_owned(),
            Tick(game.ticks).to_string(),
            game.kills.to_string(),
            format!("{}, {}", game.ejected_impostors, game.ejected_crew),
        ];
        cells.into()
    });
    if let Some((index, row)) = pointed_at
        && may_open
        && row.on_hover_text("Open this game").clicked()
    {
        cx.send(open_game(&plan.setup(chosen, games[index].seed), Tick(0)));
    }
}
