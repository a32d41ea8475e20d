//! The value of one tunable that gives a wanted win rate.

use egui::Ui;
use egui_plot::HLine;
use serde::{Deserialize, Serialize};

use super::charts::error_bar;
use super::controls::{GameProgress, TunableSpan, is_numeric, start_or_cancel};
use super::results::{Results, check_freshness};
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::session::Job;
use crate::app::widgets::{NumberField, heading, hint, still_plot};
use crate::files::workspace::AttachmentKind;
use crate::game::Setup;
use crate::study::{SolveStep, SolveTarget};

/// The Solve page of the Experiments tab.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Solve {
    /// The tunable to vary and its span, filled on first use.
    span: Option<TunableSpan>,
    percent: f64,
    games: u64,
    #[serde(skip)]
    pub job: Option<Job<Trials>>,
}

/// The progress of a solve: its target, and the steps taken so far.
#[derive(Clone)]
pub struct Trials {
    base: Setup,
    target: SolveTarget,
    played: u64,
    /// The solver's steps, except [`SolveStep::Game`], which is only counted.
    steps: Vec<SolveStep>,
}

impl GameProgress for Trials {
    fn games_played(&self) -> u64 {
        self.played
    }

    fn games_wanted(&self) -> u64 {
        self.target.cost()
    }
}

impl Results for Trials {
    const KIND: AttachmentKind = AttachmentKind::Solution;
    type Stored = (SolveTarget, Vec<SolveStep>);

    fn base(&self) -> &Setup {
        &self.base
    }

    fn to_stored(&self) -> Self::Stored {
        (self.target, self.steps.clone())
    }

    fn from_stored(base: Setup, (target, steps): Self::Stored) -> Option<Self> {
        is_numeric(target.tunable).then_some(Self {
            base,
            target,
            played: 0,
            steps,
        })
    }
}

impl Default for Solve {
    fn default() -> Self {
        Self {
            span: None,
            percent: 42.0,
            games: 200,
            job: None,
        }
    }
}

impl Solve {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let state = cx.state;
        let span = self
            .span
            .get_or_insert_with(|| TunableSpan::around_current("kill.cooldown", state));
        ui.horizontal_wrapped(|ui| span.edit(ui, state, "Tunable", is_numeric));
        let percent = NumberField::new("Target win rate", &mut self.percent, 1.0..=99.0);
        ui.add(
            percent
                .speed(0.2)
                .decimals(1)
                .label("for the crew to win")
                .unit("%"),
        );
        if start_or_cancel(
            ui,
            "Find the value",
            &mut self.games,
            "games a trial",
            self.job.as_ref(),
        ) {
            let TunableSpan { tunable, from, to } = *span;
            let target = SolveTarget {
                tunable,
                from,
                to,
                win_rate: self.percent / 100.0,
                games: self.games,
                first_seed: 0,
            };
            self.job = Some(start(target, state.session.setup()));
        }
        let Some(job) = &self.job else {
            hint(
                ui,
                "Tries values in the range, closes in on the target, and then checks the answer on seeds that it has not used.",
            );
            return;
        };
        let trials = job.state().clone();
        let freshness = check_freshness(ui, cx, &trials.base, &[trials.target.tunable]);
        plot_trials(ui, &trials);
        show_answer(
            ui,
            cx,
            &trials,
            freshness.has_same_map && freshness.has_same_rules,
        );
    }
}

fn start(target: SolveTarget, base: Setup) -> Job<Trials> {
    Job::start(
        Trials {
            base: base.clone(),
            target,
            played: 0,
            steps: Vec::new(),
        },
        async move |worker| {
            target
                .solve(&base, worker.pool(), |step| match step {
                    SolveStep::Game => worker.state().played += 1,
                    step => worker.state().steps.push(step),
                })
                .await;
        },
    )
}

fn plot_trials(ui: &mut Ui, Trials { target, steps, .. }: &Trials) {
    let visuals = ui.visuals().clone();
    let plot = still_plot("solve", 200.0)
        .x_axis_label(target.tunable.key)
        .include_x(target.from)
        .include_x(target.to)
        .include_y(0.0)
        .include_y(100.0);
    plot.show(ui, |plot| {
        plot.hline(HLine::new("Target", target.win_rate * 100.0).color(visuals.weak_text_color()));
        for step in steps {
            let (SolveStep::Tried { value, tally } | SolveStep::Confirmed { value, tally }) = step
            else {
                continue;
            };
            let is_trial = matches!(step, SolveStep::Tried { .. });
            let ink = if is_trial {
                visuals.hyperlink_color
            } else {
                visuals.warn_fg_color
            };
            if let Some(rate) = tally.win_rate() {
                error_bar(plot, *value, rate.percent(), ink);
            }
        }
    });
    hint(
        ui,
        "Crew wins in percent, with 95% intervals. Blue are the trials, and orange the check on fresh seeds.",
    );
}

fn show_answer(
    ui: &mut Ui,
    cx: &mut PanelContext,
    Trials { target, steps, .. }: &Trials,
    is_fresh: bool,
) {
    if steps.contains(&SolveStep::OutOfReach) {
        let warning = "No value that was tried lies on the other side of the target. Widen the range, or try another tunable.";
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    }
    let Some(SolveStep::Confirmed { value, tally }) = steps.last() else {
        return;
    };
    let Some(rate) = tally.win_rate().map(|rate| rate.percent()) else {
        return;
    };
    heading(
        ui,
        &format!("{} = {}", target.tunable.key, target.tunable.value(*value)),
    );
    if !is_fresh {
        return hint(
            ui,
            "That was the answer for the map and the rules as they were. Find the value again.",
        );
    }
    let holds_target = rate.holds(target.win_rate * 100.0);
    let verdict = if holds_target {
        "which holds the target"
    } else {
        "which misses the target"
    };
    ui.label(format!(
        "On {} fresh seeds the crew won {}, {verdict}.",
        tally.games,
        rate.text("%")
    ));
    if ui.button("Use this value").clicked() {
        let mut params = cx.state.session.params().clone();
        target.tunable.set_nearest(&mut params, *value);
        cx.send(Command::SetParams {
            params: params.into(),
            label: target.tunable.label.to_lowercase(),
        });
    }
}
