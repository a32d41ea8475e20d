//! The baseline that the tuning is compared with: choosing it, and the list of what differs.

use egui::{Align, Label, Layout, RichText, Ui};

use super::row::take_value;
use crate::app::command::{Command, FLIP_KEY, FileAction};
use crate::app::panel::{PanelContext, menu_item, menu_items};
use crate::app::widgets::{hint, menu_button};
use crate::files::bundled;

/// One line: what the baseline is, the button that pins it, and the one that lists the differences.
pub fn show_controls(ui: &mut Ui, cx: &mut PanelContext, shows_differences: &mut bool) {
    let documents = cx.state.session.documents();
    let count = documents.params().differences(documents.baseline()).count();
    ui.horizontal(|ui| {
        let pin = ui
            .button("Pin")
            .accessible_name(Command::PinTuning.title(cx.state));
        let help = format!(
            "Pin the tuning as the baseline, to see each change beside it. Hold {} to swap the two",
            FLIP_KEY.name()
        );
        cx.send_if(pin.on_hover_text(help).clicked(), Command::PinTuning);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let words = match count {
                0 => "No difference".to_owned(),
                1 => "1 difference".to_owned(),
                _ => format!("{count} differences"),
            };
            let button = egui::Button::new(words).selected(*shows_differences);
            *shows_differences ^= ui
                .add(button)
                .on_hover_text("List what differs from the baseline")
                .clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                let kind = if documents.pinned().is_some() {
                    "Pinned"
                } else {
                    "Baseline"
                };
                menu_button(ui, format!("{kind}: {}", documents.baseline_name()), |ui| {
                    show_menu(ui, cx)
                });
            });
        });
    });
}

fn show_menu(ui: &mut Ui, cx: &mut PanelContext) {
    menu_items(ui, cx, [Command::ToggleSideBySide, Command::Unpin]);
    ui.separator();
    menu_items(
        ui,
        cx,
        (0..bundled::PRESETS.len()).map(Command::PinBundledPreset),
    );
    menu_item(ui, cx, Command::AskForPath(FileAction::PinPreset));
}

/// A line for each value that differs from the baseline, with a button that takes it back.
pub fn show_differences(ui: &mut Ui, cx: &mut PanelContext) {
    let documents = cx.state.session.documents();
    let (baseline, params) = (documents.baseline(), documents.params());
    if baseline == params {
        hint(ui, "The tuning is the same as the baseline.");
    }
    for tunable in params.differences(baseline) {
        ui.separator();
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), 34.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                if ui
                    .button("Take back")
                    .accessible_name(format!("Take back {}", tunable.key))
                    .clicked()
                {
                    take_value(ui, cx, tunable, baseline);
                }
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.add(Label::new(RichText::new(tunable.label).strong()).truncate())
                        .on_hover_text(tunable.help());
                    ui.add(
                        Label::new(format!(
                            "{}, was {}",
                            tunable.text(params),
                            tunable.text(baseline)
                        ))
                        .truncate(),
                    );
                });
            },
        );
    }
}
