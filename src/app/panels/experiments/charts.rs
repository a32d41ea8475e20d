//! A sweep's results as a curve with its intervals, or as a grid for two tunables.

use egui::{Align2, Rect, Sense, Ui, WidgetInfo, vec2};
use egui_plot::{Line, PlotUi, Points};

use super::controls::Span;
use crate::app::widgets::{hint, still_plot};
use crate::game::Summary;
use crate::paint::{color, theme};
use crate::study::{Estimate, SweepPlan, SweepReport, Tally};

/// The results of one setting.
#[derive(Clone, Default)]
pub struct Cell {
    pub tally: Tally,
    pub games: Vec<Summary>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    WinRate,
    Length,
    Accuracy,
}

impl Figure {
    pub const ALL: [Self; 3] = [Self::WinRate, Self::Length, Self::Accuracy];

    pub fn title(self) -> &'static str {
        ["Crew wins", "Game length", "Ejection accuracy"][self as usize]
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

/// A dot with a bar through it.
pub fn whisker(plot: &mut PlotUi, x: f64, estimate: Estimate, ink: egui::Color32) {
    plot.line(
        Line::new("", vec![[x, estimate.low], [x, estimate.high]]).color(ink).width(2.0).allow_hover(false),
    );
    plot.points(Points::new("", vec![[x, estimate.value]]).color(ink).radius(4.0));
}

/// Gives the setting that was clicked, as does [`grid`].
pub fn curve(ui: &mut Ui, plan: &SweepPlan, cells: &[Cell], figure: Figure, chosen: usize) -> Option<usize> {
    let tunable = plan.axes[0].tunable;
    let xs: Vec<f64> = (0..cells.len()).map(|setting| tunable.raw(&plan.setup(setting, 0).params)).collect();
    let points: Vec<(usize, Estimate)> =
        cells.iter().enumerate().filter_map(|(index, cell)| Some((index, figure.of(&cell.tally)?))).collect();
    let (usual, strong) = (ui.visuals().hyperlink_color, ui.visuals().warn_fg_color);
    let plot =
        still_plot("sweep", 210.0).x_axis_label(format!("{} {}", tunable.key, tunable.unit)).include_y(0.0);
    let plot = xs
        .iter()
        .fold(plot, |plot, &x| plot.include_x(x))
        .y_axis_formatter(|mark, _| format!("{}{}", mark.value, figure.unit()));
    let plot = plot.x_axis_formatter(|mark, _| match Span::is_numeric(tunable) {
        true => format!("{}", (mark.value * 1e4).round() / 1e4),
        false if xs.contains(&mark.value) => tunable.value(mark.value).to_string(),
        false => String::new(),
    });
    let shown = plot.show(ui, |plot| {
        plot.line(
            Line::new(
                figure.title(),
                points.iter().map(|(index, own)| [xs[*index], own.value]).collect::<Vec<_>>(),
            )
            .color(usual),
        );
        points.iter().for_each(|&(index, own)| {
            whisker(plot, xs[index], own, if index == chosen { strong } else { usual })
        });
        plot.pointer_coordinate()
    });
    hint(ui, "Bars are 95% intervals. Click a point to list its games.");
    let pointer = shown.inner.filter(|_| shown.response.clicked())?;
    (0..xs.len()).min_by_key(|&index| (xs[index] - pointer.x).abs().to_bits())
}

pub fn grid(ui: &mut Ui, plan: &SweepPlan, cells: &[Cell], figure: Figure, chosen: usize) -> Option<usize> {
    let [rows, columns] = [&plan.axes[0], &plan.axes[1]];
    let estimates: Vec<Option<Estimate>> = cells.iter().map(|cell| figure.of(&cell.tally)).collect();
    let most = if figure == Figure::Length {
        estimates.iter().flatten().fold(1.0, |most, own| own.value.max(most))
    } else {
        100.0
    };
    let size =
        vec2((ui.available_width() / (columns.values.len() + 1) as f32).clamp(8.0, 70.0).floor(), 24.0);
    let (whole, _) = ui.allocate_exact_size(
        size * vec2(columns.values.len() as f32 + 1.0, rows.values.len() as f32 + 1.0),
        Sense::hover(),
    );
    let at = |row: usize, column: usize| {
        Rect::from_min_size(whole.min + vec2(column as f32, row as f32) * size, size).shrink(1.0)
    };
    let write = |rect: Rect, text: String, ink| {
        ui.painter_at(rect).text(
            rect.center(),
            Align2::CENTER_CENTER,
            text,
            theme::regular((size.x * 0.4).clamp(6.0, 12.0)),
            ink,
        )
    };
    let weak = ui.visuals().weak_text_color();
    (1..).zip(&rows.values).for_each(|(row, value)| _ = write(at(row, 0), value.to_string(), weak));
    (1..).zip(&columns.values).for_each(|(column, value)| _ = write(at(0, column), value.to_string(), weak));
    let mut clicked = None;
    for (index, (setting, estimate)) in plan.settings.iter().zip(estimates).enumerate() {
        let Some(estimate) = estimate else { continue };
        let place = |axis: usize| {
            1 + plan.axes[axis].values.iter().position(|value| *value == setting[axis]).unwrap_or(0)
        };
        let (rect, fill) = (at(place(0), place(1)), color::heat(estimate.value / most));
        ui.painter().rect_filled(rect, 2.0, fill);
        write(rect, format!("{:.0}", estimate.value), color::ink(fill));
        if index == chosen {
            ui.painter().rect_stroke(
                rect,
                2.0,
                (2.0, ui.visuals().strong_text_color()),
                egui::StrokeKind::Middle,
            );
        }
        let words =
            || format!("{}: {}", SweepReport::title(&plan.keys(), setting), estimate.text(figure.unit()));
        let response = ui.interact(rect, ui.make_persistent_id(("cell", index)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, words()));
        clicked = clicked.or(response.on_hover_ui(|ui| _ = ui.label(words())).clicked().then_some(index));
    }
    hint(
        ui,
        &format!(
            "Rows: {}. Columns: {}. Point at a cell for its 95% interval; click it to list its games.",
            rows.tunable.key, columns.tunable.key
        ),
    );
    clicked
}
