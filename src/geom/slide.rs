//! Moves a walker that is steered by hand: along walls, round corners and into doorways.

use std::f64::consts::PI;

use super::{DoorSet, Point, Router, Segment};

/// A blocked step is turned aside by up to this many times [`TURN`], which stays under a right angle.
const TURNS: u8 = 7;
const TURN: f64 = PI / 16.0;

/// A step that gains less than this share of its length has run head-on into something.
const HEAD_ON: f64 = 0.3;

/// A walker who has done that looks this far to each side for a way past, in so many tries.
const SIDE_REACH: f64 = 0.7;
const SIDE_TRIES: u8 = 7;

/// A way past must be free for this many units ahead.
const WAY_AHEAD: f64 = 0.5;

impl Router {
    /// Where a walker at `from` gets to when it tries to move by `step`. It never moves further than
    /// that, and always in a straight line that touches no wall or closed door.
    pub fn slide(&self, from: Point, step: Point, closed: &DoorSet) -> Point {
        if self.is_clear(from, from + step, closed) {
            return from + step;
        }
        let stride = step.length();
        let heading = step.unit();
        let along_wall = self
            .free
            .nearest(from + step)
            .filter(|to| to.within(stride, from));
        let angles =
            (1..=TURNS).flat_map(|turns| [1.0, -1.0].map(|side| side * f64::from(turns) * TURN));
        let turned = angles.map(|angle| {
            let direction = heading.rotated(angle);
            from + direction * direction.dot(step)
        });
        let gain = |to: Point| (to - from).dot(heading);
        let clear = along_wall
            .into_iter()
            .chain(turned)
            .filter(|&to| self.is_clear(from, to, closed));
        let best = clear
            .max_by(|&a, &b| gain(a).total_cmp(&gain(b)))
            .unwrap_or(from);
        if gain(best) >= HEAD_ON * stride {
            return best;
        }
        self.sidestep(from, step, closed).unwrap_or(best)
    }

    /// A step towards the nearest place at either side from which the way ahead is free.
    fn sidestep(&self, from: Point, step: Point, closed: &DoorSet) -> Option<Point> {
        let heading = step.unit();
        let distances =
            (1..=SIDE_TRIES).map(|tries| SIDE_REACH * f64::from(tries) / f64::from(SIDE_TRIES));
        let offsets =
            distances.flat_map(|distance| [1.0, -1.0].map(|side| heading.perp() * side * distance));
        let mut openings = offsets.filter(|&offset| {
            let beside = from + offset;
            self.is_clear(from, beside, closed)
                && self.is_clear(beside, beside + heading * WAY_AHEAD, closed)
        });
        let offset = openings.next()?;
        let to = from + offset.unit() * offset.length().min(step.length());
        self.is_clear(from, to, closed).then_some(to)
    }

    fn is_clear(&self, from: Point, to: Point, closed: &DoorSet) -> bool {
        self.free.contains(to)
            && self.free.sees(from, to, &DoorSet::NONE)
            && self
                .doors_across(Segment::new(from, to), closed)
                .next()
                .is_none()
    }
}
