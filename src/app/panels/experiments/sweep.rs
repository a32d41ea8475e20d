//! One or two tunables over a range.

use std::path::Path;

use anyhow::Context as _;
use egui::{DragValue, Ui};

use super::charts::{self, Cell, Figure};
use super::controls::{Span, controls, is_current, open};
use crate::app::command::{Command, FileAction};
use crate::app::panel::PanelContext;
use crate::app::session::Job;
use crate::app::widgets::{Table, heading, hint, toggle};
use crate::files::{self, Fingerprint};
use crate::sim::Tick;
use crate::study::{SweepAxis, SweepPlan, SweepReport};

/// The window holds every game's result, so longer sweeps belong on the command line.
const MOST_GAMES: u64 = 500_000;

pub struct Sweep {
    /// Each with its number of values. Filled on first use.
    spans: Vec<(Span, u32)>,
    both: bool,
    games: u64,
    refusal: Option<String>,
    running: Option<(SweepPlan, Job<Vec<Cell>>)>,
    figure: Figure,
    /// The setting whose games are listed.
    chosen: usize,
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            spans: Vec::new(),
            both: false,
            games: 200,
            refusal: None,
            running: None,
            figure: Figure::WinRate,
            chosen: 0,
        }
    }
}

impl Sweep {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let state = cx.state;
        if self.spans.is_empty() {
            self.spans =
                ["vision.crew_radius", "kill.cooldown"].map(|key| (Span::of(key, state), 6)).to_vec();
        }
        for ((span, count), name) in
            self.spans.iter_mut().zip(["Tunable", "Second tunable"]).take(1 + usize::from(self.both))
        {
            ui.horizontal_wrapped(|ui| {
                span.edit(ui, state, name, |_| true);
                if Span::is_numeric(span.tunable) {
                    ui.add(DragValue::new(count).range(2..=25).speed(0.1).suffix(" values"))
                        .accessible_name(format!("{name} values"));
                }
            });
        }
        toggle(ui, &mut self.both, "Vary a second tunable");
        let progress = |cells: &Vec<Cell>| {
            (
                cells.iter().map(|cell| cell.tally.games).sum(),
                self.running.as_ref().map_or(1, |(plan, _)| plan.games()),
            )
        };
        if controls(
            ui,
            "Run the sweep",
            (&mut self.games, "games each"),
            self.running.as_ref().map(|(_, job)| job),
            progress,
        ) {
            self.refusal = self.start(cx).err();
        }
        self.refusal.iter().for_each(|refusal| _ = ui.colored_label(ui.visuals().error_fg_color, refusal));
        let Some((plan, job)) = &self.running else {
            return hint(
                ui,
                "Every value plays the same seeds. The plot sharpens as games finish; click it to list the games behind a point.",
            );
        };
        let cells = job.state();
        ui.horizontal_wrapped(|ui| {
            Figure::ALL
                .into_iter()
                .for_each(|figure| _ = ui.selectable_value(&mut self.figure, figure, figure.title()));
            cx.send_if(ui.button("Export CSV…").clicked(), Command::AskForPath(FileAction::ExportSweep));
        });
        let chart = if plan.axes.len() == 1 { charts::curve } else { charts::grid };
        self.chosen = chart(ui, plan, &cells, self.figure, self.chosen).unwrap_or(self.chosen);
        if let Some(crate::study::SkippedSetting { conflict, .. }) = plan.skipped.first() {
            hint(ui, &format!("{} skipped, as {conflict}.", plan.skipped.len()));
        }

        let Cell { tally, games } = &cells[self.chosen];
        let title = SweepReport::title(&plan.keys(), &plan.settings[self.chosen]);
        heading(ui, &format!("{title}, in {} of {} games", tally.games, plan.games() / cells.len() as u64));
        let figures = Figure::ALL.into_iter().filter_map(|figure| {
            Some(format!("{} {}", figure.title(), figure.of(tally)?.text(figure.unit())))
        });
        hint(ui, &figures.collect::<Vec<_>>().join("  ·  "));
        let may_open = is_current(ui, state, &plan.base);
        let columns = [
            ("Seed", 50.0),
            ("Ending", 70.0),
            ("Length", 60.0),
            ("Kills", 44.0),
            ("Ejected impostors, crew", 0.0),
        ];
        let touched = Table::new(&columns, games.len(), 190.0).show(ui, |index| {
            let game = &games[index];
            [
                game.seed.to_string(),
                game.cause.name().to_owned(),
                Tick(game.ticks).to_string(),
                game.kills.to_string(),
                format!("{}, {}", game.ejected_impostors, game.ejected_crew),
            ]
            .into()
        });
        if let Some((index, row)) = touched.filter(|_| may_open) {
            cx.send_if(
                row.on_hover_text("Open this game").clicked(),
                open(&plan.setup(self.chosen, games[index].seed), Tick(0)),
            );
        }
    }

    fn start(&mut self, cx: &PanelContext) -> Result<(), String> {
        let axes = self
            .spans
            .iter()
            .take(1 + usize::from(self.both))
            .map(|(span, count)| SweepAxis::spanning(span.tunable, span.from, span.to, *count));
        let plan = SweepPlan::new(cx.state.session.setup(), axes.collect(), 0..self.games)?;
        if plan.games() > MOST_GAMES {
            return Err("that is past the window's limit of 500,000 games; use `ghostlight sweep`".to_owned());
        }
        let (shared, count) = (plan.clone(), plan.settings.len() as u64);
        // Seed by seed, so that every point sharpens at once.
        let job = Job::start(vec![Cell::default(); plan.settings.len()], move |worker| {
            let play = |index| shared.setup((index % count) as usize, index / count).play(|_, _| {});
            _ = worker.pool().run(shared.games(), play, |index, game| {
                game.map(|game| {
                    let cell = &mut worker.state()[(index % count) as usize];
                    cell.tally.add(&game);
                    cell.games.push(game);
                })
            });
        });
        (self.running, self.chosen) = (Some((plan, job)), 0);
        Ok(())
    }

    pub fn export(&self, path: &Path) -> anyhow::Result<()> {
        let (plan, job) = self.running.as_ref().context("there is no sweep to export")?;
        let mut table = files::SweepTable::planned(plan, Fingerprint::of(plan, ""));
        for (setting, cell) in plan.settings.iter().zip(job.state().iter()) {
            cell.games
                .iter()
                .try_for_each(|game| table.add(setting, game.clone()))
                .map_err(anyhow::Error::msg)?;
        }
        table.save(path)
    }
}
