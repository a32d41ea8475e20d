//! The names of rooms. Each has two places, and takes the second while something touches the first.

use std::sync::Arc;

use egui::{Galley, Rect, vec2};

use crate::geom::{Bounds, pt};
use crate::map::AreaFloor;
use crate::paint::level_shapes::LevelShapes;
use crate::paint::{Pen, color, theme};
use crate::params::Params;

/// A name that would be smaller than this font size is left out.
const MIN_SIZE: f32 = 7.0;

/// A name fades by half over the last points before something touches it.
const FADE_DISTANCE: f32 = 6.0;

/// Places are tried in this many rows of a room.
const ROWS: u8 = 9;

/// What counts against a place, beside each square unit of furniture that the name would cover: each corner of the
/// name that is outside the room, being below or above [`BEST_DEPTH`], and being off to one side.
const OUTSIDE_COST: f64 = 0.4;
const DEPTH_COST: f64 = 0.8;
const ASIDE_COST: f64 = 0.3;

/// The best place for a name, as a share of the way down the room.
const BEST_DEPTH: f64 = 0.25;

/// Draws the rooms' names. No name is drawn where it would touch one of `keep_clear`, or another
/// name.
pub fn draw(
    pen: &mut Pen,
    level_shapes: &LevelShapes,
    looks: &Params,
    opacity: f64,
    keep_clear: &[Rect],
) {
    let mut names: Vec<Rect> = Vec::new();
    for (floor, decor) in level_shapes.level.floors.iter().zip(&level_shapes.decor) {
        if !floor.is_room || floor.region.is_empty() || !floor.bounds.overlaps(pen.view.bounds()) {
            continue;
        }
        let Some(galley) = fitted(pen, floor, looks.look.room_label_size as f32) else {
            continue;
        };
        let gap = |rect: Rect| {
            keep_clear
                .iter()
                .map(|other| gap_between(*other, rect))
                .fold(FADE_DISTANCE, f32::min)
        };
        let is_free =
            |rect: &Rect| gap(*rect) > 0.0 && !names.iter().any(|name| name.intersects(*rect));
        let Some(rect) = places(pen, floor, &decor.obstacles, &galley)
            .into_iter()
            .find(is_free)
        else {
            continue;
        };
        names.push(rect);
        let shown = opacity * f64::from(0.5 + 0.5 * gap(rect) / FADE_DISTANCE);
        pen.outlined(
            rect.min,
            galley,
            color::white(shown),
            color::black(0.6 * shown * shown),
        );
    }
}

/// The larger of the horizontal and the vertical gap between two rectangles; zero if they touch.
fn gap_between(a: Rect, b: Rect) -> f32 {
    (a.min - b.max).max(b.min - a.max).max_elem().max(0.0)
}

/// Lays out a room's name, shrunk below a zoom of 1 and to fit the room. `None` if that leaves it too small to read.
fn fitted(pen: &Pen, floor: &AreaFloor, full_size: f32) -> Option<Arc<Galley>> {
    let wanted = full_size * pen.view.zoom().powf(0.75).min(1.0) as f32;
    let width = pen
        .layout(&floor.name, theme::bold(wanted), f32::INFINITY)
        .size()
        .x;
    let size = wanted * (pen.points(floor.bounds.size().x + 0.4) / width.max(1.0)).min(1.0);
    (size >= MIN_SIZE).then(|| pen.layout(&floor.name, theme::bold(size), f32::INFINITY))
}

/// The best place for a name, and the best that is well away from that one.
fn places(pen: &Pen, floor: &AreaFloor, obstacles: &[Bounds], galley: &Galley) -> Vec<Rect> {
    let size = floor.bounds.size();
    let half = pt(galley.size().x.into(), galley.size().y.into()) / (2.0 * pen.view.scale);
    let spare = (size.x / 2.0 - half.x).max(0.0);
    let mut candidates = Vec::new();
    for row in 0..ROWS {
        let down = (f64::from(row) + 0.5) / f64::from(ROWS);
        for aside in [0.0, -0.8, 0.8] {
            let at = pt(
                floor.bounds.center().x + aside * spare,
                floor.bounds.min.y + down * size.y,
            );
            if !floor.contains(at) {
                continue;
            }
            let own = Bounds {
                min: at - half,
                max: at + half,
            };
            let covered = obstacles.iter().map(|other| Bounds {
                min: own.clamp(other.min),
                max: own.clamp(other.max),
            });
            let covered: f64 = covered.map(|part| part.size().x * part.size().y).sum();
            let outside = own
                .corners()
                .iter()
                .filter(|&&corner| !floor.contains(corner))
                .count();
            let cost = covered
                + OUTSIDE_COST * outside as f64
                + DEPTH_COST * (down - BEST_DEPTH).abs()
                + ASIDE_COST * f64::abs(aside);
            candidates.push((cost, Rect::from_center_size(pen.at(at), galley.size())));
        }
    }
    candidates.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    let mut rects = candidates.into_iter().map(|(_, rect)| rect);
    let first = rects.next();
    let second = first
        .and_then(|first| rects.find(|rect| !rect.intersects(first.expand2(vec2(20.0, 14.0)))));
    first.into_iter().chain(second).collect()
}
