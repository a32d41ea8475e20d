//! The part of the Tuning tab for the tunables that the user's own game lists.

use egui::{Label, Ui};
use egui_material_icons::icons::{ICON_REDO, ICON_UNDO};

use crate::app::command::{Command, FileAction, GameCommand};
use crate::app::panel::{PanelContext, command_button, command_icon};
use crate::app::session::DocumentKind;
use crate::app::widgets::{
    NumberControl, choice_control, color_control, hint, page, switch, tunable_row,
};
use crate::paint::tuning_preview::TuningFocus;
use crate::params::Values;
use crate::trace::{Control, GameTunable, Trace};

pub fn show(ui: &mut Ui, cx: &mut PanelContext, trace: &Trace) {
    ui.horizontal_wrapped(|ui| {
        if trace.is_live() {
            command_icon(
                ui,
                cx,
                ICON_UNDO,
                Command::Undo(Some(DocumentKind::GameValues)),
            );
            command_icon(
                ui,
                cx,
                ICON_REDO,
                Command::Redo(Some(DocumentKind::GameValues)),
            );
            command_button(
                ui,
                cx,
                Command::Game(GameCommand::SendTuning),
                "All of your own tuning that the game lists, as one undo step",
            );
            cx.send_if(
                ui.button("Send a preset…").clicked(),
                Command::AskForPath(FileAction::SendPreset),
            );
        }
        let save = ui
            .button("Save as preset…")
            .on_hover_text("As JSON or RON, with the game's own keys too");
        cx.send_if(
            save.clicked(),
            Command::AskForPath(FileAction::SaveGamePreset),
        );
    });
    if !trace.is_live() {
        hint(
            ui,
            "The game is not attached, so these are its last values, and cannot be changed.",
        );
    }
    page(ui, |ui| {
        for tunable in trace.tuning().all() {
            row(ui, cx, tunable, trace.is_live());
        }
    });
}

fn row(ui: &mut Ui, cx: &mut PanelContext, tunable: &GameTunable, is_live: bool) {
    let label = tunable.ours.map_or(&*tunable.key, |ours| ours.label);
    let before = tunable.raw();
    let mut value = before;
    let mut is_in_use = false;
    let show_label = |ui: &mut Ui| {
        ui.add(Label::new(label).truncate().show_tooltip_when_elided(false))
            .on_hover_ui(|ui| {
                ui.set_max_width(300.0);
                if !tunable.help.is_empty() {
                    ui.label(&tunable.help);
                }
                ui.weak(format!("{} is {} in your game", tunable.key, tunable.value));
            });
    };
    let row = tunable_row(ui, &tunable.key, show_label, |ui, width| {
        if !is_live {
            ui.disable();
        }
        let name = &tunable.key;
        match tunable.control {
            Control::Switch if switch(ui, value != 0.0, "").accessible_name(name).clicked() => {
                value = 1.0 - value
            }
            Control::Switch => {}
            Control::Color => color_control(ui, name, &mut value),
            Control::Choice(ref choices) => {
                choice_control(
                    ui,
                    name,
                    &mut value,
                    &Vec::from_iter(choices.iter().map(ToString::to_string)),
                );
            }
            Control::Slider { min, max, step } => {
                let control = NumberControl {
                    name,
                    range: min..=max,
                    allowed: min..=max,
                    step,
                    unit: &tunable.unit,
                    notch: None,
                };
                is_in_use = control.show(ui, &mut value, width);
            }
        }
    });
    if let Some((row, ours)) = row.zip(tunable.ours) {
        cx.preview_tunable(
            ui,
            &row,
            is_in_use,
            TuningFocus {
                key: ours.key,
                before,
            },
        );
    }
    if value != before {
        let values = Values::from([(tunable.key.clone(), tunable.value_at(value))]);
        cx.send(Command::Game(GameCommand::SetValues {
            values,
            label: format!("your game's {}", label.to_lowercase()),
        }));
    }
}
