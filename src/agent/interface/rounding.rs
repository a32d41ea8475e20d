//! Numbers are rounded for outside agents, which keeps their lines short.

use crate::geom::Point;
use crate::sim::Situation;

pub(in crate::agent) fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

pub(in crate::agent) fn hundredths(at: Point) -> Point {
    at.rounded(100.0)
}

/// The walk from where the player is.
pub(in crate::agent) fn rough_distance(here: &Situation, to: Point) -> f64 {
    tenths(here.level.walking_distance(here.at, to))
}
