//! What a sabotage does to the ship. Its countdown is part of the HUD.

use std::f64::consts::TAU;

use egui::{Color32, Mesh, Rect, Vec2, vec2};
use egui_material_icons::icons::ICON_WARNING;

use crate::geom::ring_edges;
use crate::paint::level_shapes::{LevelShapes, Patch};
use crate::paint::{Pen, Scene, color};
use crate::sim::SabotageKind;

pub fn tint(kind: SabotageKind) -> Color32 {
    match kind {
        SabotageKind::Reactor => color::ALERT,
        SabotageKind::Oxygen => color::hex(0x3D8BFF),
        SabotageKind::Lights => color::AVAILABLE,
        SabotageKind::Comms => color::MUTED,
    }
}

/// A meltdown shakes the view more as its time runs out.
pub fn shake(scene: &Scene) -> Vec2 {
    let game_state = scene.moment.game_state;
    let shakes =
        !scene.options.reduced_motion && !scene.options.plain && game_state.ended.is_none();
    let Some(sabotage) = &game_state.sabotage else {
        return Vec2::ZERO;
    };
    if !shakes || sabotage.kind != SabotageKind::Reactor {
        return Vec2::ZERO;
    }
    let age = scene.age(sabotage.since);
    let total = sabotage.deadline.since(sabotage.since);
    vec2(
        (age * 9.0 * TAU).sin() as f32,
        (age * 7.0 * TAU).sin() as f32,
    ) * (0.4 + 4.0 * age / total) as f32
}

/// The light of an alarm over the whole canvas. It goes under the figures, so that suits keep their colours.
pub fn draw_alarm_light(pen: &mut Pen, scene: &Scene) {
    let game_state = scene.moment.game_state;
    let Some(sabotage) = game_state
        .sabotage
        .as_ref()
        .filter(|_| game_state.ended.is_none())
    else {
        return;
    };
    let canvas = pen.view.rect.expand(6.0);
    if sabotage.kind.is_critical() {
        tint_edges(
            pen,
            canvas,
            color::fade(tint(sabotage.kind), 0.14 + 0.22 * scene.pulse(1.0)),
        );
    }
    if sabotage.kind == SabotageKind::Oxygen {
        pen.rect(canvas, 0.0, color::fade(tint(sabotage.kind), 0.05));
    }
}

/// Tints the edges of the canvas, fading toward its middle.
fn tint_edges(pen: &mut Pen, canvas: Rect, color: Color32) {
    let mut mesh = Mesh::default();
    let inner = canvas.shrink(canvas.size().min_elem() * 0.16);
    for (corner, share) in (0..4).zip([
        vec2(0.0, 0.0),
        vec2(1.0, 0.0),
        vec2(1.0, 1.0),
        vec2(0.0, 1.0),
    ]) {
        mesh.colored_vertex(canvas.lerp_inside(share), color);
        mesh.colored_vertex(inner.lerp_inside(share), Color32::TRANSPARENT);
        let own = corner * 2;
        let next = (corner + 1) % 4 * 2;
        mesh.indices
            .extend([own, own + 1, next, next, own + 1, next + 1]);
    }
    pen.mesh(mesh);
}

/// The rooms whose panels still need someone.
fn rooms<'a>(scene: &Scene, level_shapes: &'a LevelShapes) -> Vec<&'a Patch> {
    let level = scene.moment.level;
    let panels = scene
        .moment
        .game_state
        .sabotage
        .iter()
        .flat_map(|sabotage| &sabotage.panels);
    let mut rooms: Vec<_> = panels
        .filter_map(|&panel| level.area_at(level.play_area.console(panel)?.stand))
        .collect();
    rooms.dedup();
    rooms
        .iter()
        .map(|room| &level_shapes.floors[room.index()])
        .collect()
}

/// Tints the floors of sabotaged rooms. The tint goes under the fog, so that what is seen stands
/// out in those rooms too.
pub fn tint_floors(pen: &mut Pen, scene: &Scene, level_shapes: &LevelShapes) {
    let Some(sabotage) = &scene.moment.game_state.sabotage else {
        return;
    };
    for patch in rooms(scene, level_shapes) {
        pen.fill(
            &patch.triangles,
            color::fade(tint(sabotage.kind), 0.1 + 0.3 * scene.pulse(1.0)),
        );
    }
}

/// What shows through the fog.
pub fn draw_warnings(pen: &mut Pen, scene: &Scene, level_shapes: &LevelShapes) {
    let Some(sabotage) = &scene.moment.game_state.sabotage else {
        return;
    };
    let level = scene.moment.level;
    let tint = tint(sabotage.kind);
    let flash = scene.pulse(1.0);
    let panels = sabotage
        .panels
        .iter()
        .filter_map(|&panel| level.play_area.console(panel));
    for patch in rooms(scene, level_shapes) {
        for ring in &patch.rings {
            pen.outline(ring, (2.5, color::fade(tint, 0.45 + 0.55 * flash)));
        }
        if sabotage.kind != SabotageKind::Reactor {
            continue;
        }
        // A warning sign on each long wall.
        let walls = patch.rings.iter().flat_map(|ring| ring_edges(ring));
        for wall in walls.filter(|wall| wall.length() > 3.0) {
            let at = wall.middle() - wall.direction().perp() * 0.25;
            if !level.sight.contains(at) {
                pen.icon(
                    pen.at(at),
                    ICON_WARNING,
                    pen.points(1.0).max(11.0),
                    color::fade(color::WARNING, 0.6 + 0.4 * flash),
                );
            }
        }
    }
    for panel in panels {
        let spread = if scene.options.reduced_motion {
            0.5
        } else {
            (scene.age(sabotage.since) / 1.2).fract()
        };
        super::effects::sound_waves(
            pen,
            panel.at,
            spread,
            if sabotage.kind.is_critical() {
                4.0
            } else {
                1.8
            },
            color::lighten(tint, 0.3),
        );
    }
}
