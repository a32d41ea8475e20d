//! The menus, and the buttons for the bundled layouts.

use egui::{Align, Layout, MenuBar, Ui};
use egui_material_icons::icons::{ICON_LINK, ICON_SEARCH};
use strum::VariantArray;

use crate::app::command::{
    ClipboardAction, Command, FileAction, GAME_EXPORTS, SEEK_COMMANDS, SeatCommand, Switch,
    TimeTravel,
};
use crate::app::panel::{
    PanelContext, bundled_presets_menu, command_button, command_icon, command_switch, menu_item,
    menu_items,
};
use crate::app::widgets::is_settled;
use crate::files::{Tab, bundled};
use crate::host;
use crate::paint::{Heat, Overlay};
use crate::sim::PlayerSet;

/// In points. A narrower bar leaves the label out.
const LAYOUT_LABEL_WIDTH: f32 = 50.0;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    MenuBar::new().ui(ui, |ui| {
        ui.menu_button("File", |ui| file_menu(ui, cx));
        ui.menu_button("Edit", |ui| edit_menu(ui, cx));
        ui.menu_button("Game", |ui| game_menu(ui, cx));
        ui.menu_button("View", |ui| view_menu(ui, cx));
        ui.menu_button("Overlays", |ui| overlays_menu(ui, cx));
        ui.menu_button("Window", |ui| window_menu(ui, cx));
        ui.menu_button("Help", |ui| {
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
            for (index, layout) in bundled::LAYOUTS.iter().enumerate().rev() {
                let is_current = cx.state.settings.layout.as_deref() == Some(layout.name);
                let button = ui
                    .selectable_label(is_current, layout.title)
                    .on_hover_text(format!("Switch to the {} layout", layout.title));
                cx.send_if(button.clicked(), Command::BundledLayout(index));
            }
            if ui.available_width() > LAYOUT_LABEL_WIDTH {
                ui.weak("Layout");
            }
        });
    });
}

fn seat_buttons(ui: &mut Ui, cx: &mut PanelContext) {
    // A menu bar's own buttons have no frame, and would not look as if they could be pressed.
    ui.scope(|ui| {
        *ui.visuals_mut() = ui.ctx().global_style().visuals.clone();
        ui.spacing_mut().button_padding.x = 7.0;
        let Some((player, _)) = cx.state.seat() else {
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
        ui.label(format!("You play {player}"));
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
            ui.menu_button("Open recent", |ui| {
                menu_items(ui, cx, recent.iter().cloned().map(Command::Open))
            });
        });
    }
    ui.menu_button("Bundled maps", |ui| {
        menu_items(ui, cx, (0..bundled::MAPS.len()).map(Command::BundledMap))
    });
    bundled_presets_menu(ui, cx);
    menu_item(ui, cx, Command::AskForPath(FileAction::Import));
    ui.separator();
    menu_item(ui, cx, Command::Save);
    ui.menu_button("Save as", |ui| {
        let actions = [
            FileAction::SaveMap,
            FileAction::SavePreset,
            FileAction::SaveRecording,
            FileAction::SaveLayout,
        ];
        menu_items(ui, cx, actions.map(Command::AskForPath));
    });
    ui.menu_button("Export", |ui| {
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
    menu_item(ui, cx, Command::MakePlayable);
}

fn game_menu(ui: &mut Ui, cx: &mut PanelContext) {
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
    ui.menu_button("Take over", |ui| {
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
