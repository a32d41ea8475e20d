//! Places where equipment can go, and the choice among them.

use std::collections::BTreeSet;

use crate::geom::{Bounds, DoorSet, Point, pt, ring_edges};
use crate::map::{AreaId, Level};

/// Equipment stands this far from a wall, at steps of about this length.
const OFF_WALL: f64 = 0.5;
const WALL_STEP: f64 = 1.5;

/// Open floor is tried at steps of this length, and of a unit within this reach of the button, for small maps.
const FLOOR_STEP: f64 = 4.0;
const FINE_REACH: i32 = 8;

/// Nothing is a longer walk from the button than this, so that repairs can be reached in time.
const MAX_WALK: f64 = 48.0;

/// A spot beside a wall counts as this many times as free as one in the open.
const WALL_PREFERENCE: f64 = 2.5;

/// Two things that are nearer than this would hide each other.
const MIN_GAP: f64 = 0.99;

/// A place where a piece of equipment could go.
#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Point,
    /// The room that it is in, or `None` in a corridor.
    pub room: Option<AreaId>,
    is_by_wall: bool,
    /// The distance to the nearest equipment.
    gap: f64,
}

/// All places for equipment, each with how far it is from what is there already.
pub struct Spots {
    /// The spots to choose from. Never empty.
    free: Vec<Spot>,
}

impl Spots {
    /// Lists the places along walls and in the open that are a short walk from the button.
    pub fn survey(level: &Level) -> Self {
        let hub = level.settle(level.play_area.hub, &DoorSet::NONE);
        let near = Bounds::of([hub]).grown(MAX_WALK);
        let is_near = |at: Point| {
            level.can_stand(at, &DoorSet::NONE)
                && level
                    .router
                    .path(hub, at, &DoorSet::NONE)
                    .is_ok_and(|path| path.length() <= MAX_WALK)
        };
        let spot = |at: Point, is_by_wall: bool| {
            let room = level
                .area_at(at)
                .filter(|area| level.floors[area.index()].is_room);
            Spot {
                at,
                room,
                is_by_wall,
                gap: MAX_WALK,
            }
        };
        let mut spots = Self { free: Vec::new() };
        for (places, is_by_wall) in [
            (places_by_walls(level, hub), true),
            (places_in_the_open(hub), false),
        ] {
            let rounded = places.into_iter().map(|at| at.rounded(100.0));
            spots.free.extend(
                rounded
                    .filter(|&at| is_near(at))
                    .map(|at| spot(at, is_by_wall)),
            );
        }
        spots.free.push(spot(hub, false));

        let map = &level.map;
        let consoles = map.consoles.iter().map(|console| console.at);
        let vents = map.vents.iter().map(|vent| vent.at);
        for at in consoles
            .chain(vents)
            .chain([hub])
            .filter(|&at| near.contains(at))
        {
            spots.occupy(at);
        }
        spots
    }

    fn occupy(&mut self, at: Point) {
        for spot in &mut self.free {
            spot.gap = spot.gap.min(spot.at.distance(at));
        }
    }

    /// The rooms that have a spot.
    pub fn rooms(&self) -> BTreeSet<AreaId> {
        self.free.iter().filter_map(|spot| spot.room).collect()
    }

    /// Takes the freest spot that is wanted. If none is, it takes one in any room, and then any.
    pub fn take(&mut self, is_wanted: impl Fn(Spot) -> bool) -> Spot {
        let rank = |spot: &Spot| {
            let freedom = if spot.is_by_wall {
                spot.gap * WALL_PREFERENCE
            } else {
                spot.gap
            };
            (
                spot.gap.min(MIN_GAP).to_bits(),
                is_wanted(*spot),
                spot.room.is_some(),
                freedom.to_bits(),
            )
        };
        let spot = self
            .free
            .iter()
            .copied()
            .max_by_key(rank)
            .unwrap_or(self.free[0]);
        self.occupy(spot.at);
        spot
    }
}

fn places_by_walls(level: &Level, hub: Point) -> Vec<Point> {
    let near = Bounds::of([hub]).grown(MAX_WALK);
    let mut places = Vec::new();
    for ring in level.walk_region.outlines() {
        for edge in
            ring_edges(&ring).filter(|edge| edge.distance(hub) < MAX_WALK && edge.length() > 1.0)
        {
            let steps = (edge.length() / WALL_STEP).ceil();
            let inward = edge.direction().perp() * OFF_WALL;
            let along =
                (0..steps as u32).map(|step| edge.a.lerp(edge.b, (f64::from(step) + 0.5) / steps));
            places.extend(along.filter(|&p| near.contains(p)).map(|p| p + inward));
        }
    }
    places
}

/// A coarse grid as far as the longest walk, and a fine one around the hub.
fn places_in_the_open(hub: Point) -> Vec<Point> {
    let corner = hub - pt(MAX_WALK, MAX_WALK);
    let steps = (2.0 * MAX_WALK / FLOOR_STEP) as u32;
    let mut places = Vec::new();
    for row in 0..=steps {
        for column in 0..=steps {
            places.push(corner + pt(column.into(), row.into()) * FLOOR_STEP);
        }
    }
    for row in -FINE_REACH..=FINE_REACH {
        for column in -FINE_REACH..=FINE_REACH {
            places.push(hub + pt(column.into(), row.into()));
        }
    }
    places
}
