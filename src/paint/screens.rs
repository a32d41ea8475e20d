//! The ship's own screens: the camera feeds, the admin table and the impostors' map.

use egui::{Align2, Color32, Context, Rect, Shape, pos2, vec2};

use super::interference;
use super::layers::cameras::coverage;
use super::sprites::crewmate::{BODY_SIZE, CrewmateSprite};
use super::{Pen, Renderer, Scene, View, color, theme};
use crate::geom::Bounds;
use crate::map::AreaId;
use crate::sim::{PlayerId, SabotageKind, WorkKind, camera_sees};

/// Why a screen shows nothing to this viewer, if it does not.
fn blackout(scene: &Scene, screen: WorkKind) -> Option<&'static str> {
    let is_away = |viewer| scene.moment.status(viewer).activity.work() != Some(screen);
    if scene.moment.game_state.is_sabotaged(SabotageKind::Comms) {
        Some("NO SIGNAL")
    } else if scene.knowledge().living_viewer().is_some_and(is_away) {
        Some("NOT AT THE DESK")
    } else {
        None
    }
}

impl Renderer {
    /// What one camera sees, in black and white.
    pub fn paint_feed(
        &mut self,
        ctx: &Context,
        scene: &Scene,
        camera: usize,
        rect: Rect,
    ) -> Vec<Shape> {
        let moment = &scene.moment;
        let level = scene.moment.level;
        let level_shapes = self.level_shapes(level, scene.looks);
        let widest = coverage(level, camera, &Default::default());
        let view = View::fit(
            rect.shrink(4.0),
            Bounds::of(
                widest
                    .iter()
                    .flatten()
                    .copied()
                    .chain([level.map.cameras[camera].at]),
            )
            .grown(0.8),
        );
        let mut pen = Pen::new(ctx, view, &mut self.textures);
        let blackout = blackout(scene, WorkKind::Cameras);
        pen.rect(rect, 0.0, Color32::from_gray(12));
        if blackout.is_none() {
            let closed = &moment.game_state.closed;
            pen.fill(&level_shapes.deck.triangles, Color32::from_gray(44));
            pen.fill(&coverage(level, camera, closed), Color32::from_gray(165));
            for patch in level_shapes
                .fittings
                .iter()
                .map(|fitting| &fitting.patch)
                .chain([&level_shapes.structure])
            {
                pen.fill(&patch.triangles, Color32::from_gray(24));
            }
            let size = pen.points(scene.looks.ghost.size);
            for body in moment
                .game_state
                .bodies
                .iter()
                .filter(|body| camera_sees(level, camera, body.at, closed))
            {
                CrewmateSprite {
                    tilt: 1.57,
                    ..CrewmateSprite::new(pen.at(body.at), size * BODY_SIZE, Color32::BLACK)
                }
                .draw_silhouette(&mut pen);
            }
            for player in moment.game_state.living().iter() {
                let is_hidden = moment.is_hidden(player);
                if !is_hidden && camera_sees(level, camera, moment.place(player), closed) {
                    let facing = vec2(moment.status(player).facing.x as f32, 0.0);
                    CrewmateSprite {
                        facing,
                        ..CrewmateSprite::new(pen.at(scene.place(player)), size, Color32::BLACK)
                    }
                    .draw_silhouette(&mut pen);
                }
            }
        }
        interference::draw(
            &mut pen,
            scene,
            rect,
            if blackout.is_some() { 0.55 } else { 0.16 },
        );
        let font = theme::bold(10.0);
        let inner = rect.shrink(6.0);
        let name = format!(
            "CAM {}  {}",
            camera + 1,
            level.map.cameras[camera].id.to_uppercase()
        );
        pen.text(
            inner.min,
            Align2::LEFT_TOP,
            name,
            font.clone(),
            Color32::WHITE,
        );
        pen.text(
            inner.max,
            Align2::RIGHT_BOTTOM,
            moment.tick.to_string(),
            font,
            Color32::WHITE,
        );
        if let Some(reason) = blackout {
            pen.tag(rect.center(), reason, theme::bold(12.0), Color32::WHITE);
        } else {
            let recording_light = pos2(inner.left() + 4.0, inner.bottom() - 6.0);
            pen.add(Shape::circle_filled(
                recording_light,
                3.5,
                color::white(scene.pulse(2.0)),
            ));
        }
        pen.finish()
    }

    /// The plan of the ship from which an impostor sabotages, with its own place marked.
    pub fn paint_sabotage_map(
        &mut self,
        ctx: &Context,
        scene: &Scene,
        view: View,
        player: PlayerId,
    ) -> Vec<Shape> {
        let level = scene.moment.level;
        let level_shapes = self.level_shapes(level, scene.looks);
        let mut pen = Pen::new(ctx, view, &mut self.textures);
        let tint = color::hex(0xFF6B6B);
        pen.fill(&level_shapes.deck.triangles, color::fade(tint, 0.16));
        for (patch, _) in level_shapes
            .floors
            .iter()
            .zip(&level.floors)
            .filter(|(_, floor)| floor.is_room)
        {
            pen.fill(&patch.triangles, color::fade(tint, 0.14));
            for ring in patch.rings.iter() {
                pen.outline(ring, (1.0, tint));
            }
        }
        CrewmateSprite::new(pen.at(scene.place(player)), 11.0, scene.suit(player)).draw(&mut pen);
        pen.finish()
    }

    /// Heads in each room, without names.
    pub fn paint_admin_table(&mut self, ctx: &Context, scene: &Scene, rect: Rect) -> Vec<Shape> {
        let moment = &scene.moment;
        let level = scene.moment.level;
        let level_shapes = self.level_shapes(level, scene.looks);
        let blackout = blackout(scene, WorkKind::Admin);
        let mut pen = Pen::new(
            ctx,
            View::fit(rect.shrink(10.0), level.bounds),
            &mut self.textures,
        );
        let tint = if blackout.is_some() {
            color::MUTED
        } else {
            color::hex(0x3DDC84)
        };
        let counts = if blackout.is_some() {
            Vec::new()
        } else {
            moment
                .game_state
                .head_count(level, |player| moment.place(player))
        };
        pen.rect(rect, 4.0, color::hex(0x0A1510));
        pen.fill(&level_shapes.deck.triangles, color::fade(tint, 0.14));
        for (id, (patch, floor)) in AreaId::each(level_shapes.floors.iter().zip(&level.floors)) {
            if !floor.is_room {
                continue;
            }
            let heads = counts
                .iter()
                .find(|(room, _)| *room == id)
                .map_or(0, |(_, heads)| *heads);
            pen.fill(
                &patch.triangles,
                color::fade(tint, if heads > 0 { 0.36 } else { 0.12 }),
            );
            for ring in patch.rings.iter() {
                pen.outline(ring, (1.0, tint));
            }
            let middle = pen.at(floor.bounds.center());
            let name_width = pen
                .layout(&floor.name, theme::regular(9.0), f32::INFINITY)
                .size()
                .x;
            if name_width < pen.points(floor.bounds.size().x + 3.0) {
                pen.text(
                    middle - vec2(0.0, 5.0),
                    Align2::CENTER_BOTTOM,
                    &floor.name,
                    theme::regular(9.0),
                    color::white(0.85),
                );
            }
            if heads > 0 {
                CrewmateSprite::new(middle + vec2(-6.0, 4.0), 9.0, color::hex(0xF2D649))
                    .draw(&mut pen);
                pen.text(
                    middle + vec2(2.0, 4.0),
                    Align2::LEFT_CENTER,
                    heads.to_string(),
                    theme::bold(13.0),
                    Color32::WHITE,
                );
            }
        }
        interference::draw(
            &mut pen,
            scene,
            rect,
            if blackout.is_some() { 0.35 } else { 0.02 },
        );
        if let Some(reason) = blackout {
            pen.tag(rect.center(), reason, theme::bold(12.0), Color32::WHITE);
        }
        pen.finish()
    }
}
