//! The bar under the menus: playback, a slider through the game, the seed and the viewpoint.

use egui::{
    Align, Button, ComboBox, Label, Layout, Rect, RichText, Shape, Slider, SliderClamping, Ui, vec2,
};
use egui_material_icons::icons::*;

use crate::app::canvas::CameraMode;
use crate::app::command::{Command, GameCommand};
use crate::app::panel::{PanelContext, command_icon, play_button, speed_menu};
use crate::app::widgets::{NumberField, refuse, text_field};
use crate::game::History;
use crate::paint::{Viewpoint, color};
use crate::sim::{EventKind, PlayerSet, Tick};

/// Draws the playback bar.
pub fn show(ui: &mut Ui, cx: &mut PanelContext, camera: CameraMode) {
    let is_trace = cx.state.session.trace().is_some();
    command_icon(
        ui,
        cx,
        ICON_REPLAY,
        if is_trace {
            Command::Seek(Tick(0))
        } else {
            Command::Restart
        },
    );
    command_icon(ui, cx, ICON_SKIP_PREVIOUS, Command::Step(-1));
    play_button(ui, cx);
    command_icon(ui, cx, ICON_SKIP_NEXT, Command::Step(1));
    speed_menu(ui, cx);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let follow = ui
            .selectable_label(camera == CameraMode::Following, "Follow")
            .on_hover_text(format!(
                "Follow the selected player (F). The camera is now: {camera:?}"
            ));
        cx.send_if(follow.clicked(), Command::ToggleFollow);
        command_icon(ui, cx, ICON_FIT_SCREEN, Command::ResetView);
        viewpoint_menu(ui, cx);
        ui.separator();
        if !is_trace {
            command_icon(ui, cx, ICON_CASINO, Command::NextSeed);
            seed_field(ui, cx);
            ui.separator();
        }
        if cx.state.session.attached().is_some() {
            live_button(ui, cx);
        }
        if cx.state.session.time().jumped_from().is_some() {
            command_icon(ui, cx, ICON_KEYBOARD_RETURN, Command::JumpBack);
        }
        tick_slider(ui, cx);
    });
}

/// Shows that the cursor follows the attached game, or takes it back there.
fn live_button(ui: &mut Ui, cx: &mut PanelContext) {
    let command = Command::Game(GameCommand::GoLive);
    let is_following = !command.is_enabled(cx.state);
    let button = Button::selectable(is_following, if is_following { "Live" } else { "Go live" })
        .frame_when_inactive(true);
    let button = ui
        .add_sized([58.0, 20.0], button)
        .on_hover_text("Follow your game's newest frame (End)");
    cx.send_if(button.clicked(), command);
}

pub fn viewpoint_menu(ui: &mut Ui, cx: &mut PanelContext) {
    let state = cx.state;
    let current = state.options.viewpoint;
    let title = |viewpoint| Command::View(viewpoint).title(state);
    let menu = ComboBox::from_id_salt("viewpoint")
        .height(420.0)
        .selected_text(title(current))
        .show_ui(ui, |ui| {
            let players = PlayerSet::first(state.player_count())
                .iter()
                .map(Viewpoint::Player);
            for viewpoint in std::iter::once(Viewpoint::Spectator).chain(players) {
                let option = ui.selectable_label(viewpoint == current, title(viewpoint));
                cx.send_if(option.clicked(), Command::View(viewpoint));
            }
        });
    menu.response
        .accessible_name("Viewpoint")
        .on_hover_text("Whose eyes the canvas shows (E)");
}

/// The field for the game's seed. It holds text, since a dragged number cannot hold every 64-bit
/// seed.
fn seed_field(ui: &mut Ui, cx: &mut PanelContext) {
    if let Some(typed) = text_field(ui, "Game seed", &cx.state.session.seed().to_string(), 56.0) {
        match typed.parse() {
            Ok(seed) => cx.send(Command::Seed(seed)),
            Err(_) => refuse(
                ui.ctx(),
                format!(
                    "“{typed}” is no seed: write a whole number from 0 to {}",
                    u64::MAX
                ),
            ),
        }
    }
    ui.weak("Seed");
}

/// The slider through the game, with the time and a field for the tick.
pub fn tick_slider(ui: &mut Ui, cx: &mut PanelContext) {
    let Some(moment) = cx.state.moment() else {
        return;
    };
    let mut tick = moment.tick.0;
    let last = moment.history.last().0.max(1);
    let field = NumberField::new("Tick", &mut tick, 0..=u32::MAX);
    let field = ui
        .add_sized([54.0, 20.0], field)
        .on_hover_text("The tick on screen, at 60 to a second. Click to type one");
    ui.add_sized(
        [48.0, 20.0],
        Label::new(RichText::new(moment.tick.to_string()).strong()),
    );
    ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(20.0);
    let slider = Slider::new(&mut tick, 0..=last)
        .show_value(false)
        .smart_aim(false)
        .clamping(SliderClamping::Edits);
    let slider = ui.add(slider).accessible_name("Timeline");
    // Time stands still while a tick is typed.
    let is_typing = field.has_focus() && cx.state.session.time().is_playing();
    cx.send_if(
        is_typing || field.changed() || slider.changed(),
        Command::Seek(Tick(tick)),
    );

    if cx.state.options.viewpoint == Viewpoint::Spectator {
        // The slider's handle stops this far short of either end.
        let handle_radius = slider.rect.height() / 2.5;
        paint_event_marks(
            ui,
            slider.rect.shrink2(vec2(handle_radius, 0.0)),
            moment.history,
            last,
        );
    }
}

/// Marks the kills, meetings and edits along a rail that ends at the tick `last`.
fn paint_event_marks(ui: &Ui, rail: Rect, history: &History, last: u32) {
    for event in history.events() {
        let ink = match event.kind {
            EventKind::Kill { .. } => ui.visuals().error_fg_color,
            EventKind::Report { .. } | EventKind::Emergency { .. } => ui.visuals().text_color(),
            EventKind::Edit { .. } => color::WARNING,
            _ => continue,
        };
        let x = rail.left() + rail.width() * event.tick.0 as f32 / last as f32;
        ui.painter()
            .add(Shape::vline(x, rail.y_range().shrink(3.0), (2.0, ink)));
    }
}
