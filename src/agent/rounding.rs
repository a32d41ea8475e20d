//! Numbers are rounded for outside agents, which keeps their lines short.

use crate::geom::Point;
use crate::sim::Situation;

pub(super) fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

pub(super) fn hundredths(at: Point) -> Point {
    at.rounded(100.0)
}

/// The walk from where the player is.
pub(super) fn rough_distance(here: &Situation, to: Point) -> f64 {
    tenths(here.level.walking_distance(here.at, to))
}
