//! The security cameras, and the floor that they cover.

use egui::{Color32, Shape, Vec2};

use crate::geom::{DoorSet, Point, ring_edges};
use crate::map::Level;
use crate::paint::{Pen, Scene, color};
use crate::sim::{SabotageKind, WorkKind};

/// Draws the cameras as they are with no game running.
pub fn draw_idle(pen: &mut Pen, level: &Level) {
    for index in 0..level.map.cameras.len() {
        draw_camera(pen, level, index, &DoorSet::NONE, 0.12, 0.0);
    }
}

pub fn draw(pen: &mut Pen, scene: &Scene) {
    let moment = &scene.moment;
    let level = moment.level;
    let jammed = moment.game_state.is_sabotaged(SabotageKind::Comms);
    let watched = moment
        .game_state
        .living()
        .iter()
        .any(|player| moment.status(player).activity.work() == Some(WorkKind::Cameras));
    for (index, eye) in level.play_area.camera_eyes.iter().enumerate() {
        let in_use = watched && eye.is_some_and(|eye| scene.sees(eye));
        let blink = scene.pulse(if in_use { 0.3 } else { 2.0 });
        let led = if scene.options.reduced_motion {
            0.5 + 0.5 * f64::from(in_use)
        } else {
            blink.round()
        };
        // The shape of a cone would betray doors that the viewer cannot see.
        let closed = if scene.knowledge().living_viewer().is_some() {
            &DoorSet::NONE
        } else {
            &moment.game_state.closed
        };
        if jammed {
            draw_camera(pen, level, index, closed, 0.0, 0.0);
        } else {
            let cone = if in_use { 0.26 } else { 0.1 };
            draw_camera(pen, level, index, closed, cone, led);
        }
    }
}

/// The floor that a camera sees, as triangles with their tips at the camera.
pub fn coverage(level: &Level, index: usize, closed: &DoorSet) -> Vec<[Point; 3]> {
    let camera = &level.map.cameras[index];
    let Some(vision) = level.play_area.camera_eyes[index]
        .and_then(|eye| level.sight.vision(eye, camera.range, closed).ok())
    else {
        return Vec::new();
    };
    let eye = vision.eye;
    let ahead = Point::from_angle(camera.direction.to_radians());
    let half = camera.angle.to_radians() / 2.0;
    let outline = vision.outline(0.08);
    let sides = ring_edges(&outline)
        .map(|side| (side.a - eye, side.b - eye))
        .filter(|(a, b)| a.cross(*b) > 1e-9);
    let triangles = sides.flat_map(|(a, b)| {
        let on_side = move |angle: f64| {
            let ray = ahead.rotated(angle);
            eye + ray * (a.cross(b) / ray.cross(b - a))
        };
        // A side that starts just short of a half turn ends past it, where the cone begins again.
        [0.0, -std::f64::consts::TAU]
            .into_iter()
            .filter_map(move |turn| {
                let start = ahead.angle_to(a) + turn;
                let from = start.max(-half);
                let to = (start + a.angle_to(b)).min(half);
                (from < to).then(|| [eye, on_side(from), on_side(to)])
            })
    });
    triangles.collect()
}

/// Draws one camera. `cone` is the opacity of the floor that it covers, and `led` the brightness of
/// its light.
fn draw_camera(pen: &mut Pen, level: &Level, index: usize, closed: &DoorSet, cone: f64, led: f64) {
    let camera = &level.map.cameras[index];
    if !pen.is_near(camera.at, camera.range) {
        return;
    }
    pen.fill(
        &coverage(level, index, closed),
        color::fade(color::hex(0x7FE9FF), cone),
    );
    let ahead = Point::from_angle(camera.direction.to_radians());
    let quad = |pen: &Pen, back: f64, front: f64, narrow: f64, wide: f64| {
        let corners = [
            (back, -narrow),
            (front, -wide),
            (front, wide),
            (back, narrow),
        ];
        corners
            .map(|(along, across)| pen.at(camera.at + ahead * along + ahead.perp() * across))
            .to_vec()
    };
    // The lens, and then the housing.
    pen.add(Shape::convex_polygon(
        quad(pen, 0.2, 0.5, 0.08, 0.2),
        color::hex(0x30343A),
        (1.0, Color32::BLACK),
    ));
    pen.add(Shape::convex_polygon(
        quad(pen, -0.3, 0.28, 0.19, 0.19),
        color::hex(0xD5D9DE),
        (1.0, Color32::BLACK),
    ));
    pen.glow(
        pen.at(camera.at),
        Vec2::splat(pen.points(0.5)),
        0.1,
        color::fade(color::ALERT, 0.7 * led),
    );
    pen.disc(
        camera.at,
        0.1,
        color::hex(0x551111).lerp_to_gamma(color::ALERT, led as f32),
    );
}
