//! The row of buttons at the bottom of a dialog.

use egui::{Button, Ui};

use crate::app::widgets::primary_button;

/// The answer that loses work, which never stands out.
pub const DISCARD: &str = "Discard";

/// Draws a button for each label, and gives the label of the one that was clicked. The first of several stands out.
pub fn button_row<'a>(ui: &mut Ui, labels: &[&'a str]) -> Option<&'a str> {
    let mut clicked = None;
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        for (index, &label) in labels.iter().enumerate() {
            let button = if index == 0 && labels.len() > 1 && label != DISCARD {
                primary_button(ui, label)
            } else {
                Button::new(label)
            };
            if ui.add(button).clicked() {
                clicked = Some(label);
            }
        }
    });
    clicked
}
