//! The sign that is painted on a room's floor.

use egui::Color32;

use super::RoomKind;
use super::sketch::{Drawing, polar};
use crate::geom::{Point, Segment, pt, ring_edges};
use crate::map::AreaFloor;
use crate::paint::color;

/// The radius of an emblem in units. A room with no clear floor for the least gets none.
const MIN_RADIUS: f64 = 0.6;
const MAX_RADIUS: f64 = 1.7;

/// An emblem takes this share of the way to the nearest wall.
const FILL: f64 = 0.85;

/// What a unit from the preferred place costs, against a unit of clearance.
const OFF_CENTRE_COST: f64 = 0.03;

/// The steps to a side of the grid on which clear floor is looked for.
const SEARCH_STEPS: u8 = 10;

/// Draws a room's emblem on the largest patch of clear floor. `furniture` holds the outlines of all
/// that stands in the room.
pub fn emblem(floor: &AreaFloor, floor_color: Color32, furniture: &[&[Point]]) -> Option<Drawing> {
    let kind = RoomKind::of(&floor.name)?;
    let (centre, clearance) = clearest_place(floor, furniture)?;
    let radius = (clearance * FILL).min(MAX_RADIUS);
    if radius < MIN_RADIUS {
        return None;
    }
    let ink = if color::ink(floor_color) == Color32::BLACK {
        color::darken(floor_color, 0.36)
    } else {
        color::lighten(floor_color, 0.36)
    };
    let mut drawing = Drawing::new(centre, pt(radius, 0.0), pt(0.0, radius));
    sketch(&mut drawing, kind, ink, floor_color);
    Some(drawing)
}

/// The clearest place on a floor, with its distance to the nearest wall. Of several that have room
/// enough, it is the one nearest the middle.
fn clearest_place(floor: &AreaFloor, furniture: &[&[Point]]) -> Option<(Point, f64)> {
    let outlines: Vec<Vec<Point>> = floor.region.outlines().collect();
    let rings = outlines
        .iter()
        .map(Vec::as_slice)
        .chain(furniture.iter().copied());
    let edges: Vec<Segment> = rings.flat_map(ring_edges).collect();
    let step = floor.bounds.size() / f64::from(SEARCH_STEPS);
    let grid = (1..SEARCH_STEPS).flat_map(|x| {
        (1..SEARCH_STEPS)
            .map(move |y| floor.bounds.min + pt(step.x * f64::from(x), step.y * f64::from(y)))
    });
    let is_clear = |&at: &Point| {
        floor.contains(at)
            && !furniture
                .iter()
                .any(|ring| crate::geom::ring_contains(ring, at))
    };
    let clearance = |at: Point| {
        edges
            .iter()
            .map(|edge| edge.distance(at))
            .fold(f64::MAX, f64::min)
    };
    // Names go near the top of a room, so lower is a little better.
    let preferred = floor.bounds.center() + pt(0.0, step.y);
    let merit = |(at, clearance): &(Point, f64)| {
        clearance.min(MAX_RADIUS / FILL) - OFF_CENTRE_COST * at.distance(preferred)
    };
    grid.filter(is_clear)
        .map(|at| (at, clearance(at)))
        .max_by(|a, b| merit(a).total_cmp(&merit(b)))
}

/// Adds the shapes of one kind of room's emblem to a drawing.
fn sketch(drawing: &mut Drawing, kind: RoomKind, ink: Color32, ground: Color32) {
    let middle = [0.0, 0.0];
    match kind {
        // A plate between a fork and a knife.
        RoomKind::Cafeteria => {
            drawing.ring(middle, 0.48, 0.12, ink);
            drawing.disc(middle, 0.26, ink);
            drawing.line(&[[-0.78, -0.6], [-0.78, 0.65]], 0.1, ink);
            drawing.line(
                &[[-0.94, -0.6], [-0.94, -0.15], [-0.62, -0.15], [-0.62, -0.6]],
                0.08,
                ink,
            );
            drawing.polygon(
                &[[0.68, -0.65], [0.92, -0.3], [0.92, 0.1], [0.68, 0.1]],
                ink,
            );
            drawing.line(&[[0.74, 0.0], [0.74, 0.65]], 0.12, ink);
        }
        // A gunsight.
        RoomKind::Weapons => {
            drawing.ring(middle, 0.68, 0.14, ink);
            drawing.disc(middle, 0.13, ink);
            for turns in [0.0, 0.25, 0.5, 0.75] {
                drawing.line(&[polar(0.35, turns), polar(1.0, turns)], 0.14, ink);
            }
        }
        RoomKind::Shields => {
            let shield = [
                [0.0, -0.95],
                [0.78, -0.65],
                [0.72, 0.15],
                [0.42, 0.65],
                [0.0, 0.98],
            ];
            drawing.polygon(
                &[&shield[..], &[[-0.42, 0.65], [-0.72, 0.15], [-0.78, -0.65]]].concat(),
                ink,
            );
            drawing.polygon(&shield.map(|[x, y]| [x * 0.72, y * 0.76]), ground);
        }
        // A compass rose.
        RoomKind::Navigation => {
            drawing.ring(middle, 0.64, 0.09, ink);
            for turns in [0.0, 0.25, 0.5, 0.75] {
                let point = [
                    middle,
                    polar(0.3, turns - 0.125),
                    polar(1.0, turns),
                    polar(0.3, turns + 0.125),
                ];
                drawing.polygon(&point, ink);
            }
        }
        // A leaf.
        RoomKind::Oxygen => {
            let leaf = [
                [0.8, -0.8],
                [0.78, 0.0],
                [0.4, 0.52],
                [-0.1, 0.68],
                [-0.55, 0.55],
            ];
            drawing.polygon(
                &[&leaf[..], &[[-0.68, 0.1], [-0.52, -0.4], [0.0, -0.78]]].concat(),
                ink,
            );
            drawing.line(&[[-0.5, 0.5], [0.45, -0.45]], 0.11, ground);
            drawing.line(&[[-0.9, 0.9], [-0.5, 0.5]], 0.14, ink);
        }
        // An identity card.
        RoomKind::Admin => {
            drawing.rect([-1.0, -0.65], [1.0, 0.65], ink);
            drawing.disc([-0.48, -0.15], 0.22, ground);
            drawing.rect([-0.8, 0.14], [-0.16, 0.45], ground);
            for y in [-0.25, 0.05, 0.35] {
                drawing.line(&[[0.1, y], [0.8, y]], 0.14, ground);
            }
        }
        // A stack of boxes.
        RoomKind::Storage => {
            for [x, y] in [[-0.48, 0.45], [0.48, 0.45], [0.0, -0.45]] {
                drawing.rect([x - 0.42, y - 0.4], [x + 0.42, y + 0.4], ink);
                drawing.rect([x - 0.1, y - 0.4], [x + 0.1, y - 0.08], ground);
            }
        }
        // A bolt of lightning.
        RoomKind::Electrical => {
            drawing.polygon(&[[0.32, -1.0], [0.1, 0.18], [-0.6, 0.18]], ink);
            drawing.polygon(&[[-0.32, 1.0], [-0.1, -0.18], [0.6, -0.18]], ink);
        }
        // An eye.
        RoomKind::Security => {
            let lid = [[-1.0, 0.0], [-0.6, -0.42], [0.0, -0.6], [0.6, -0.42]];
            drawing.polygon(&[lid, lid.map(|[x, y]| [-x, -y])].concat(), ink);
            drawing.disc(middle, 0.42, ground);
            drawing.disc(middle, 0.22, ink);
        }
        // The three blades that warn of radiation.
        RoomKind::Reactor => {
            for turns in [0.25, 0.583, 0.917] {
                let edge = [-0.083, -0.028, 0.028, 0.083].map(|side| polar(1.0, turns + side));
                drawing.polygon(&[&[middle][..], &edge].concat(), ink);
            }
            drawing.disc(middle, 0.3, ground);
            drawing.disc(middle, 0.18, ink);
        }
        RoomKind::Medbay => {
            drawing.rect([-0.85, -0.28], [0.85, 0.28], ink);
            drawing.rect([-0.28, -0.85], [0.28, 0.85], ink);
        }
        // A cog.
        RoomKind::Engine => {
            for turns in [0.0, 0.125, 0.25, 0.375] {
                drawing.line(&[polar(0.95, turns), polar(-0.95, turns)], 0.34, ink);
            }
            drawing.disc(middle, 0.7, ink);
            drawing.disc(middle, 0.3, ground);
        }
        // A mast that sends out waves.
        RoomKind::Communications => {
            drawing.polygon(&[[0.0, -0.2], [0.28, 0.95], [-0.28, 0.95]], ink);
            drawing.disc([0.0, -0.2], 0.2, ink);
            for radius in [0.52, 0.9, -0.52, -0.9] {
                let wave = [-0.12, -0.06, 0.0, 0.06, 0.12].map(|turns| polar(radius, turns));
                drawing.line(&wave.map(|[x, y]| [x, y - 0.2]), 0.14, ink);
            }
        }
    }
}
