//! The row of buttons at the bottom of a dialog.

use egui::Ui;

/// Gives the label of the one that was clicked.
pub fn button_row<'a>(ui: &mut Ui, labels: &[&'a str]) -> Option<&'a str> {
    let mut clicked = None;
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        for &label in labels {
            if ui.button(label).clicked() {
                clicked = Some(label);
            }
        }
    });
    clicked
}
