//! The menus, and the buttons for the bundled layouts.

use egui::{Align, Layout, MenuBar, Ui};
use egui_material_icons::icons::{ICON_LINK, ICON_SEARCH};
use strum::VariantArray;

use super::map_gallery;
use crate::app::command::{
    ClipboardAction, Command, FileAction, GAME_EXPORTS, GameCommand, SEEK_COMMANDS, SeatCommand,
    Switch, TimeTravel,
};
use crate::app::panel::{
    PanelContext, bundled_presets_menu, command_button, command_icon, command_switch, menu_item,
    menu_items,
};
use crate::app::widgets::{hint, is_settled, menu_button};
use crate::files::{Tab, bundled};
use crate::host;
use crate::kit::Engine;
use crate::map::Arrangement;
use crate::paint::{Heat, Overlay};
use crate::sim::PlayerSet;

/// The room that the buttons of the layouts need, in points. With less, they fold into a menu.
const LAYOUT_BUTTONS_WIDTH: f32 = 380.0;
/// The room that the buttons for playing need, with all that is to their right.
const SEAT_BUTTONS_WIDTH: f32 = 520.0;

/// Draws the menu bar.
pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    MenuBar::new().ui(ui, |ui| {
        menu_button(ui, "File", |ui| file_menu(ui, cx));
        menu_button(ui, "Edit", |ui| edit_menu(ui, cx));
        menu_button(ui, "Game", |ui| game_menu(ui, cx));
        menu_button(ui, "View", |ui| view_menu(ui, cx));
        menu_button(ui, "Overlays", |ui| overlays_menu(ui, cx));
        menu_button(ui, "Window", |ui| window_menu(ui, cx));
        menu_button(ui, "Help", |ui| {
            menu_items(
                ui,
                cx,
                [
                    Command::Help,
                    Command::Palette,
                    Command::Toggle(Switch::Tips),
                ],
            );
        });
        ui.separator();
        // A click here puts other buttons under the pointer, which the second half of a double click would hit.
        if is_settled(ui, "seat buttons", cx.state.seat().is_some()) {
            seat_buttons(ui, cx);
        } else {
            seat_buttons(ui, &mut cx.sending_to(&mut Vec::new()));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_icon(ui, cx, ICON_SEARCH, Command::Palette);
            command_icon(ui, cx, ICON_LINK, Command::CopyLink);
            ui.separator();
            layout_buttons(ui, cx);
        });
    });
}

/// The buttons that switch layouts, from right to left.
fn layout_buttons(ui: &mut Ui, cx: &mut PanelContext) {
    let mut button = |ui: &mut Ui, index: usize| {
        let layout = &bundled::LAYOUTS[index];
        let is_current = cx.state.settings.layout.as_deref() == Some(layout.name);
        let button = ui
            .selectable_label(is_current, layout.title)
            .on_hover_text(format!("Switch to the {} layout", layout.title));
        cx.send_if(button.clicked(), Command::BundledLayout(index));
    };
    let layouts = 0..bundled::LAYOUTS.len();
    if ui.available_width() < LAYOUT_BUTTONS_WIDTH {
        menu_button(ui, "Layout", |ui| {
            layouts.for_each(|index| button(ui, index))
        });
    } else {
        layouts.rev().for_each(|index| button(ui, index));
        if ui.available_width() > 50.0 {
            ui.weak("Layout");
        }
    }
}

/// The buttons that take a seat or, for a person who has one, hand it back and show spoilers.
fn seat_buttons(ui: &mut Ui, cx: &mut PanelContext) {
    // A menu bar's own buttons have no frame, and would not look as if they could be pressed.
    ui.scope(|ui| {
        *ui.visuals_mut() = ui.ctx().global_style().visuals.clone();
        ui.spacing_mut().button_padding.x = 7.0;
        let has_room = ui.available_width() >= SEAT_BUTTONS_WIDTH;
        let Some((player, _)) = cx.state.seat() else {
            if !has_room {
                menu_button(ui, "Play as…", |ui| {
                    menu_items(ui, cx, SeatCommand::PLAY_AS.map(Command::Seat))
                });
                return;
            }
            for command in SeatCommand::PLAY_AS {
                command_button(
                    ui,
                    cx,
                    Command::Seat(command),
                    "Walk the ship yourself, in the game of the next seed",
                );
            }
            return;
        };
        if has_room {
            ui.label(format!("You play {player}"));
        }
        command_button(
            ui,
            cx,
            Command::Seat(SeatCommand::HandBack),
            "The agent goes on from here",
        );
        command_switch(
            ui,
            cx,
            Command::Seat(SeatCommand::ToggleSpoilers),
            "Show what your player does not know",
        );
    });
}

fn file_menu(ui: &mut Ui, cx: &mut PanelContext) {
    menu_items(
        ui,
        cx,
        [Command::NewMap, Command::AskForPath(FileAction::Open)],
    );
    let recent = &cx.state.settings.recent;
    if host::CAN.use_paths {
        ui.add_enabled_ui(!recent.is_empty(), |ui| {
            menu_button(ui, "Open recent", |ui| {
                menu_items(ui, cx, recent.iter().cloned().map(Command::Open))
            });
        });
    }
    menu_button(ui, "Bundled maps", |ui| map_gallery::show(ui, cx));
    bundled_presets_menu(ui, cx);
    menu_item(ui, cx, Command::AskForPath(FileAction::Import));
    ui.separator();
    menu_item(ui, cx, Command::Save);
    menu_button(ui, "Save as", |ui| {
        let actions = [
            FileAction::SaveMap,
            FileAction::SaveMapWithCompanions,
            FileAction::SavePreset,
            FileAction::SaveRecording,
            FileAction::SaveLayout,
        ];
        menu_items(ui, cx, actions.map(Command::AskForPath));
    });
    menu_button(ui, "Export", |ui| {
        for (engine, title) in [(Engine::Godot, "For Godot…"), (Engine::Web, "For the web…")] {
            cx.send_if(
                ui.button(title).clicked(),
                Command::AskForPath(FileAction::ExportProject(engine)),
            );
        }
        ui.separator();
        menu_items(
            ui,
            cx,
            [FileAction::ExportPreset, FileAction::ExportMap].map(Command::AskForPath),
        );
        menu_items(ui, cx, GAME_EXPORTS);
        menu_items(
            ui,
            cx,
            [Command::SaveCanvasPicture, Command::CopyCanvasPicture],
        );
    });
    menu_item(ui, cx, Command::CopyLink);
    ui.separator();
    menu_items(
        ui,
        cx,
        [
            Command::StartAfresh,
            Command::EarlierWork,
            Command::Settings,
        ],
    );
    menu_items(ui, cx, Command::quit());
}

fn edit_menu(ui: &mut Ui, cx: &mut PanelContext) {
    menu_items(
        ui,
        cx,
        [
            Command::Undo(None),
            Command::Redo(None),
            Command::ResetParams,
        ],
    );
    ui.separator();
    menu_items(ui, cx, ClipboardAction::LISTED.map(Command::Clipboard));
    ui.separator();
    menu_button(ui, "Arrange", |ui| {
        menu_items(
            ui,
            cx,
            Arrangement::VARIANTS.iter().copied().map(Command::Arrange),
        )
    });
    menu_item(ui, cx, Command::MakePlayable);
}

fn game_menu(ui: &mut Ui, cx: &mut PanelContext) {
    menu_items(ui, cx, GameCommand::LISTED.map(Command::Game));
    ui.separator();
    menu_item(ui, cx, Command::PlayPause);
    menu_items(ui, cx, SEEK_COMMANDS);
    ui.separator();
    menu_items(
        ui,
        cx,
        [
            Command::Faster,
            Command::Slower,
            Command::Restart,
            Command::NextSeed,
        ],
    );
    ui.separator();
    menu_button(ui, "Take over", |ui| {
        if cx.state.session.trace().is_some() {
            return hint(ui, "Only a player of our own game can be taken over.");
        }
        let players = PlayerSet::first(cx.state.player_count()).iter();
        menu_items(
            ui,
            cx,
            players.map(SeatCommand::TakeOver).map(Command::Seat),
        );
    });
    ui.separator();
    menu_items(ui, cx, TimeTravel::LISTED.map(Command::TimeTravel));
}

fn view_menu(ui: &mut Ui, cx: &mut PanelContext) {
    menu_items(
        ui,
        cx,
        [
            Command::ResetView,
            Command::ToggleFollow,
            Command::SwitchViewpoint,
        ],
    );
    menu_items(
        ui,
        cx,
        [Command::ZoomIn, Command::ZoomOut, Command::Deselect],
    );
    ui.separator();
    let switches = [
        Switch::Fog,
        Switch::Roles,
        Switch::TaskBar,
        Switch::PlayerList,
        Switch::Minimap,
        Switch::Controls,
        Switch::LightTheme,
    ];
    menu_items(ui, cx, switches.map(Command::Toggle));
}

fn overlays_menu(ui: &mut Ui, cx: &mut PanelContext) {
    menu_item(ui, cx, Command::DebugOverlay);
    ui.separator();
    menu_items(
        ui,
        cx,
        Overlay::VARIANTS.iter().copied().map(Command::Overlay),
    );
    ui.separator();
    ui.weak("Heat map");
    menu_items(ui, cx, Heat::VARIANTS.iter().copied().map(Command::Heat));
}

fn window_menu(ui: &mut Ui, cx: &mut PanelContext) {
    menu_items(ui, cx, Tab::ALL.map(Command::ShowTab));
    ui.separator();
    menu_item(ui, cx, Command::ResetLayout);
}
