//! The control panel in the canvas's corner.

use egui::{Align, Align2, Layout, Rect, Sense, Ui, UiBuilder, vec2};
use egui_material_icons::icons::*;

use crate::app::command::{Command, Switch};
use crate::app::panel::{
    PanelContext, command_icon, command_switch, play_button, speed_menu, volume_slider,
};
use crate::app::widgets::icon_button;
use crate::paint::Overlay;
use crate::paint::hud::CONTROLS_SIZE;

/// The panel of view options that lies over the canvas.
#[derive(Default)]
pub struct ControlPanel {
    /// Whether the user has opened it, in a canvas so narrow that it folds to a button.
    is_unfolded: bool,
}

impl ControlPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, rect: Rect) {
        if rect.width() >= CONTROLS_SIZE.x {
            show_controls(ui, cx, rect);
            return;
        }
        let icon = if self.is_unfolded {
            ICON_CLOSE
        } else {
            ICON_TUNE
        };
        let corner = &mut ui.new_child(UiBuilder::new().id_salt("folded controls").max_rect(rect));
        if icon_button(corner, icon, "Controls")
            .on_hover_text("Playback, overlays and volume")
            .clicked()
        {
            self.is_unfolded = !self.is_unfolded;
        }
        if self.is_unfolded {
            show_controls(
                ui,
                cx,
                Align2::LEFT_BOTTOM.anchor_size(rect.left_top() - vec2(0.0, 4.0), CONTROLS_SIZE),
            );
        }
    }
}

fn show_controls(ui: &mut Ui, cx: &mut PanelContext, rect: Rect) {
    // Keeps clicks between the controls from reaching the map.
    ui.interact(
        rect,
        ui.make_persistent_id("control panel"),
        Sense::CLICK | Sense::DRAG,
    );
    ui.painter().rect(
        rect,
        8.0,
        ui.visuals().panel_fill,
        ui.visuals().window_stroke,
        egui::StrokeKind::Inside,
    );
    let ui = &mut ui.new_child(
        UiBuilder::new()
            .id_salt("controls")
            .max_rect(rect.shrink(10.0)),
    );
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.horizontal(|ui| {
        play_button(ui, cx);
        speed_menu(ui, cx);
        command_icon(ui, cx, ICON_REPLAY, Command::Restart);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_icon(ui, cx, ICON_SETTINGS, Command::Settings);
            let icon = if cx.state.settings.light {
                ICON_DARK_MODE
            } else {
                ICON_LIGHT_MODE
            };
            command_icon(ui, cx, icon, Command::Toggle(Switch::LightTheme));
        });
    });
    ui.columns_const(|[left, right]| {
        command_switch(
            left,
            cx,
            Command::Overlay(Overlay::Vision),
            "Outline what each player sees",
        );
        command_switch(
            left,
            cx,
            Command::Overlay(Overlay::Paths),
            "Show the route that each player has planned",
        );
        command_switch(
            left,
            cx,
            Command::Overlay(Overlay::Suspicion),
            "How much the selected player, or else the crew, suspects each player",
        );
        command_switch(
            right,
            cx,
            Command::Overlay(Overlay::Reasoning),
            "Show each player's goal, and why it won",
        );
        command_switch(
            right,
            cx,
            Command::Toggle(Switch::Roles),
            "Mark the impostors in red",
        );
        command_switch(
            right,
            cx,
            Command::Toggle(Switch::Fog),
            "Dim what no living player sees, and show who sees whom",
        );
    });
    ui.horizontal(|ui| volume_slider(ui, cx));
}
