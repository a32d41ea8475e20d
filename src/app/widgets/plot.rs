//! The plots' common look.

use crate::sim::Tick;

/// A plot that stays put, so that the wheel scrolls its panel.
pub fn still_plot<'a>(id: &str, height: f32) -> egui_plot::Plot<'a> {
    let plot = egui_plot::Plot::new(id)
        .height(height)
        .allow_scroll(false)
        .allow_zoom(false)
        .allow_drag(false);
    // The usual label would round a mark at 0.5 to a whole number.
    let label = |mark: egui_plot::GridMark, _: &_| mark.value.to_string();
    let y_axis = egui_plot::AxisHints::new_y()
        .formatter(label)
        .label_spacing(10.0..=14.0)
        .min_thickness(32.0);
    let x_axis = egui_plot::AxisHints::new_x()
        .formatter(label)
        .label_spacing(30.0..=40.0);
    plot.custom_x_axes(vec![x_axis])
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .custom_y_axes(vec![y_axis])
        .x_grid_spacer(|input| round_marks(input, 44.0))
        .y_grid_spacer(|input| round_marks(input, 16.0))
}

/// Grid marks in steps of 1, 2 or 5 that are at least `points` apart. With steps of ten alone, a
/// small plot often names none.
fn round_marks(input: egui_plot::GridInput, points: f64) -> Vec<egui_plot::GridMark> {
    /// The points on the screen that the plot's base step stands for.
    const BASE_STEP: f64 = 8.0;
    let (low, high) = input.bounds;
    let min_step = (input.base_step_size * points / BASE_STEP)
        .max((high - low) / 8.0)
        .max(1e-6);
    let decade = 10_f64.powi(libm::log10(min_step).floor() as i32);
    let step_size = [1.0, 2.0, 5.0]
        .map(|times| times * decade)
        .into_iter()
        .find(|&step| step >= min_step)
        .unwrap_or(10.0 * decade);
    let marks = ((low / step_size).ceil() as i64..=(high / step_size).floor() as i64).take(20);
    marks
        .map(|mark| egui_plot::GridMark {
            // Rounded, so that three steps of 0.1 are labelled 0.3.
            value: (mark as f64 * step_size * 1e6).round() / 1e6,
            step_size,
        })
        .collect()
}

/// The corners of a line of steps, in seconds and percent. egui smears a line whose points pile up, so changes too small to see are left out.
pub fn step_corners(changes: impl Iterator<Item = (Tick, f64)>, end: Tick) -> Vec<[f64; 2]> {
    let mut levels: Vec<[f64; 2]> = changes
        .map(|(tick, chance)| [tick.seconds(), (chance * 1000.0).round() / 10.0])
        .collect();
    levels.dedup_by_key(|[_, percent]| *percent);
    let ends = levels
        .iter()
        .skip(1)
        .map(|[time, _]| *time)
        .chain([end.seconds()]);
    let mut corners: Vec<_> = levels
        .iter()
        .zip(ends)
        .flat_map(|(&[from, y], to)| [[from, y], [to, y]])
        .collect();
    corners.dedup();
    corners
}
