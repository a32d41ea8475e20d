//! The menu bar and the playback bar.

use egui::{Align, ComboBox, DragValue, Layout, MenuBar, Panel, RichText, Shape, Slider, SliderClamping, Ui};
use egui_material_icons::icons::*;
use strum::VariantArray;

use super::canvas::Mode;
use super::clipboard::Clip;
use super::command::{Command, SPEEDS, Switch};
use super::documents::Errand;
use super::state::Cx;
use super::undo::Direction;
use super::widgets::{command_icon, menu_item, text_field};
use crate::files::{Tab, bundled};
use crate::paint::{Heat, Overlay, Viewpoint, color};
use crate::sim::{EventKind, PlayerSet, Tick};

/// All that writes the game to a file.
pub const EXPORTS: [Command; 4] = [
    Command::Ask(Errand::SaveRecording),
    Command::Film,
    Command::Ask(Errand::ExportEvents),
    Command::Ask(Errand::ExportSuspicion),
];

pub fn show(ui: &mut Ui, cx: &mut Cx, camera: Mode) {
    Panel::top("bars").show(ui, |ui| {
        MenuBar::new().ui(ui, |ui| {
            menus(ui, cx);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                command_icon(ui, cx, ICON_HELP, Command::Help);
                command_icon(ui, cx, ICON_SEARCH, Command::Palette);
                ui.separator();
                for (index, layout) in bundled::LAYOUTS.iter().enumerate().rev() {
                    let button = ui
                        .button(layout.title)
                        .on_hover_text(format!("Switch to the {} layout", layout.title));
                    cx.send_if(button.clicked(), Command::BundledLayout(index));
                }
                ui.weak("Layout");
            });
        });
        ui.horizontal(|ui| playback(ui, cx, camera));
        ui.add_space(1.0);
    });
}

fn items(ui: &mut Ui, cx: &mut Cx, commands: impl IntoIterator<Item = Command>) {
    commands.into_iter().for_each(|command| menu_item(ui, cx, command));
}

fn menus(ui: &mut Ui, cx: &mut Cx) {
    use Command::*;
    ui.menu_button("File", |ui| {
        items(ui, cx, [NewMap, Ask(Errand::Open)]);
        let recent = &cx.state.settings.recent;
        ui.add_enabled_ui(!recent.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| items(ui, cx, recent.iter().cloned().map(Open)))
        });
        ui.menu_button("Bundled maps", |ui| items(ui, cx, (0..bundled::MAPS.len()).map(BundledMap)));
        items(ui, cx, [Ask(Errand::Import), SaveMap, Ask(Errand::SaveMap), Ask(Errand::ExportMap)]);
        ui.separator();
        preset_items(ui, cx);
        ui.separator();
        items(ui, cx, EXPORTS);
        ui.separator();
        items(ui, cx, [Settings, Quit]);
    });
    ui.menu_button("Edit", |ui| {
        items(ui, cx, [Retrace(Direction::Undo, None), Retrace(Direction::Redo, None), ResetParams]);
        ui.separator();
        items(ui, cx, Clip::LISTED.map(Clipboard));
    });
    ui.menu_button("Game", |ui| {
        items(
            ui,
            cx,
            [PlayPause, Step(1), Step(-1), Step(300), Step(-300), Seek(Tick(0)), Seek(Tick::NEVER), Return],
        );
        ui.separator();
        items(ui, cx, [Faster, Slower, Restart, NextSeed]);
        ui.separator();
        items(ui, cx, super::travel::Travel::LISTED.map(|(travel, _)| Travel(travel)));
    });
    ui.menu_button("View", |ui| {
        items(ui, cx, [ResetView, Follow, SwitchViewpoint, ZoomIn, ZoomOut, Deselect]);
        ui.separator();
        items(ui, cx, Switch::ALL[..7].iter().copied().map(Toggle));
    });
    ui.menu_button("Overlays", |ui| {
        menu_item(ui, cx, DebugOverlay);
        ui.separator();
        items(ui, cx, self::Overlay::VARIANTS.iter().copied().map(Overlay));
        ui.separator();
        ui.weak("Heat map");
        items(ui, cx, self::Heat::VARIANTS.iter().copied().map(Heat));
    });
    ui.menu_button("Window", |ui| {
        items(ui, cx, Tab::ALL.map(Show));
        ui.separator();
        items(ui, cx, [Ask(Errand::SaveLayout), Ask(Errand::Open), ResetLayout]);
    });
    ui.menu_button("Help", |ui| items(ui, cx, [Help, Palette, Toggle(Switch::Tips)]));
}

pub fn preset_items(ui: &mut Ui, cx: &mut Cx) {
    ui.menu_button("Bundled presets", |ui| {
        items(ui, cx, (0..bundled::PRESETS.len()).map(Command::BundledPreset))
    });
    items(
        ui,
        cx,
        [Command::SavePreset, Command::Ask(Errand::SavePreset), Command::Ask(Errand::ExportPreset)],
    );
}

pub fn play_button(ui: &mut Ui, cx: &mut Cx) {
    command_icon(
        ui,
        cx,
        if cx.state.session.is_playing() { ICON_PAUSE } else { ICON_PLAY_ARROW },
        Command::PlayPause,
    );
}

pub fn speed_menu(ui: &mut Ui, cx: &mut Cx) {
    let current = cx.state.session.speed;
    let menu =
        ComboBox::from_id_salt("speed").width(58.0).selected_text(format!("{current}×")).show_ui(ui, |ui| {
            SPEEDS.into_iter().for_each(|speed| {
                cx.send_if(
                    ui.selectable_label(speed == current, format!("{speed}×")).clicked(),
                    Command::Speed(speed),
                )
            });
        });
    menu.response.accessible_name("Speed").on_hover_text("Speed of play; below 1× is slow motion");
}

fn playback(ui: &mut Ui, cx: &mut Cx, camera: Mode) {
    let state = cx.state;
    command_icon(ui, cx, ICON_REPLAY, Command::Restart);
    command_icon(ui, cx, ICON_SKIP_PREVIOUS, Command::Step(-1));
    play_button(ui, cx);
    command_icon(ui, cx, ICON_SKIP_NEXT, Command::Step(1));
    speed_menu(ui, cx);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let following = ui.selectable_label(camera == Mode::Following, "Follow");
        cx.send_if(
            following
                .on_hover_text(format!("Follow the selected player (F). The camera is now: {camera:?}"))
                .clicked(),
            Command::Follow,
        );
        command_icon(ui, cx, ICON_FIT_SCREEN, Command::ResetView);
        let (current, players) =
            (state.options.viewpoint, PlayerSet::first(state.session.params().game.players as usize));
        let menu = ComboBox::from_id_salt("viewpoint")
            .height(420.0)
            .selected_text(Command::View(current).title(state))
            .show_ui(ui, |ui| {
                for view in [Viewpoint::Spectator].into_iter().chain(players.iter().map(Viewpoint::Player)) {
                    cx.send_if(
                        ui.selectable_label(view == current, Command::View(view).title(state)).clicked(),
                        Command::View(view),
                    );
                }
            });
        menu.response.accessible_name("Viewpoint").on_hover_text("Whose eyes the canvas shows (E)");
        ui.separator();
        command_icon(ui, cx, ICON_CASINO, Command::NextSeed);
        seed(ui, cx);
        ui.separator();
        if state.session.came_from.is_some() {
            command_icon(ui, cx, ICON_KEYBOARD_RETURN, Command::Return);
        }
        timeline(ui, cx);
    });
}

/// A text field, since a dragged number cannot hold every 64-bit seed.
fn seed(ui: &mut Ui, cx: &mut Cx) {
    let seed = cx.state.session.seed();
    let typed = text_field(ui, "Game seed", &seed.to_string(), 56.0);
    cx.commands.extend(typed.and_then(|typed| typed.parse().ok()).map(Command::Seed));
    ui.weak("Seed");
}

fn timeline(ui: &mut Ui, cx: &mut Cx) {
    let Some(moment) = cx.state.moment() else { return };
    let (mut tick, last) = (moment.tick.0, moment.history.last().0.max(1));
    let field = DragValue::new(&mut tick).range(0..=u32::MAX).update_while_editing(false);
    let typed = ui
        .add_sized([54.0, 20.0], field)
        .accessible_name("Tick")
        .on_hover_text("The tick on screen, at 60 to a second. Click to type one");
    ui.add_sized([48.0, 20.0], egui::Label::new(RichText::new(moment.tick.to_string()).strong()));
    ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(20.0);
    let slider = ui
        .add(
            Slider::new(&mut tick, 0..=last)
                .show_value(false)
                .smart_aim(false)
                .clamping(SliderClamping::Edits),
        )
        .accessible_name("Timeline");
    // Time stands still while a tick is typed.
    let is_typing = typed.has_focus() && cx.state.session.is_playing();
    cx.send_if(is_typing || typed.changed() || slider.changed(), Command::Seek(Tick(tick)));

    let rail = slider.rect.shrink2(egui::vec2(slider.rect.height() / 2.5, 0.0));
    for event in moment.history.events().iter().filter(|_| cx.state.options.viewpoint == Viewpoint::Spectator)
    {
        let ink = match event.kind {
            EventKind::Kill { .. } => ui.visuals().error_fg_color,
            EventKind::Report { .. } | EventKind::Emergency { .. } => ui.visuals().text_color(),
            EventKind::Edit { .. } => color::WARNING,
            _ => continue,
        };
        let x = rail.left() + rail.width() * event.tick.0 as f32 / last as f32;
        ui.painter().add(Shape::vline(x, rail.y_range().shrink(3.0), (2.0, ink)));
    }
}
