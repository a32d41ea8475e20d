//! A sliding switch that is green when on.

use egui::{Color32, Rect, Response, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use crate::paint::{color, theme};

const TRACK_WIDTH: f32 = 28.0;
const TRACK_RADIUS: f32 = 7.5;
const KNOB_RADIUS: f32 = 5.5;
const LABEL_LEFT: f32 = 34.0;

const ON: Color32 = color::hex(0x2DB84D);
const OFF_IN_DARK_THEME: Color32 = color::hex(0x5A5A60);
const OFF_IN_LIGHT_THEME: Color32 = color::hex(0xB9BEC6);

/// A switch that shows `is_on` but does not change it. The caller acts on a click.
pub fn switch(ui: &mut Ui, is_on: bool, label: &str) -> Response {
    let painter = ui.painter().clone();
    let galley = painter.layout_no_wrap(
        label.to_owned(),
        theme::regular(12.0),
        ui.visuals().text_color(),
    );
    let (rect, response) =
        ui.allocate_exact_size(vec2(LABEL_LEFT + galley.size().x, 18.0), Sense::click());
    response
        .widget_info(|| WidgetInfo::selected(egui::Role::CheckBox, ui.is_enabled(), is_on, label));

    let how_on = ui.ctx().animate_bool_responsive(response.id, is_on);
    let off = if ui.visuals().dark_mode {
        OFF_IN_DARK_THEME
    } else {
        OFF_IN_LIGHT_THEME
    };
    let outline = ui.style().interact(&response).bg_stroke;
    let track_size = vec2(TRACK_WIDTH, 2.0 * TRACK_RADIUS);
    let track = Rect::from_min_size(rect.left_center() - vec2(0.0, TRACK_RADIUS), track_size);
    let knob_x = TRACK_RADIUS + (TRACK_WIDTH - 2.0 * TRACK_RADIUS) * how_on;
    painter.rect(
        track,
        TRACK_RADIUS,
        off.lerp_to_gamma(ON, how_on),
        outline,
        StrokeKind::Outside,
    );
    painter.circle_filled(
        track.left_center() + vec2(knob_x, 0.0),
        KNOB_RADIUS,
        Color32::WHITE,
    );
    painter.galley(
        rect.left_center() + vec2(LABEL_LEFT, -galley.size().y / 2.0),
        galley,
        Color32::WHITE,
    );
    response
}

/// A switch that changes `is_on` when clicked.
pub fn toggle(ui: &mut Ui, is_on: &mut bool, label: &str) -> Response {
    let response = switch(ui, *is_on, label);
    if response.clicked() {
        *is_on = !*is_on;
    }
    response
}
