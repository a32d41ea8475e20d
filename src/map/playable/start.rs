//! Which piece of the floor a game is played on, and where on it players gather.

use std::collections::{BTreeMap, BTreeSet};

use crate::geom::{FloorPart, Point, Region, pt, rings_contain};
use crate::map::play_area::standing_places;
use crate::map::{Level, PLAYER_RADIUS};

/// The largest floor is passed over only if it is the space around a ship: it lies along at least this share of the
/// map's edge, and holds a walled floor of at least this share of its own size.
const MIN_SURROUNDING_SHARE: f64 = 0.5;
const MIN_INSIDE_SHARE: f64 = 0.25;
/// A room is no better to meet in for being larger than this, in square units.
const AMPLE_AREA: f64 = 200.0;

/// A room this many units from the middle is half as good to meet in.
const CENTRAL_DISTANCE: f64 = 15.0;

/// The middle of a room is looked for on a grid of this many steps each way.
const GRID_STEPS: u32 = 16;

/// Floor that comes this near to the edge of a backdrop reaches it.
const EDGE_REACH: f64 = 1.5 * PLAYER_RADIUS;

/// A place for the button is no better for being further than this from walls.
const AMPLE_CLEARANCE: f64 = 4.0;

/// What a unit from the room's middle costs the button, against a unit of clearance.
const OFF_CENTRE_COST: f64 = 0.1;

/// The connected piece of floor that a game is played on.
pub struct StartingFloor {
    part: FloorPart,
    /// A place to stand near the middle of what matters.
    pub centre: Point,
}

#[derive(Default)]
struct PartFacts {
    area: f64,
    /// The sum of its triangles' middles, each times its area.
    moment: Point,
}

/// Chooses the floor to play on: the button's piece, or with no button the largest.
pub fn choose(level: &Level) -> Option<StartingFloor> {
    let free = level.router.free_space();
    let standing = |part, near: Point| standing_places(free, Some(part), near).next();
    if let Some(button) = level.map.button {
        let part = level.play_area.part?;
        return Some(StartingFloor {
            part,
            centre: standing(part, button)?,
        });
    }
    let mut parts: BTreeMap<FloorPart, PartFacts> = BTreeMap::new();
    for ([a, b, c], part) in free.triangles() {
        let area = (b - a).cross(c - a) / 2.0;
        let facts = parts.entry(part).or_default();
        facts.area += area;
        facts.moment = facts.moment + (a + b + c) * (area / 3.0);
    }
    let outside = parts_outside(level);
    let (&part, facts) = parts.iter().max_by_key(|(part, facts)| {
        let worth = if outside.contains(part) {
            facts.area * MIN_INSIDE_SHARE
        } else {
            facts.area
        };
        worth.abs().to_bits()
    })?;
    let middle = facts.moment / facts.area;
    Some(StartingFloor {
        part,
        centre: standing(part, middle)?,
    })
}

/// The pieces of floor outside the ship, which lie along most of the edge of a backdrop.
fn parts_outside(level: &Level) -> BTreeSet<FloorPart> {
    let free = level.router.free_space();
    let probes = level.map.backdrop_edges().flat_map(|edge| {
        (0..GRID_STEPS)
            .map(move |step| edge.a.lerp(edge.b, f64::from(step) / f64::from(GRID_STEPS)))
    });
    let near = probes.filter_map(|p| {
        free.wall_points(p)
            .next()
            .filter(|(wall, _)| wall.within(EDGE_REACH, p))
    });
    let mut counts: BTreeMap<FloorPart, u32> = BTreeMap::new();
    for (_, part) in near {
        *counts.entry(part).or_default() += 1;
    }
    let enough =
        MIN_SURROUNDING_SHARE * f64::from(GRID_STEPS) * level.map.backdrop_edges().count() as f64;
    counts
        .into_iter()
        .filter(|&(_, count)| f64::from(count) >= enough)
        .map(|(part, _)| part)
        .collect()
}

impl StartingFloor {
    /// Places in a region where a player of this game can stand.
    fn places_in<'a>(
        &'a self,
        level: &'a Level,
        region: &Region,
    ) -> impl Iterator<Item = Point> + use<'a> {
        let bounds = region.bounds();
        let rings: Vec<Vec<Point>> = region.outlines().collect();
        let share = |step: u32| f64::from(step) / f64::from(GRID_STEPS);
        let grid = (1..GRID_STEPS)
            .flat_map(move |row| (1..GRID_STEPS).map(move |column| pt(share(column), share(row))));
        let places = grid.map(move |share| {
            bounds.min + pt(share.x * bounds.size().x, share.y * bounds.size().y)
        });
        let free = level.router.free_space();
        places.filter(move |&p| rings_contain(&rings, p) && free.part_at(p) == Some(self.part))
    }

    /// Whether a player of this game can stand somewhere in a region.
    pub fn reaches(&self, level: &Level, region: &Region) -> bool {
        self.places_in(level, region).next().is_some()
    }

    /// The most open spot of a large room near the middle.
    pub fn place_for_button<'a>(
        &self,
        level: &Level,
        rooms: impl Iterator<Item = &'a Region>,
    ) -> Point {
        let worth = |room: &Region| {
            room.area().min(AMPLE_AREA)
                / (1.0 + room.bounds().center().distance(self.centre) / CENTRAL_DISTANCE)
        };
        let mut rooms: Vec<&Region> = rooms.collect();
        rooms.sort_by_cached_key(|room| std::cmp::Reverse(worth(room).abs().to_bits()));
        let most_open = |room: &Region| {
            let middle = room.bounds().center();
            let openness = |p: &Point| {
                level.walk.clearance(*p).min(AMPLE_CLEARANCE) - OFF_CENTRE_COST * p.distance(middle)
            };
            self.places_in(level, room)
                .max_by(|a, b| openness(a).total_cmp(&openness(b)))
        };
        rooms
            .into_iter()
            .find_map(most_open)
            .unwrap_or(self.centre)
            .rounded(1000.0)
    }
}
