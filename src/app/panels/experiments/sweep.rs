//! One or two tunables over a range. A setting is one combination of their values.

use std::path::Path;

use anyhow::Context as _;
use egui::Ui;
use serde::{Deserialize, Serialize};

use super::charts::{self, Metric, SettingGames};
use super::controls::{GameProgress, TunableSpan, is_numeric, open_game, start_or_cancel};
use super::results::{Results, check_freshness};
use crate::app::command::{Command, FileAction};
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, Job};
use crate::app::widgets::{NumberField, Table, heading, hint, toggle};
use crate::files::workspace::AttachmentKind;
use crate::files::{Fingerprint, SweepTable};
use crate::game::{Setup, Summary};
use crate::params::{Tunable, Value};
use crate::sim::Tick;
use crate::study::{SweepAxis, SweepPlan, SweepReport};

/// The window holds every game's result, so longer sweeps belong on the command line.
const MAX_GAMES: u64 = 500_000;

/// What the fields of the two axes are called.
const AXIS_NAMES: [&str; 2] = ["Tunable", "Second tunable"];

/// The Sweep page of the Experiments tab.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Sweep {
    /// The forms of the two axes, filled on first use.
    axes: Option<[AxisForm; 2]>,
    varies_both: bool,
    games: u64,
    #[serde(skip)]
    pub job: Option<Job<SweepResults>>,
    #[serde(skip)]
    pub is_exported: bool,
    metric: Metric,
    /// The setting whose games are listed.
    #[serde(skip)]
    chosen: usize,
}

/// The form for one axis of a sweep: a tunable's span, and how many values to try.
#[derive(Serialize, Deserialize)]
struct AxisForm {
    span: TunableSpan,
    values: u8,
}

/// A sweep's plan, and the games played so far.
pub struct SweepResults {
    plan: SweepPlan,
    /// The games of each setting, in the order of the plan's settings.
    settings: Vec<SettingGames>,
}

impl GameProgress for SweepResults {
    fn games_played(&self) -> u64 {
        self.settings
            .iter()
            .map(|setting| setting.tally.games)
            .sum()
    }

    fn games_wanted(&self) -> u64 {
        self.plan.games()
    }
}

/// The fields' names are those of the workspace's file.
#[derive(Serialize, Deserialize)]
pub struct StoredSweep {
    axes: Vec<(&'static Tunable, Vec<Value>)>,
    seeds: u64,
    /// The summaries of each setting's games.
    games: Vec<Vec<Summary>>,
}

impl Results for SweepResults {
    const KIND: AttachmentKind = AttachmentKind::Sweep;
    type Stored = StoredSweep;

    fn base(&self) -> &Setup {
        &self.plan.base
    }

    fn to_stored(&self) -> StoredSweep {
        StoredSweep {
            axes: self
                .plan
                .axes
                .iter()
                .map(|axis| (axis.tunable, axis.values.clone()))
                .collect(),
            seeds: self.plan.seed_count(),
            games: self
                .settings
                .iter()
                .map(|setting| setting.games.clone())
                .collect(),
        }
    }

    fn from_stored(base: Setup, stored: StoredSweep) -> Option<Self> {
        let axis = |(tunable, values): (&'static Tunable, Vec<Value>)| {
            let values = values
                .iter()
                .map(|value| tunable.checked(value).ok())
                .collect::<Option<_>>()?;
            Some(SweepAxis { tunable, values })
        };
        let axes: Vec<SweepAxis> = stored.axes.into_iter().map(axis).collect::<Option<_>>()?;
        let plan = SweepPlan::new(base, axes, 0..stored.seeds).ok()?;
        let tally = |games: Vec<Summary>| {
            let mut setting = SettingGames::default();
            games.into_iter().for_each(|game| setting.add(game));
            setting
        };
        let fits = matches!(plan.axes.len(), 1 | 2) && plan.settings.len() == stored.games.len();
        fits.then(|| Self {
            plan,
            settings: stored.games.into_iter().map(tally).collect(),
        })
    }
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            axes: None,
            varies_both: false,
            games: 200,
            is_exported: false,
            job: None,
            metric: Metric::WinRate,
            chosen: 0,
        }
    }
}

impl Sweep {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        self.show_form(ui, cx);
        let Some(job) = &self.job else {
            hint(
                ui,
                "Every value plays the same seeds. The plot sharpens as games finish; click it to list the games behind a point.",
            );
            return;
        };
        let results = job.state();
        let plan = &results.plan;
        let varied: Vec<&Tunable> = plan.axes.iter().map(|axis| axis.tunable).collect();
        let may_open = check_freshness(ui, cx, &plan.base, &varied).has_same_map;
        ui.horizontal_wrapped(|ui| {
            for metric in Metric::ALL {
                ui.selectable_value(&mut self.metric, metric, metric.title());
            }
            cx.send_if(
                ui.button("Export CSV…").clicked(),
                Command::AskForPath(FileAction::ExportSweep),
            );
        });
        let chart = if plan.axes.len() == 1 {
            charts::curve
        } else {
            charts::grid
        };
        if let Some(clicked) = chart(ui, plan, &results.settings, self.metric, self.chosen) {
            self.chosen = clicked;
        }
        if let Some(skipped) = plan.skipped.first() {
            hint(
                ui,
                &format!("{} skipped, as {}.", plan.skipped.len(), skipped.conflict),
            );
        }
        list_games(ui, cx, &results, self.chosen, may_open);
    }

    /// The forms of the axes that are varied.
    fn axes(&mut self, state: &AppState) -> &mut [AxisForm] {
        let axis = |key| AxisForm {
            span: TunableSpan::around_current(key, state),
            values: 6,
        };
        let both = self
            .axes
            .get_or_insert_with(|| ["vision.crew_radius", "kill.cooldown"].map(axis));
        &mut both[..if self.varies_both { 2 } else { 1 }]
    }

    fn show_form(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        for (AxisForm { span, values }, name) in self.axes(cx.state).iter_mut().zip(AXIS_NAMES) {
            ui.horizontal_wrapped(|ui| {
                span.edit(ui, cx.state, name, |_| true);
                if is_numeric(span.tunable) {
                    ui.add(
                        NumberField::new(&format!("{name} values"), values, 2..=25)
                            .speed(0.1)
                            .label("in")
                            .unit("values"),
                    );
                }
            });
        }
        toggle(ui, &mut self.varies_both, "Vary a second tunable");
        let starts = start_or_cancel(
            ui,
            "Run the sweep",
            &mut self.games,
            "games each",
            self.job.as_ref(),
        );
        cx.send_if(starts, Command::RunSweep);
    }

    pub fn prepare(&mut self, state: &AppState) -> anyhow::Result<SweepPlan> {
        let axis = |AxisForm { span, values }: &AxisForm| {
            SweepAxis::spanning(span.tunable, span.from, span.to, (*values).into())
        };
        let axes = self.axes(state).iter().map(axis).collect();
        let plan = SweepPlan::new(state.session.setup(), axes, 0..self.games)?;
        anyhow::ensure!(
            plan.games() <= MAX_GAMES,
            "that is past the window's limit of 500,000 games; use `ghostlight sweep`"
        );
        Ok(plan)
    }

    pub fn start(&mut self, plan: SweepPlan) {
        self.is_exported = false;
        let results = SweepResults {
            plan: plan.clone(),
            settings: vec![SettingGames::default(); plan.settings.len()],
        };
        self.chosen = 0;
        self.job = Some(Job::start(results, async move |worker| {
            // Seed by seed, so that every point sharpens at once.
            let setting_count = plan.settings.len() as u64;
            let setting_of = |index: u64| (index % setting_count) as usize;
            let play = |index| {
                plan.setup(setting_of(index), index / setting_count)
                    .play(|_, _| {})
            };
            _ = worker
                .pool()
                .run(plan.games(), play, |index, game| {
                    game.map(|game| worker.state().settings[setting_of(index)].add(game))
                })
                .await;
        }));
    }

    pub fn export(&mut self, path: &Path) -> anyhow::Result<()> {
        let is_final = self
            .job
            .as_ref()
            .is_some_and(|job| job.final_results().is_some());
        self.write_table(path)?;
        self.is_exported = is_final;
        Ok(())
    }

    fn write_table(&self, path: &Path) -> anyhow::Result<()> {
        let results = self
            .job
            .as_ref()
            .context("there is no sweep to export")?
            .state();
        let mut table = SweepTable::planned(&results.plan, Fingerprint::of(&results.plan, ""));
        for (values, setting) in results.plan.settings.iter().zip(&results.settings) {
            for game in &setting.games {
                table
                    .add(values, game.clone())
                    .map_err(anyhow::Error::msg)?;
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
    may_open: bool,
) {
    let SettingGames { tally, games } = &settings[chosen];
    let title = SweepReport::title(&plan.keys(), &plan.settings[chosen]);
    heading(
        ui,
        &format!(
            "{title}, in {} of {} games",
            tally.games,
            plan.games() / settings.len() as u64
        ),
    );
    let metrics = Metric::ALL.into_iter().filter_map(|metric| {
        Some(format!(
            "{} {}",
            metric.title(),
            metric.of(tally)?.text(metric.unit())
        ))
    });
    hint(ui, &metrics.collect::<Vec<_>>().join("  ·  "));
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
