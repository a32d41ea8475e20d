//! Where players are put: on their seats, and back on the floor.

use std::f64::consts::PI;

use super::Level;
use crate::geom::{DoorSet, Point, Segment};

/// [`Level::settle`] tries this many circles around a point, this far apart, in this many directions.
const SETTLE_CIRCLES: u32 = 40;
const SETTLE_STEP: f64 = 0.05;
const SETTLE_DIRECTIONS: u32 = 24;

/// [`Level::seat`] tries this many places. One that is out of sight may be this many units further to walk to.
const SEAT_TRIES: u32 = 16;
const SEAT_DETOUR: f64 = 2.0;

impl Level {
    /// Where player `seat` of `seats` stands at the start and after a meeting: on a circle round the button, or
    /// where a wall cuts that off, elsewhere on the button's side.
    pub fn seat(&self, seat: usize, seats: usize) -> Point {
        let play_area = &self.play_area;
        let is_open = |a, b| self.sight.sees(a, b, &DoorSet::NONE) && !self.glass.separates(a, b);
        let nearest = play_area.nearest_in_play(&self.router, play_area.hub);
        // A button on something tall has no line to anywhere.
        let anchor = if self.sight.contains(play_area.hub) {
            play_area.hub
        } else {
            nearest
        };
        let around_it = PI * anchor.distance(nearest) + SEAT_DETOUR;
        let is_near = |at: Point| {
            if is_open(anchor, at) {
                return true;
            }
            let longest_walk = nearest.distance(at) + around_it;
            anchor == nearest
                && self
                    .router
                    .path(nearest, at, &DoorSet::NONE)
                    .is_ok_and(|path| path.length() < longest_walk)
        };
        let mut places =
            (0..SEAT_TRIES).map(|tries| play_area.seat(&self.router, seat, seats, tries));
        places.find(|&at| is_near(at)).unwrap_or(nearest)
    }

    /// The nearest place to `p` where a living player can stand, on `p`'s own side of any closed door.
    pub fn settle(&self, p: Point, closed: &DoorSet) -> Point {
        let p = self.play_area.nearest_in_play(&self.router, p);
        let distances = (0..SETTLE_CIRCLES).map(|circle| f64::from(circle) * SETTLE_STEP);
        let directions = || {
            (0..SETTLE_DIRECTIONS).map(|step| {
                Point::from_angle(f64::from(step) * PI / f64::from(SETTLE_DIRECTIONS / 2))
            })
        };
        let mut candidates =
            distances.flat_map(|distance| directions().map(move |d| p + d * distance));
        let crosses_door = |q| {
            closed
                .iter()
                .any(|door| self.doors[door.index()].gap(Segment::new(p, q)) == 0.0)
        };
        let reachable =
            |&q: &Point| self.can_stand(q, closed) && self.walk.sees(p, q, &DoorSet::NONE);
        let own_side = candidates
            .clone()
            .filter(reachable)
            .find(|&q| !crosses_door(q));
        own_side.or_else(|| candidates.find(reachable)).unwrap_or(p)
    }
}
