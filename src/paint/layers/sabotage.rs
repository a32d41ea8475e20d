//! What a sabotage does to the ship. Its countdown is part of the HUD.

use std::f64::consts::TAU;

use egui::{Color32, Vec2, vec2};
use egui_material_icons::icons::ICON_WARNING;

use crate::geom::ring_edges;
use crate::paint::level_shapes::LevelShapes;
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
    let shakes = !scene.options.reduced_motion && !scene.options.plain && game_state.ended.is_none();
    let Some(sabotage) = &game_state.sabotage else { return Vec2::ZERO };
    if !shakes || sabotage.kind != SabotageKind::Reactor {
        return Vec2::ZERO;
    }
    let age = scene.age(sabotage.since);
    let total = sabotage.deadline.since(sabotage.since);
    vec2((age * 9.0 * TAU).sin() as f32, (age * 7.0 * TAU).sin() as f32) * (0.4 + 4.0 * age / total) as f32
}

pub fn draw_rooms(pen: &mut Pen, scene: &Scene, level_shapes: &LevelShapes) {
    let Some(sabotage) = &scene.moment.game_state.sabotage else { return };
    let level = scene.moment.level;
    let tint = tint(sabotage.kind);
    let flash = scene.pulse(1.0);
    let panels = sabotage.panels.iter().filter_map(|&panel| level.play_area.console(panel));
    let mut rooms: Vec<_> = panels.clone().filter_map(|panel| level.area_at(panel.stand)).collect();
    rooms.dedup();
    for patch in rooms.iter().map(|room| &level_shapes.floors[room.index()]) {
        pen.fill(&patch.triangles, color::fade(tint, 0.1 + 0.3 * flash));
        if sabotage.kind != SabotageKind::Reactor {
            continue;
        }
        // A warning sign on each long wall.
        let walls = patch.rings.iter().flat_map(|ring| ring_edges(ring));
        for wall in walls.filter(|wall| wall.length() > 3.0) {
            let at = wall.middle() - (wall.b - wall.a).unit().perp() * 0.25;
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
        let spread =
            if scene.options.reduced_motion { 0.5 } else { (scene.age(sabotage.since) / 1.2).fract() };
        super::effects::sound_waves(
            pen,
            panel.at,
            spread,
            if sabotage.kind.is_critical() { 4.0 } else { 1.8 },
            color::lighten(tint, 0.3),
        );
    }
}
