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
const LONGEST_WALK: f64 = 48.0;

/// A spot beside a wall counts as this many times as free as one in the open.
const WALL_PREFERENCE: f64 = 2.5;

#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Point,
    /// `None` in a corridor.
    pub room: Option<AreaId>,
    is_by_wall: bool,
}

pub struct Spots {
    /// Never empty. Each has its distance from the nearest equipment.
    free: Vec<(Spot, f64)>,
}

impl Spots {
    pub fn survey(level: &Level) -> Self {
        let hub = level.settle(level.play_area.hub, &DoorSet::NONE);
        let near = Bounds::of([hub]).grown(LONGEST_WALK);
        let mut places: Vec<(Point, bool)> = Vec::new();
        for ring in level.walk_region.outlines() {
            for edge in
                ring_edges(&ring).filter(|edge| edge.distance(hub) < LONGEST_WALK && edge.length() > 1.0)
            {
                let steps = (edge.length() / WALL_STEP).ceil();
                let inward = (edge.b - edge.a).unit().perp() * OFF_WALL;
                let along =
                    (0..steps as u32).map(|step| edge.a.lerp(edge.b, (f64::from(step) + 0.5) / steps));
                places.extend(along.filter(|&p| near.contains(p)).map(|p| (p + inward, true)));
            }
        }
        let steps = (2.0 * LONGEST_WALK / FLOOR_STEP) as u32;
        for (row, column) in (0..=steps).flat_map(|row| (0..=steps).map(move |column| (row, column))) {
            places.push((near.min + pt(column.into(), row.into()) * FLOOR_STEP, false));
        }
        let around = -FINE_REACH..=FINE_REACH;
        for (row, column) in around.clone().flat_map(|row| around.clone().map(move |column| (row, column))) {
            places.push((hub + pt(column.into(), row.into()), false));
        }
        let is_near = |at: Point| {
            level.can_stand(at, &DoorSet::NONE)
                && level.router.path(hub, at, &DoorSet::NONE).is_ok_and(|path| path.length() <= LONGEST_WALK)
        };
        let places = places.into_iter().map(|(at, is_by_wall)| (at.rounded(100.0), is_by_wall));
        let free = places.filter(|&(at, _)| is_near(at)).chain([(hub, false)]).map(|(at, is_by_wall)| {
            let room = level.area_at(at).filter(|area| level.floors[area.index()].is_room);
            (Spot { at, room, is_by_wall }, LONGEST_WALK)
        });
        let mut spots = Self { free: free.collect() };
        let map = &level.map;
        let consoles = map.consoles.iter().map(|console| console.at);
        for at in
            consoles.chain(map.vents.iter().map(|vent| vent.at)).chain([hub]).filter(|&at| near.contains(at))
        {
            spots.occupy(at);
        }
        spots
    }

    fn occupy(&mut self, at: Point) {
        for (spot, gap) in &mut self.free {
            *gap = gap.min(spot.at.distance(at));
        }
    }

    /// Those that have a spot.
    pub fn rooms(&self) -> BTreeSet<AreaId> {
        self.free.iter().filter_map(|(spot, _)| spot.room).collect()
    }

    /// Takes the freest spot that is wanted. If none is, it takes one in any room, and then any.
    pub fn take(&mut self, is_wanted: impl Fn(Spot) -> bool) -> Spot {
        let rank = |&&(spot, gap): &&(Spot, f64)| {
            let freedom = gap * if spot.is_by_wall { WALL_PREFERENCE } else { 1.0 };
            // Two things on one spot would hide each other.
            (gap.min(0.99).to_bits(), is_wanted(spot), spot.room.is_some(), freedom.to_bits())
        };
        let (spot, _) = self.free.iter().max_by_key(rank).copied().unwrap_or(self.free[0]);
        self.occupy(spot.at);
        spot
    }
}
