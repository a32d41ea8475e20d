//! A strip of things to try, until the user puts it away. Each does what it says when clicked.

use egui::{Align, Layout, Ui};

use crate::app::command::{Command, Switch};
use crate::app::panel::PanelContext;
use crate::files::{Tab, bundled};

/// The room that a tip must leave for its separator and the button that hides the tips, in points.
const ROOM_TO_HIDE: f32 = 100.0;

/// Draws the strip of tips, unless it is switched off.
pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    if !cx.state.settings.tips {
        return;
    }
    let layout = |name: &str| {
        bundled::LAYOUTS
            .iter()
            .position(|layout| layout.name == name)
            .map(Command::BundledLayout)
    };
    let tips = [
        (
            "See what agents see and plan (V)",
            Some(Command::DebugOverlay),
        ),
        ("Who suspects whom?", Some(Command::ShowTab(Tab::Suspicion))),
        ("Tune ghosts and vision", layout("tune")),
        ("Move a wall", layout("edit")),
        ("Go back and change the game", layout("rewind")),
        ("Debug your own game", layout("attach")),
        ("Is it fair?", Some(Command::CheckBalance)),
    ];
    egui::Panel::bottom("tips").show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.strong("Try");
            for (tip, command) in tips {
                let text = ui.painter().layout_no_wrap(
                    tip.to_owned(),
                    egui::TextStyle::Body.resolve(ui.style()),
                    egui::Color32::PLACEHOLDER,
                );
                if text.size().x + ROOM_TO_HIDE > ui.available_width() {
                    break;
                }
                ui.separator();
                if let Some(command) = command {
                    cx.send_if(ui.link(tip).clicked(), command);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let hide = ui
                    .button("Hide tips")
                    .on_hover_text("The Help menu brings them back");
                cx.send_if(hide.clicked(), Command::Toggle(Switch::Tips));
            });
        });
    });
}
