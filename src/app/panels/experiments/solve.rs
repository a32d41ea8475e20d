//! The value of one tunable that gives a wanted win rate.

use egui::{DragValue, Ui};
use egui_plot::HLine;

use super::charts::whisker;
use super::controls::{Span, controls};
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::session::Job;
use crate::app::widgets::{heading, hint, still_plot};
use crate::study::{SolveStep, SolveTarget};

pub struct Solve {
    span: Option<Span>,
    percent: f64,
    games: u64,
    running: Option<(SolveTarget, Job<Progress>)>,
}

/// The games played, and the other steps.
type Progress = (u64, Vec<SolveStep>);

impl Default for Solve {
    fn default() -> Self {
        Self { span: None, percent: 42.0, games: 200, running: None }
    }
}

impl Solve {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let state = cx.state;
        let span = self.span.get_or_insert_with(|| Span::of("kill.cooldown", state));
        ui.horizontal_wrapped(|ui| span.edit(ui, state, "Tunable", Span::is_numeric));
        ui.add(
            DragValue::new(&mut self.percent)
                .range(1.0..=99.0)
                .speed(0.2)
                .max_decimals(1)
                .prefix("for the crew to win ")
                .suffix("%"),
        )
        .accessible_name("Target win rate");
        let progress =
            |(games, _): &(u64, _)| (*games, self.running.as_ref().map_or(1, |(goal, _)| goal.cost()));
        if controls(
            ui,
            "Find the value",
            (&mut self.games, "games a trial"),
            self.running.as_ref().map(|(_, job)| job),
            progress,
        ) {
            let goal = SolveTarget {
                tunable: span.tunable,
                from: span.from,
                to: span.to,
                win_rate: self.percent / 100.0,
                games: self.games,
            };
            let base = state.session.setup();
            let job = Job::start((0, Vec::new()), move |worker| {
                goal.solve(&base, worker.pool(), |step| {
                    if step == SolveStep::Game { worker.state().0 += 1 } else { worker.state().1.push(step) }
                });
            });
            self.running = Some((goal, job));
        }
        let Some((goal, job)) = &self.running else {
            return hint(
                ui,
                "Tries values in the range, closes in on the target, and then checks the answer on seeds that it has not used.",
            );
        };
        let (steps, target) = (job.state().1.clone(), goal.win_rate * 100.0);
        let (usual, strong, weak) =
            (ui.visuals().hyperlink_color, ui.visuals().warn_fg_color, ui.visuals().weak_text_color());
        let plot = still_plot("solve", 200.0)
            .x_axis_label(goal.tunable.key)
            .include_x(goal.from)
            .include_x(goal.to)
            .include_y(0.0)
            .include_y(100.0);
        plot.show(ui, |plot| {
            plot.hline(HLine::new("Target", target).color(weak));
            for step in &steps {
                let (SolveStep::Tried { value: x, tally } | SolveStep::Confirmed { value: x, tally }) = step
                else {
                    continue;
                };
                let ink = if matches!(step, SolveStep::Tried { .. }) { usual } else { strong };
                tally.win_rate().into_iter().for_each(|rate| whisker(plot, *x, rate.percent(), ink));
            }
        });
        hint(
            ui,
            "Crew wins in percent, with 95% intervals. Blue are the trials, and orange the check on fresh seeds.",
        );
        if steps.contains(&SolveStep::OutOfReach) {
            ui.colored_label(strong, "No value that was tried lies on the other side of the target. Widen the range, or try another tunable.");
        }
        let Some(SolveStep::Confirmed { value: raw, tally }) = steps.last() else { return };
        let Some(rate) = tally.win_rate().map(|rate| rate.percent()) else { return };
        heading(ui, &format!("{} = {}", goal.tunable.key, goal.tunable.value(*raw)));
        let verdict = if (rate.low..=rate.high).contains(&target) {
            "which holds the target"
        } else {
            "which misses the target"
        };
        ui.label(format!("On {} fresh seeds the crew won {}, {verdict}.", tally.games, rate.text("%")));
        if ui.button("Use this value").clicked() {
            let mut params = state.session.params().clone();
            goal.tunable.set_nearest(&mut params, *raw);
            cx.send(Command::SetParams { params: params.into(), label: goal.tunable.label().to_lowercase() });
        }
    }
}
