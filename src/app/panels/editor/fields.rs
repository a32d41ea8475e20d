//! The fields that the Properties and Tasks tabs share.

use std::ops::RangeInclusive;

use egui::{ComboBox, Ui};

use crate::app::widgets::{NumberField, text_field};

/// Changes `value` once the field is left.
pub fn edit_text(ui: &mut Ui, name: &str, value: &mut String, width: f32) {
    if let Some(typed) = text_field(ui, name, value, width) {
        *value = typed;
    }
}

/// Leaves a value that is out of range alone until it is edited.
pub fn edit_number(
    ui: &mut Ui,
    name: &str,
    value: &mut f64,
    range: RangeInclusive<f64>,
    speed: f64,
) {
    ui.add(NumberField::new(name, value, range).speed(speed));
}

/// A drop-down list of values with their labels. It shows `?` for a value that is not among them.
pub fn edit_choice<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) {
    let options: Vec<(T, String)> = options.into_iter().collect();
    let current = options
        .iter()
        .find(|(option, _)| option == value)
        .map_or("?", |(_, label)| label);
    let menu = ComboBox::from_id_salt(name)
        .width(70.0)
        .selected_text(current)
        .show_ui(ui, |ui| {
            for (option, label) in options {
                ui.selectable_value(value, option, label);
            }
        });
    menu.response.accessible_name(name);
}
