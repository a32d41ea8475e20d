//! Gaps between walls: where a door fits, and where a player does not.

use super::{AreaId, Level, PLAYER_RADIUS};
use crate::geom::{DoorSet, Point, Segment, Sight, ring_corners};

/// No door spans less or more than these.
const NARROWEST_DOOR: f64 = 0.05;
const MAX_DOOR_WIDTH: f64 = 12.0;

/// A point this near to the floor is taken to mean the nearest point on it.
const FLOOR_REACH: f64 = 1.0;

/// An opening is looked for between this many of the nearest walls.
const OPENING_WALLS: usize = 6;
/// How far an opening from corner to corner may pass from the point that was asked about.
const OPENING_MISS: f64 = 0.6;
/// What a unit of that miss counts for, against a unit of the opening's width.
const OPENING_MISS_WEIGHT: f64 = 0.5;
/// An opening has this much floor before it and behind it.
const OPENING_DEPTH: f64 = 0.9;
/// An opening's middle is at least this share of its width from any wall.
const OPENING_CLEARANCE: f64 = 0.42;

/// A narrow gap is looked for between a corner and this many of the nearest walls.
const GAP_WALLS: usize = 12;
/// A gap narrower than this is the corner's own wall.
const NO_GAP: f64 = 1e-6;
/// A gap's middle is at least this share of its width from any wall.
const GAP_CLEARANCE: f64 = 0.49;
/// A gap this near to one of the last few that were found is the same one.
const SAME_GAP: f64 = 1.0;
const RECENT_GAPS: usize = 200;
/// Room to stand is looked for in this many steps of this length to each side of a gap.
const GAP_STEPS: u32 = 16;
const GAP_STEP: f64 = 0.5;

/// Ways out of the ship are tried to this many points on the floor's edge.
const BREACH_GOALS: usize = 16;
/// The way out is searched for its gap in steps of this length, with a limit for each leg.
const BREACH_STEP: f64 = 0.2;
const MAX_BREACH_STEPS: f64 = 2_000.0;
/// An opening wider than this is no gap in a hull.
const MAX_BREACH_WIDTH: f64 = 8.0;
/// A point this near to the level's bounds is on the floor's edge, not on a wall.
const EDGE_MARGIN: f64 = 0.01;

/// A way out of a locked room is tried to this many of the nearest other areas.
const ESCAPE_GOALS: usize = 12;

/// A gap too narrow for a player, with floor on both sides.
pub(super) struct NarrowGap {
    pub gap: Segment,
    /// Whether there is no other way from one side to the other.
    pub cuts_off: bool,
}

impl Level {
    /// The line through `p` from wall to wall along `way`, if both walls are near.
    pub fn span(&self, p: Point, way: Point) -> Option<Segment> {
        let end = |way: Point| match self.walk.sight(p, p + way * MAX_DOOR_WIDTH, &DoorSet::NONE) {
            Ok(Sight::Blocked(hit)) => Some(hit.at),
            _ => None,
        };
        let span = Segment::new(end(-way)?, end(way)?);
        (NARROWEST_DOOR..=MAX_DOOR_WIDTH)
            .contains(&span.length())
            .then_some(span)
    }

    /// The shortest line from wall to wall near `p` that has floor on both sides.
    pub fn opening_at(&self, p: Point) -> Option<Segment> {
        let p = self
            .walk
            .nearest(p)
            .filter(|near| near.within(FLOOR_REACH, p))?;
        let walls: Vec<Point> = self
            .walk
            .wall_points(p)
            .take(OPENING_WALLS)
            .map(|(wall, _)| wall)
            .collect();
        let squarely = walls
            .iter()
            .map(|&wall| (wall - p).unit())
            .chain([Point::new(1.0, 0.0), Point::new(0.0, 1.0)]);
        let through = squarely.filter_map(|way| self.span(p, way));
        // At the mouth of a corridor, the opening is from corner to corner and may miss `p` a little.
        let corners = walls
            .iter()
            .flat_map(|&a| walls.iter().map(move |&b| Segment::new(a, b)));
        let corners = corners.filter(|line| {
            line.length() > NARROWEST_DOOR
                && line.distance(p) < OPENING_MISS
                && self.walk.sees(line.a, line.b, &DoorSet::NONE)
        });
        let is_passage = |line: &Segment| {
            let side = line.direction().perp() * OPENING_DEPTH;
            self.walk.clearance(line.middle()) > line.length() * OPENING_CLEARANCE
                && self
                    .walk
                    .sees(line.middle() - side, line.middle() + side, &DoorSet::NONE)
        };
        through
            .chain(corners)
            .filter(is_passage)
            .min_by_key(|line| (line.length() + OPENING_MISS_WEIGHT * line.distance(p)).to_bits())
    }

    /// Finds the gaps that are too narrow for a player, by looking from every corner that juts into
    /// the floor to the walls near it.
    pub(super) fn narrow_gaps(&self) -> Vec<NarrowGap> {
        let mut found: Vec<NarrowGap> = Vec::new();
        for ring in self.walk_region.outlines() {
            let jutting = ring_corners(&ring)
                .filter(|[before, after]| (before.b - before.a).cross(after.b - after.a) < 0.0);
            for corner in jutting.map(|[_, after]| after.a) {
                let near = self
                    .walk
                    .wall_points(corner)
                    .take(GAP_WALLS)
                    .map(|(wall, _)| Segment::new(corner, wall));
                let gaps = near
                    .take_while(|gap| gap.length() < 2.0 * PLAYER_RADIUS)
                    .filter(|gap| gap.length() > NO_GAP);
                let mut gaps = gaps.filter(|gap| {
                    self.walk.contains(gap.middle())
                        && self.walk.clearance(gap.middle()) > gap.length() * GAP_CLEARANCE
                });
                let is_new = |gap: &Segment| {
                    found
                        .iter()
                        .rev()
                        .take(RECENT_GAPS)
                        .all(|other| !other.gap.middle().within(SAME_GAP, gap.middle()))
                };
                if let Some(gap) = gaps.find(is_new)
                    && let Some(narrow) = self.narrow_gap(gap)
                {
                    found.push(narrow);
                }
            }
        }
        found
    }

    /// Checks that a gap matters: there is room to stand on both sides, and one side is in play.
    fn narrow_gap(&self, gap: Segment) -> Option<NarrowGap> {
        let middle = gap.middle();
        let free = self.router.free_space();
        let beyond = |way: Point| {
            let steps = (1..=GAP_STEPS).map(|step| middle + way * (GAP_STEP * f64::from(step)));
            steps
                .take_while(|&p| self.walk.sees(middle, p, &DoorSet::NONE))
                .find_map(|p| free.part_at(p))
        };
        let across = gap.direction().perp();
        let ahead = beyond(across)?;
        let behind = beyond(-across)?;
        let is_in_play = self.play_area.part == Some(ahead) || self.play_area.part == Some(behind);
        is_in_play.then_some(NarrowGap {
            gap,
            cuts_off: ahead != behind,
        })
    }

    /// Where a player can walk out of a room while its `doors` are closed, if it can.
    pub(super) fn doorless_opening(&self, room: AreaId, doors: &DoorSet) -> Option<Point> {
        let floor = &self.floors[room.index()];
        let start = self.play_area.middle(room)?;
        let others = self
            .play_area
            .middles
            .iter()
            .filter(|other| !floor.contains(other.at));
        let mut goals: Vec<_> = others.collect();
        goals.sort_by_key(|goal| goal.at.distance(start).to_bits());
        // A door may stand at the far end of a corridor, which is then sealed in with the room.
        let is_outside = |area: AreaId| {
            let area = &self.floors[area.index()];
            area.is_room
                || doors
                    .iter()
                    .all(|door| area.distance(self.doors[door.index()].middle()) > 0.0)
        };
        let ways = goals
            .iter()
            .filter(|goal| is_outside(goal.area))
            .take(ESCAPE_GOALS);
        let way_out = ways
            .filter_map(|goal| self.router.path(start, goal.at, doors).ok())
            .next()?;
        let leg = way_out.legs().find(|leg| !floor.contains(leg.b))?;
        let count = breach_steps(leg);
        let mut steps = (1..=count as u32).map(|step| leg.a.lerp(leg.b, f64::from(step) / count));
        let threshold = steps.find(|&p| !floor.contains(p)).unwrap_or(leg.b);
        Some(
            self.opening_at(threshold)
                .map_or(threshold, Segment::middle),
        )
    }

    /// Where players get out to the edge of a floor that only lies under the walls.
    pub(super) fn hull_breach(&self) -> Option<Point> {
        let start = self.settle(self.play_area.hub, &DoorSet::NONE);
        let outside = self
            .map
            .backdrop_edges()
            .flat_map(|edge| [edge.a, edge.middle()])
            .filter_map(|p| {
                self.router
                    .free_space()
                    .nearest(p)
                    .filter(|near| near.within(FLOOR_REACH, p))
            });
        let ways = outside
            .take(BREACH_GOALS)
            .filter_map(|goal| self.router.path(start, goal, &DoorSet::NONE).ok());
        let way_out = ways.min_by_key(|path| path.length().to_bits())?;
        // The gap is the last place on the way out that has walls close on both sides.
        let steps = way_out.legs().flat_map(|leg| {
            let count = breach_steps(leg);
            (0..count as u32).map(move |step| leg.a.lerp(leg.b, f64::from(step) / count))
        });
        let steps: Vec<Point> = steps.collect();
        let is_inner = |p: Point| self.bounds.grown(-EDGE_MARGIN).contains(p);
        let narrow = steps
            .iter()
            .rev()
            .filter_map(|&p| self.opening_at(p))
            .find(|gap| gap.length() < MAX_BREACH_WIDTH && is_inner(gap.a) && is_inner(gap.b));
        narrow.map(Segment::middle).or(steps.last().copied())
    }
}

/// In how many steps one leg of a way out is searched. It need not be a whole number.
fn breach_steps(leg: Segment) -> f64 {
    (leg.length() / BREACH_STEP).clamp(1.0, MAX_BREACH_STEPS)
}
