//! A sweep's results as a curve with its intervals, or as a grid for two tunables.

use egui::{Align2, Rect, Sense, Ui, WidgetInfo, vec2};
use egui_plot::{Line, PlotUi, Points};

use serde::{Deserialize, Serialize};

use super::controls::is_numeric;
use crate::app::widgets::{hint, still_plot};
use crate::game::Summary;
use crate::paint::{color, theme};
use crate::study::{Estimate, SweepPlan, SweepReport, Tally};

/// The results of one setting.
#[derive(Clone, Default)]
pub struct SettingGames {
    pub tally: Tally,
    pub games: Vec<Summary>,
}

impl SettingGames {
    pub fn add(&mut self, game: Summary) {
        self.tally.add(&game);
        self.games.push(game);
    }
}

/// What a chart shows of each setting.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Metric {
    WinRate,
    Length,
    Accuracy,
}

impl Metric {
    pub const ALL: [Self; 3] = [Self::WinRate, Self::Length, Self::Accuracy];

    pub fn title(self) -> &'static str {
        match self {
            Self::WinRate => "Crew wins",
            Self::Length => "Game length",
            Self::Accuracy => "Ejection accuracy",
        }
    }

    pub fn unit(self) -> &'static str {
        if self == Self::Length { " s" } else { "%" }
    }

    pub fn of(self, tally: &Tally) -> Option<Estimate> {
        match self {
            Self::WinRate => tally.win_rate().map(Estimate::percent),
            Self::Length => tally.length(),
            Self::Accuracy => tally.accuracy().map(Estimate::percent),
        }
    }
}

/// A dot at the estimate, with a bar over its 95% interval.
pub fn error_bar(plot: &mut PlotUi, x: f64, estimate: Estimate, ink: egui::Color32) {
    plot.line(
        Line::new("", vec![[x, estimate.low], [x, estimate.high]])
            .color(ink)
            .width(2.0)
            .allow_hover(false),
    );
    plot.points(
        Points::new("", vec![[x, estimate.value]])
            .color(ink)
            .radius(4.0),
    );
}

/// Gives the setting that was clicked, as does [`grid`].
pub fn curve(
    ui: &mut Ui,
    plan: &SweepPlan,
    results: &[SettingGames],
    metric: Metric,
    chosen: usize,
) -> Option<usize> {
    let tunable = plan.axes[0].tunable;
    let xs: Vec<f64> = (0..results.len())
        .map(|setting| tunable.raw(&plan.setup(setting, 0).params))
        .collect();
    let estimates: Vec<Option<Estimate>> = results
        .iter()
        .map(|setting| metric.of(&setting.tally))
        .collect();
    let usual_ink = ui.visuals().hyperlink_color;
    let chosen_ink = ui.visuals().warn_fg_color;
    let x_label = |x: f64| {
        if is_numeric(tunable) {
            ((x * 1e4).round() / 1e4).to_string()
        } else if xs.contains(&x) {
            tunable.value(x).to_string()
        } else {
            String::new()
        }
    };
    let mut plot = still_plot("sweep", 210.0)
        .x_axis_label(format!("{} {}", tunable.label, tunable.unit))
        .include_y(0.0)
        .y_axis_formatter(|mark, _| format!("{}{}", mark.value, metric.unit()))
        .x_axis_formatter(|mark, _| x_label(mark.value));
    for &x in &xs {
        plot = plot.include_x(x);
    }
    let shown = plot.show(ui, |plot| {
        let line = xs
            .iter()
            .zip(&estimates)
            .filter_map(|(&x, &estimate)| Some([x, estimate?.value]));
        plot.line(Line::new(metric.title(), line.collect::<Vec<_>>()).color(usual_ink));
        for (setting, &estimate) in estimates.iter().enumerate() {
            if let Some(estimate) = estimate {
                error_bar(
                    plot,
                    xs[setting],
                    estimate,
                    if setting == chosen {
                        chosen_ink
                    } else {
                        usual_ink
                    },
                );
            }
        }
        plot.pointer_coordinate()
    });
    hint(
        ui,
        "Bars are 95% intervals. Click a point to list its games.",
    );
    let pointer = shown.inner.filter(|_| shown.response.clicked())?;
    let distance = |setting: usize| (xs[setting] - pointer.x).abs();
    (0..xs.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}

/// Shows a sweep of two tunables as a grid of cells. Gives the setting that was clicked.
pub fn grid(
    ui: &mut Ui,
    plan: &SweepPlan,
    results: &[SettingGames],
    metric: Metric,
    chosen: usize,
) -> Option<usize> {
    let rows = &plan.axes[0];
    let columns = &plan.axes[1];
    let estimates: Vec<Option<Estimate>> = results
        .iter()
        .map(|setting| metric.of(&setting.tally))
        .collect();
    let hottest = match metric {
        Metric::Length => estimates
            .iter()
            .flatten()
            .map(|estimate| estimate.value)
            .fold(1.0, f64::max),
        Metric::WinRate | Metric::Accuracy => 100.0,
    };
    // The first row and the first column hold the tunables' values.
    let cell_counts = vec2(
        columns.values.len() as f32 + 1.0,
        rows.values.len() as f32 + 1.0,
    );
    let cell_size = vec2(
        (ui.available_width() / cell_counts.x)
            .clamp(8.0, 70.0)
            .floor(),
        24.0,
    );
    let (whole, _) = ui.allocate_exact_size(cell_size * cell_counts, Sense::hover());
    let cell = |row: usize, column: usize| {
        Rect::from_min_size(
            whole.min + vec2(column as f32, row as f32) * cell_size,
            cell_size,
        )
        .shrink(1.0)
    };
    let write = |rect: Rect, text: String, ink| {
        let font = theme::regular((cell_size.x * 0.4).clamp(6.0, 12.0));
        ui.painter_at(rect)
            .text(rect.center(), Align2::CENTER_CENTER, text, font, ink);
    };
    for (row, value) in (1..).zip(&rows.values) {
        write(
            cell(row, 0),
            value.to_string(),
            ui.visuals().weak_text_color(),
        );
    }
    for (column, value) in (1..).zip(&columns.values) {
        write(
            cell(0, column),
            value.to_string(),
            ui.visuals().weak_text_color(),
        );
    }
    let mut clicked = None;
    for (index, (setting, estimate)) in plan.settings.iter().zip(estimates).enumerate() {
        let Some(estimate) = estimate else { continue };
        let place_on = |axis: usize| {
            1 + plan.axes[axis]
                .values
                .iter()
                .position(|value| *value == setting[axis])
                .unwrap_or(0)
        };
        let rect = cell(place_on(0), place_on(1));
        let fill = color::heat(estimate.value / hottest);
        ui.painter().rect_filled(rect, 2.0, fill);
        write(rect, format!("{:.0}", estimate.value), color::ink(fill));
        if index == chosen {
            let outline = (2.0, ui.visuals().strong_text_color());
            ui.painter()
                .rect_stroke(rect, 2.0, outline, egui::StrokeKind::Middle);
        }
        let describe = || {
            format!(
                "{}: {}",
                SweepReport::title(&plan.keys(), setting),
                estimate.text(metric.unit())
            )
        };
        let response = ui.interact(rect, ui.make_persistent_id(("cell", index)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, describe()));
        let response = response.on_hover_ui(|ui| {
            ui.label(describe());
        });
        if response.clicked() {
            clicked = Some(index);
        }
    }
    let axes = format!(
        "Rows: {}. Columns: {}.",
        rows.tunable.label, columns.tunable.label
    );
    hint(
        ui,
        &format!("{axes} Point at a cell for its 95% interval; click it to list its games."),
    );
    clicked
}
