//! The parts of a tunable's row, for our tunables and for a game's.

use std::ops::RangeInclusive;

use egui::{Align, ComboBox, Layout, Response, Slider, SliderClamping, Ui, vec2};

use super::{NumberField, refuse, text_field};
use crate::params::{Raw, Rgb};

const ROW_HEIGHT: f32 = 20.0;
const FIELD_WIDTH: f32 = 74.0;

/// Lays out a row: its label in a column, and then the controls, which are given their width.
/// A row that is far out of view only takes up its room.
pub fn tunable_row(
    ui: &mut Ui,
    key: &str,
    label: impl FnOnce(&mut Ui),
    controls: impl FnOnce(&mut Ui, f32),
) -> Option<Response> {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    // Rows just past the edge are built too, so that the Tab key can reach them.
    if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size).expand(30.0)) {
        ui.add_space(size.y + ui.spacing().item_spacing.y);
        return None;
    }
    let row = ui.scope_builder(
        egui::UiBuilder::new().scope_id(ui.scope_id().with(key)),
        |ui| {
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.set_min_size(size);
                let width = (size.x * 0.39).clamp(40.0, 150.0);
                ui.allocate_ui_with_layout(
                    vec2(width, size.y),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.set_min_width(width);
                        label(ui);
                    },
                );
                controls(ui, (size.x - width - 28.0).max(40.0));
            });
        },
    );
    Some(row.response)
}

/// A drop-down list, whose `value` is the index of one of the `names`.
pub fn choice_control(ui: &mut Ui, name: &str, value: &mut f64, names: &[impl AsRef<str>]) {
    let chosen = names.get(*value as usize).map_or("", AsRef::as_ref);
    let menu = ComboBox::from_id_salt("choice")
        .selected_text(chosen)
        .show_ui(ui, |ui| {
            for (index, name) in names.iter().enumerate() {
                ui.selectable_value(value, index as f64, name.as_ref());
            }
        });
    menu.response.accessible_name(name);
}

/// A colour's swatch, which opens a picker, and its code to type. `value` is the colour's raw form.
pub fn color_control(ui: &mut Ui, name: &str, value: &mut f64) {
    let Rgb(mut channels) = Rgb::from_raw(*value);
    if ui
        .color_edit_button_srgb(&mut channels)
        .accessible_name(name)
        .changed()
    {
        *value = Rgb(channels).to_raw();
    }
    let code = String::from(Rgb::from_raw(*value));
    match text_field(ui, &format!("{name} value"), &code, FIELD_WIDTH).map(Rgb::try_from) {
        Some(Ok(typed)) => *value = typed.to_raw(),
        Some(Err(cause)) => refuse(ui.ctx(), cause.to_string()),
        None => {}
    }
}

/// A slider with a field for its number beside it.
pub struct NumberControl<'a> {
    pub name: &'a str,
    pub range: RangeInclusive<f64>,
    /// The part of the range that may be typed.
    pub allowed: RangeInclusive<f64>,
    pub step: Option<f64>,
    pub unit: &'a str,
    /// A value to mark on the slider.
    pub notch: Option<f64>,
}

impl NumberControl<'_> {
    /// Shows it, and says whether it is being dragged.
    pub fn show(self, ui: &mut Ui, value: &mut f64, width: f32) -> bool {
        let (min, max) = (*self.range.start(), *self.range.end());
        ui.spacing_mut().slider_width = (width - FIELD_WIDTH - 4.0).max(16.0);
        let mut slider = Slider::new(value, self.range)
            .show_value(false)
            .clamping(SliderClamping::Edits);
        if let Some(step) = self.step {
            slider = slider.step_by(step);
        }
        let slider = ui.add(slider).accessible_name(self.name);
        // Or the next shortcut would be typed into the search field.
        if slider.drag_started() {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        if let Some(notch) = self.notch {
            // The handle stops this far short of either end.
            let rail = slider.rect.shrink2(vec2(slider.rect.height() / 2.5, 2.0));
            let x = egui::lerp(rail.x_range(), ((notch - min) / (max - min)) as f32);
            ui.painter()
                .vline(x, rail.y_range(), (2.0, ui.visuals().warn_fg_color));
        }
        let name = format!("{} value", self.name);
        let is_whole = self.step.is_some_and(|step| step.fract() == 0.0);
        let field = NumberField::new(&name, value, self.allowed)
            .speed((max - min) / 200.0)
            .decimals(if is_whole { 0 } else { 4 })
            .unit(self.unit);
        let field = ui.add_sized([FIELD_WIDTH, ROW_HEIGHT], field);
        slider.dragged() || field.dragged()
    }
}
