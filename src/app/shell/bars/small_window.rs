//! The few controls of a window that is too small for the panels, such as a phone's.

use egui::{Align, Layout, Ui, Vec2, vec2};
use egui_material_icons::icons::{ICON_CASINO, ICON_FIT_SCREEN, ICON_SEARCH};

use super::playback_bar;
use crate::app::command::Command;
use crate::app::panel::{PanelContext, command_icon, play_button, speed_menu};
use crate::app::widgets::hint;

/// The smallest window with menus and panels, in points.
const MIN_SIZE: Vec2 = vec2(720.0, 400.0);

pub fn is_too_small(ui: &Ui) -> bool {
    let size = ui.ctx().content_rect().size();
    size.x < MIN_SIZE.x || size.y < MIN_SIZE.y
}

pub fn show_bars(ui: &mut Ui, cx: &mut PanelContext) {
    egui::Panel::top("small bar").show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 30.0;
        ui.horizontal(|ui| {
            play_button(ui, cx);
            speed_menu(ui, cx);
            playback_bar::viewpoint_menu(ui, cx);
            command_icon(ui, cx, ICON_FIT_SCREEN, Command::ResetView);
            command_icon(ui, cx, ICON_CASINO, Command::NextSeed);
            command_icon(ui, cx, ICON_SEARCH, Command::Palette);
        });
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                playback_bar::tick_slider(ui, cx)
            })
        });
    });
    egui::Panel::bottom("small note").show(ui, |ui| {
        hint(
            ui,
            &format!(
                "The menus and panels need a window of {} × {}.",
                MIN_SIZE.x, MIN_SIZE.y
            ),
        );
    });
}
