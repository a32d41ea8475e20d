//! Gaps between walls: where a door fits, and where a player does not.

use super::{Level, PLAYER_RADIUS};
use crate::geom::{DoorSet, Point, Segment, Sight, ring_edges};

/// No door spans more than this.
const WIDEST_DOOR: f64 = 12.0;

/// A gap too narrow for a player, with floor on both sides.
pub(super) struct Squeeze {
    pub gap: Segment,
    /// There is no other way from one side to the other.
    pub cuts_off: bool,
}

impl Level {
    /// The line through `p` from wall to wall along `way`, if both walls are near.
    pub fn span(&self, p: Point, way: Point) -> Option<Segment> {
        let end = |way: Point| match self.walk.sight(p, p + way * WIDEST_DOOR, &DoorSet::NONE) {
            Ok(Sight::Blocked(hit)) => Some(hit.at),
            _ => None,
        };
        Some(Segment::new(end(-way)?, end(way)?)).filter(|span| (0.05..=WIDEST_DOOR).contains(&span.length()))
    }

    /// The shortest line from wall to wall near `p` that has floor on both sides.
    pub fn opening_at(&self, p: Point) -> Option<Segment> {
        let p = self.walk.nearest(p).filter(|near| near.within(1.0, p))?;
        let walls: Vec<Point> = self.walk.wall_points(p).take(6).map(|(wall, _)| wall).collect();
        let squarely =
            walls.iter().map(|&wall| (wall - p).unit()).chain([Point::new(1.0, 0.0), Point::new(0.0, 1.0)]);
        let through = squarely.filter_map(|way| self.span(p, way));
        // At the mouth of a corridor, the opening is from corner to corner and may miss `p` a little.
        let corners = walls.iter().flat_map(|&a| walls.iter().map(move |&b| Segment::new(a, b)));
        let corners = corners.filter(|line| {
            line.length() > 0.05 && line.distance(p) < 0.6 && self.walk.sees(line.a, line.b, &DoorSet::NONE)
        });
        let is_passage = |line: &Segment| {
            let side = (line.b - line.a).unit().perp() * 0.9;
            self.walk.clearance(line.middle()) > line.length() * 0.42
                && self.walk.sees(line.middle() - side, line.middle() + side, &DoorSet::NONE)
        };
        through
            .chain(corners)
            .filter(is_passage)
            .min_by_key(|line| (line.length() + 0.5 * line.distance(p)).to_bits())
    }

    pub(super) fn squeezes(&self) -> Vec<Squeeze> {
        let mut found: Vec<Squeeze> = Vec::new();
        for ring in self.walk_region.outlines() {
            let turns = ring_edges(&ring).zip(ring_edges(&ring).chain(ring_edges(&ring)).skip(1));
            let jutting =
                turns.filter(|(before, after)| (before.b - before.a).cross(after.b - after.a) < 0.0);
            for corner in jutting.map(|(_, after)| after.a) {
                let near = self.walk.wall_points(corner).take(12).map(|(wall, _)| Segment::new(corner, wall));
                let gaps = near
                    .take_while(|gap| gap.length() < 2.0 * PLAYER_RADIUS)
                    .filter(|gap| gap.length() > 1e-6);
                let mut gaps = gaps.filter(|gap| {
                    self.walk.contains(gap.middle())
                        && self.walk.clearance(gap.middle()) > gap.length() * 0.49
                });
                let is_new = |gap: &Segment| {
                    found.iter().rev().take(200).all(|other| !other.gap.middle().within(1.0, gap.middle()))
                };
                found.extend(gaps.find(is_new).and_then(|gap| self.squeeze(gap)));
            }
        }
        found
    }

    fn squeeze(&self, gap: Segment) -> Option<Squeeze> {
        let (middle, free) = (gap.middle(), self.router.free_space());
        let beyond = |way: Point| {
            let steps = (1..=16).map(|step| middle + way * (0.5 * f64::from(step)));
            steps.take_while(|&p| self.walk.sees(middle, p, &DoorSet::NONE)).find_map(|p| free.part_at(p))
        };
        let across = (gap.b - gap.a).unit().perp();
        let sides = [beyond(across)?, beyond(-across)?];
        sides
            .iter()
            .any(|&side| Some(side) == self.play_area.part)
            .then_some(Squeeze { gap, cuts_off: sides[0] != sides[1] })
    }

    /// Where players get out to the edge of a floor that only lies under the walls.
    pub(super) fn breach(&self) -> Option<Point> {
        let start = self.settle(self.play_area.hub, &DoorSet::NONE);
        let edges = self.map.areas().filter(|area| area.backdrop).flat_map(|area| ring_edges(&area.outline));
        let outside = edges
            .flat_map(|edge| [edge.a, edge.middle()])
            .filter_map(|p| self.router.free_space().nearest(p).filter(|near| near.within(1.0, p)));
        let ways = outside.take(16).filter_map(|goal| self.router.path(start, goal, &DoorSet::NONE).ok());
        let way_out = ways.min_by_key(|path| path.length().to_bits())?;
        // The gap is the last place on the way out that has walls close on both sides.
        let steps = way_out.legs().flat_map(|leg| {
            let count = (leg.length() / 0.2).clamp(1.0, 2_000.0);
            (0..count as u32).map(move |step| leg.a.lerp(leg.b, f64::from(step) / count))
        });
        let steps: Vec<Point> = steps.collect();
        let is_inner = |p: Point| self.bounds.grown(-0.01).contains(p);
        let narrow = steps
            .iter()
            .rev()
            .filter_map(|&p| self.opening_at(p))
            .find(|gap| gap.length() < 8.0 && is_inner(gap.a) && is_inner(gap.b));
        narrow.map(Segment::middle).or(steps.last().copied())
    }
}
