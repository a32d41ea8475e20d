//! The debug overlays. Bubbles are placed with the other labels.

use std::f64::consts::TAU;

use egui::{Shape, vec2};

use super::fog::PlayerVision;
use crate::geom::{Point, Segment, ring_edges};
use crate::paint::sprites::badge;
use crate::paint::{Figures, Overlay, Pen, Scene, color, theme};
use crate::sim::{PlayerId, PlayerSet};

/// Rays start this many units from the eye, clear of the figure, which they would otherwise paint over.
const RAY_START: f64 = 0.7;

/// The opacity of the overlays of those who are not selected.
const FAINT: f64 = 0.38;

pub fn draw(pen: &mut Pen, scene: &Scene, visions: &[PlayerVision], figures: &Figures) {
    let moment = &scene.moment;
    let is_on = |overlay| scene.options.overlays.has(overlay);
    if is_on(Overlay::Shadows) {
        super::shadow_quads::draw(pen, scene, visions);
    }
    let start = pen.shapes.len();
    for vision in visions {
        vision_overlays(pen, scene, vision);
    }
    if is_on(Overlay::Paths) {
        for player in scene.knowledge().open_minds().iter() {
            route(pen, scene, player);
        }
    }
    if is_on(Overlay::Suspicion) {
        for player in (figures.shown & moment.game_state.living()).iter() {
            if let Some(level) = suspicion_of(scene, player) {
                let at = pen.at(figures.spot(player));
                let radius = figures.size * 0.95;
                pen.add(Shape::circle_stroke(at, radius, (3.0, color::black(0.35))));
                pen.arc(at, radius, level, (3.0, suspicion_color(level)));
            }
        }
    }
    if is_on(Overlay::Memory)
        && let Some(observer) = scene.subject()
    {
        memory(pen, scene, observer);
    }
    super::vents::draw_network(pen, scene);
    pen.batch_from(start);
}

/// Draws the overlays that show one player's vision.
fn vision_overlays(
    pen: &mut Pen,
    scene: &Scene,
    PlayerVision {
        player,
        vision,
        outline,
    }: &PlayerVision,
) {
    if !pen.is_near(vision.eye, vision.radius) {
        return;
    }
    let is_on = |overlay| scene.options.overlays.has(overlay);
    let ink = scene.ink(*player);
    if !scene.is_in_focus(*player) {
        if [Overlay::Vision, Overlay::Rays, Overlay::Hits]
            .into_iter()
            .any(is_on)
        {
            pen.hairlines(ring_edges(outline), color::fade(ink, FAINT));
        } else if is_on(Overlay::Radius) {
            dashed_circle(pen, vision.eye, vision.radius, color::fade(ink, FAINT));
        }
        return;
    }
    let looks = &scene.looks.vision;
    let closed = &scene.moment.game_state.closed;
    if (is_on(Overlay::Rays) || is_on(Overlay::Hits))
        && let Ok(fan) = scene
            .moment
            .level
            .sampled_fan(vision.eye, vision.radius, closed, looks)
    {
        if is_on(Overlay::Rays) {
            let rays = fan
                .rays
                .iter()
                .filter(|ray| !ray.end.within(RAY_START, fan.eye));
            let rays = rays
                .map(|ray| Segment::new(fan.eye + (ray.end - fan.eye).unit() * RAY_START, ray.end));
            // The closer the rays are on the screen, the fainter.
            let spacing = pen.view.scale * vision.radius * looks.ray_step.to_radians();
            pen.hairlines(rays, color::fade(ink, (spacing / 22.0).clamp(0.08, 0.4)));
        }
        if is_on(Overlay::Hits) {
            let mut hits: Vec<_> = fan
                .rays
                .iter()
                .filter(|ray| ray.hit.is_some())
                .map(|ray| pen.at(ray.end))
                .collect();
            hits.dedup_by(|a, b| a.distance_sq(*b) < 9.0);
            pen.dots(hits, 1.4, ink);
        }
    }
    if is_on(Overlay::Vision) {
        pen.outline(outline, (4.0, color::black(0.45)));
        pen.outline(outline, (2.0, ink));
    }
    if is_on(Overlay::Radius) {
        dashed_circle(pen, vision.eye, vision.radius, color::fade(ink, 0.8));
    }
}

/// The colour for a level of suspicion. It leaves out the darkest part of the scale, which would
/// not show on the canvas.
pub fn suspicion_color(level: f64) -> egui::Color32 {
    color::heat(0.25 + 0.75 * level)
}

/// How much the subject suspects a player or, with no subject, the other living crew do on average.
pub fn suspicion_of(scene: &Scene, player: PlayerId) -> Option<f64> {
    let game_state = scene.moment.game_state;
    let judges = scene
        .subject()
        .map_or(
            game_state.living() - game_state.impostors(),
            PlayerSet::only,
        )
        .without(player);
    let total: f64 = judges
        .iter()
        .map(|judge| scene.moment.suspicion(judge).of(player))
        .sum();
    (!judges.is_empty()).then(|| total / judges.len() as f64)
}

pub fn dashed_circle(pen: &mut Pen, centre: Point, radius: f64, color: egui::Color32) {
    let dashes = (radius * pen.view.scale * TAU / 12.0)
        .clamp(8.0, 200.0)
        .round();
    let on_rim = |turns: f64| centre + Point::from_angle(turns / dashes * TAU) * radius;
    pen.hairlines(
        (0..dashes as u32)
            .map(f64::from)
            .map(|dash| Segment::new(on_rim(dash), on_rim(dash + 0.55))),
        color,
    );
}

fn route(pen: &mut Pen, scene: &Scene, player: PlayerId) {
    let Some(route) = scene.moment.route(player) else {
        return;
    };
    let at = scene.place(player);
    // The player is on the leg that is nearest to it.
    let distance_to_leg = |&end: &usize| {
        Segment::new(route.points[end - 1], route.points[end])
            .distance(at)
            .to_bits()
    };
    let Some(passed) = (1..route.points.len()).min_by_key(distance_to_leg) else {
        return;
    };
    let ahead: Vec<Point> = std::iter::once(at)
        .chain(route.points[passed..].iter().copied())
        .collect();
    pen.explain(&ahead, || {
        format!("The route that {} has planned", scene.name(player))
    });
    let ink = scene.ink(player);
    if !scene.is_in_focus(player) {
        pen.dotted(&ahead, 1.1, color::fade(ink, 1.5 * FAINT));
        return;
    }
    pen.dotted(&ahead, 2.0, ink);
    pen.add(Shape::circle_stroke(
        pen.at(ahead[ahead.len() - 1]),
        4.0,
        (1.5, ink),
    ));
}

/// Where the observer last saw each player who is now out of its sight, joined to where they are.
fn memory(pen: &mut Pen, scene: &Scene, observer: PlayerId) {
    let moment = &scene.moment;
    let thought_alive = |&other: &PlayerId| scene.knowledge().known_dead_since(other).is_none();
    let lost = (moment.game_state.everyone() - moment.status(observer).sees)
        .without(observer)
        .iter()
        .filter(thought_alive);
    for other in lost {
        let Some((tick, at)) = moment.last_seen(observer, other) else {
            continue;
        };
        let ink = scene.ink(other);
        if scene.viewer().is_none() {
            pen.hairlines(
                [Segment::new(at, scene.place(other))],
                color::fade(ink, 0.45),
            );
        }
        badge(pen, scene, pen.at(at), 6.0, other, 0.7);
        pen.add(Shape::circle_stroke(pen.at(at), 8.5, (1.0, ink)));
        pen.tag(
            pen.at(at) + vec2(0.0, 17.0),
            format!("{:.0} s", moment.tick.since(tick)),
            theme::regular(9.0),
            ink,
        );
    }
}
