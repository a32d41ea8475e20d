//! Controls that send a command.

use egui::{Button, ComboBox, RichText, Slider, Ui};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::{ICON_PAUSE, ICON_PLAY_ARROW, ICON_VOLUME_OFF, ICON_VOLUME_UP};

use super::context::PanelContext;
use crate::app::command::Command;
use crate::app::session::SPEEDS;
use crate::app::widgets::{icon_button, menu_button, switch};
use crate::files::bundled;
use crate::paint::theme;

/// `title`, followed by the command's keys if it has any.
fn with_shortcut(ui: &Ui, command: &Command, title: &str) -> String {
    match command.shortcut_text(ui.ctx()) {
        Some(keys) => format!("{title} ({keys})"),
        None => title.to_owned(),
    }
}

/// An icon button that sends `command`. Its tooltip has the title and the shortcut.
pub fn command_icon(ui: &mut Ui, cx: &mut PanelContext, icon: MaterialIcon, command: Command) {
    let title = command.title(cx.state);
    let button = ui
        .add_enabled_ui(command.is_enabled(cx.state), |ui| {
            icon_button(ui, icon, &title)
        })
        .inner;
    let button = button.on_hover_ui(|ui| {
        ui.label(with_shortcut(ui, &command, &title));
    });
    cx.send_if(button.clicked(), command);
}

/// A button with the command's title that sends it. `help` is its tooltip.
pub fn command_button(ui: &mut Ui, cx: &mut PanelContext, command: Command, help: &str) {
    let button = ui.add_enabled(
        command.is_enabled(cx.state),
        Button::new(command.title(cx.state)),
    );
    cx.send_if(button.on_hover_text(help).clicked(), command);
}

/// A switch for a command that turns something on and off. `help` is its tooltip.
pub fn command_switch(ui: &mut Ui, cx: &mut PanelContext, command: Command, help: &str) {
    let is_on = command.is_on(cx.state) == Some(true);
    let response = switch(ui, is_on, &command.title(cx.state)).on_hover_text(help);
    cx.send_if(response.clicked(), command);
}

/// A menu entry that sends `command`: a checkbox if that turns something on and off, or else a
/// button.
pub fn menu_item(ui: &mut Ui, cx: &mut PanelContext, command: Command) {
    let title = command.title(cx.state);
    let response = match command.is_on(cx.state) {
        Some(mut is_on) => ui.checkbox(&mut is_on, with_shortcut(ui, &command, &title)),
        None => {
            let button = Button::new(&title)
                .shortcut_text(command.shortcut_text(ui.ctx()).unwrap_or_default());
            ui.add_enabled(command.is_enabled(cx.state), button)
                .accessible_name(&title)
        }
    };
    cx.send_if(response.clicked(), command);
}

pub fn menu_items(ui: &mut Ui, cx: &mut PanelContext, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        menu_item(ui, cx, command);
    }
}

/// The submenu that loads a bundled preset.
pub fn bundled_presets_menu(ui: &mut Ui, cx: &mut PanelContext) {
    menu_button(ui, "Bundled presets", |ui| {
        menu_items(
            ui,
            cx,
            (0..bundled::PRESETS.len()).map(Command::BundledPreset),
        );
    });
}

/// The button that plays or pauses.
pub fn play_button(ui: &mut Ui, cx: &mut PanelContext) {
    let icon = if cx.state.session.time().is_playing() {
        ICON_PAUSE
    } else {
        ICON_PLAY_ARROW
    };
    command_icon(ui, cx, icon, Command::PlayPause);
}

/// The drop-down list of playback speeds.
pub fn speed_menu(ui: &mut Ui, cx: &mut PanelContext) {
    let current = cx.state.session.time().speed();
    let menu = ComboBox::from_id_salt("speed")
        .width(58.0)
        .selected_text(format!("{current}×"));
    let menu = menu.show_ui(ui, |ui| {
        for speed in SPEEDS {
            let option = ui.selectable_label(speed == current, format!("{speed}×"));
            cx.send_if(option.clicked(), Command::Speed(speed));
        }
    });
    menu.response
        .accessible_name("Speed")
        .on_hover_text("Speed of play; below 1× is slow motion");
}

/// The volume slider. Its tooltip says why there is no sound, if there is none.
pub fn volume_slider(ui: &mut Ui, cx: &mut PanelContext) {
    let mut volume = cx.state.settings.volume;
    let why_silent = cx.state.why_silent.as_ref();
    let icon = if why_silent.is_some() || volume == 0.0 {
        ICON_VOLUME_OFF
    } else {
        ICON_VOLUME_UP
    };
    let help = why_silent.map_or("Volume".to_owned(), |reason| format!("Silent: {reason}"));
    ui.label(RichText::new(icon.codepoint).font(theme::icons(16.0)))
        .on_hover_text(&help);
    ui.spacing_mut().slider_width = ui.available_width() - 8.0;
    let slider = Slider::new(&mut volume, 0.0..=1.0).show_value(false);
    let slider = ui.add(slider).accessible_name("Volume").on_hover_text(help);
    cx.send_if(slider.changed(), Command::Volume(volume));
}
