//! The marks that the labs and inspectors put on the canvas.

use egui::{Color32, Shape, vec2};

use super::figures::figure_size;
pub use super::layers::debug::dashed_circle;
pub use super::layers::fog::brightness;
use super::sprites::crewmate::CrewmateSprite;
use super::{Pen, Scene, color, theme};
use crate::game::Moment;
use crate::geom::{Fan, Path, Point, Region, SearchTrace, Segment, Vision, ring_edges};

/// The colours of floor that a fan lights wrongly, and of floor that it misses. They differ in more
/// than hue.
pub const WRONGLY_LIT: Color32 = color::hex(0xFF3D71);
pub const MISSED: Color32 = color::hex(0xFFE14D);

/// Draws a handle that can be dragged.
pub fn handle(pen: &mut Pen, at: Point, fill: Color32) {
    pen.add(Shape::circle_filled(pen.at(at), 8.0, Color32::BLACK));
    pen.add(Shape::circle_filled(pen.at(at), 6.5, Color32::WHITE));
    pen.add(Shape::circle_filled(pen.at(at), 4.5, fill));
}

/// Draws the eye to a place.
pub fn spot(pen: &mut Pen, at: Point) {
    pen.add(Shape::circle_stroke(
        pen.at(at),
        13.0,
        (5.0, color::black(0.6)),
    ));
    pen.add(Shape::circle_stroke(
        pen.at(at),
        13.0,
        (2.5, color::WARNING),
    ));
}

/// Marks the place where a line is stopped.
pub fn cross(pen: &mut Pen, at: Point) {
    let centre = pen.at(at);
    for stroke in [(5.0, color::black(0.7)), (2.5, color::ALERT)] {
        for arm in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
            pen.add(Shape::line_segment([centre - arm, centre + arm], stroke));
        }
    }
}

pub fn ray(pen: &mut Pen, ray: Segment, color: Color32) {
    pen.line(ray.a, ray.b, (4.0, color::black(0.6)));
    pen.line(ray.a, ray.b, (2.0, color));
    pen.add(Shape::circle_filled(pen.at(ray.b), 4.0, color));
}

pub fn exact_vision(pen: &mut Pen, vision: &Vision) {
    let outline = vision.outline(0.03);
    pen.fill(
        &ring_edges(&outline)
            .map(|side| [vision.eye, side.a, side.b])
            .collect::<Vec<_>>(),
        color::fade(color::ACCENT, 0.25),
    );
    pen.outline(&outline, (1.5, color::ACCENT));
    dashed_circle(pen, vision.eye, vision.radius, color::white(0.6));
}

pub fn sampled_fan(pen: &mut Pen, fan: &Fan) {
    for (at_corner, color) in [
        (false, color::white(0.22)),
        (true, color::fade(color::WARNING, 0.7)),
    ] {
        let rays = fan.rays.iter().filter(|ray| ray.at_corner == at_corner);
        pen.hairlines(rays.map(|ray| Segment::new(fan.eye, ray.end)), color);
    }
}

pub fn fan_errors(pen: &mut Pen, errors: &[Region; 2]) {
    for (region, color) in errors.iter().zip([WRONGLY_LIT, MISSED]) {
        pen.fill(&region.triangles(), color::fade(color, 0.85));
    }
}

/// The first `shown` corners that a search expanded, coloured and numbered in order.
pub fn search(pen: &mut Pen, trace: &SearchTrace, shown: usize) {
    let mut numbered: Vec<egui::Pos2> = Vec::new();
    for (index, step) in trace.expansions.iter().take(shown).enumerate() {
        let at = pen.at(step.at);
        let ink = color::heat(0.3 + 0.7 * index as f64 / trace.expansions.len() as f64);
        pen.line(step.came_from, step.at, (1.2, ink));
        pen.add(Shape::circle_filled(at, 3.0, ink));
        if pen.view.rect.contains(at) && numbered.iter().all(|other| other.distance(at) > 24.0) {
            numbered.push(at);
            pen.tag(
                at - vec2(0.0, 11.0),
                (index + 1).to_string(),
                theme::regular(9.0),
                Color32::WHITE,
            );
        }
    }
}

pub fn path(pen: &mut Pen, path: &Path, radius: f64) {
    let points: Vec<_> = path.points.iter().map(|&p| pen.at(p)).collect();
    pen.add(Shape::line(
        points.clone(),
        (pen.points(2.0 * radius).max(5.0), color::black(0.3)),
    ));
    pen.add(Shape::line(points, (2.0, Color32::WHITE)));
}

/// The players of another run on the same tick, as outlines tied to their counterparts.
pub fn compared_players(pen: &mut Pen, scene: &Scene, other: &Moment) {
    let scene_of_other = Scene {
        moment: *other,
        ..*scene
    };
    for player in other.game_state.everyone().iter() {
        let at = scene_of_other.place(player);
        let is_alive = other.game_state.is_alive(player);
        let own = scene
            .moment
            .game_state
            .everyone()
            .contains(player)
            .then(|| scene.place(player));
        if own.is_some_and(|own| {
            own.within(0.05, at) && scene.moment.game_state.is_alive(player) == is_alive
        }) {
            continue;
        }
        let ink = color::fade(scene.ink(player), if is_alive { 1.0 } else { 0.5 });
        if let Some(own) = own {
            pen.dotted(&[own, at], 1.0, color::fade(ink, 0.6));
        }
        let mut figure = CrewmateSprite::new(
            pen.at(at),
            figure_size(scene.looks.ghost.size, &pen.view),
            ink,
        );
        figure.facing.x = other.status(player).facing.x as f32;
        figure.draw_outline(pen);
    }
}
