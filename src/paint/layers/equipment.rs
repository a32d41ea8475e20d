//! Consoles and the button.

use egui::{Rect, Shape, Vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;

use crate::geom::Point;
use crate::map::{ConsoleKind, Level};
use crate::paint::{Pen, color};

fn icon(kind: ConsoleKind) -> Option<MaterialIcon> {
    match kind {
        ConsoleKind::Task => None,
        ConsoleKind::Reactor => Some(ICON_FRONT_HAND),
        ConsoleKind::Oxygen => Some(ICON_DIALPAD),
        ConsoleKind::Lights => Some(ICON_LIGHTBULB),
        ConsoleKind::Comms => Some(ICON_CELL_TOWER),
        ConsoleKind::Security => Some(ICON_VIDEOCAM),
        ConsoleKind::Admin => Some(ICON_MAP),
    }
}

/// The screens are crossed out while communications are `jammed`.
pub fn draw(pen: &mut Pen, level: &Level, jammed: bool) {
    for console in &level.map.consoles {
        if !pen.is_near(console.at, 1.0) {
            continue;
        }
        let at = pen.at(console.at);
        let unit = pen.points(1.0);
        let Some(icon) = icon(console.kind) else {
            draw_task_console(pen, at, unit);
            continue;
        };
        let off = jammed && matches!(console.kind, ConsoleKind::Security | ConsoleKind::Admin);
        let rect = Rect::from_center_size(at, Vec2::splat(0.8 * unit));
        pen.rect(
            rect,
            unit * 0.14,
            color::hex(if off { 0x5A5A5A } else { 0x23272E }),
        );
        pen.icon(
            at,
            icon,
            0.66 * unit,
            color::hex(if off { 0x9A9A9A } else { 0x8FE3C8 }),
        );
        if off {
            pen.add(Shape::line_segment(
                [rect.left_bottom(), rect.right_top()],
                (2.0, color::ALERT),
            ));
        }
    }
    if let Some(at) = level.map.button {
        pen.rect(
            Rect::from_center_size(pen.at(at), Vec2::splat(pen.points(1.0))),
            pen.points(0.12),
            color::hex(0xD8C23A),
        );
        pen.disc(at, 0.4, color::hex(0x2A2A2A));
        pen.disc(at, 0.32, color::hex(0xE02020));
        pen.disc(at - Point::new(0.08, 0.1), 0.1, color::white(0.45));
    }
}

/// A screen over a keyboard. `unit` is in points.
fn draw_task_console(pen: &mut Pen, at: egui::Pos2, unit: f32) {
    let part = |left: f32, top: f32, right: f32, bottom: f32| {
        Rect::from_min_max(
            at + egui::vec2(left, top) * unit,
            at + egui::vec2(right, bottom) * unit,
        )
    };
    pen.rect(
        part(-0.46, -0.36, 0.46, 0.38),
        unit * 0.08,
        color::hex(0x23272E),
    );
    pen.rect(part(-0.37, -0.28, 0.37, 0.12), 0.0, color::hex(0x4FB8C4));
    pen.rect(part(-0.3, 0.2, 0.3, 0.3), 0.0, color::hex(0xA9B2BC));
    if unit > 24.0 {
        pen.rect(part(-0.29, -0.2, 0.2, -0.14), 0.0, color::hex(0xDDFBFF));
        pen.rect(part(-0.29, -0.06, 0.02, 0.0), 0.0, color::hex(0xDDFBFF));
    }
}
