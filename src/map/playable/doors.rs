//! Puts doors across the openings of the rooms that can be sealed.

use super::spots::Spots;
use crate::geom::{Segment, ring_edges};
use crate::map::{AreaFloor, Door, Level, Map, MapError, PLAYER_RADIUS};

const MAX_SEALED_ROOMS: usize = 7;
const MAX_DOORS_OF_A_ROOM: usize = 4;
const MAX_DOOR_WIDTH: f64 = 5.0;

/// A room's outline is searched for openings in steps of this length.
const STEP: f64 = 0.25;

/// Adds doors if the map has none, and gives the finished level. `level` has the rooms of `map`,
/// but not its equipment.
pub fn add(mut map: Map, level: &Level, spots: &Spots) -> Result<Level, MapError> {
    if !map.doors.is_empty() {
        return Level::compile(map);
    }
    let sealable = spots
        .rooms()
        .into_iter()
        .filter_map(|room| Some((room, openings(level, &level.floors[room.index()])?)));
    for (room, openings) in sealable.take(MAX_SEALED_ROOMS) {
        for Segment { a, b } in openings {
            let room = Some(map.rooms[room.index()].id.clone());
            map.doors.push(Door {
                id: map.fresh_id("door"),
                room,
                from: a.on_grid(),
                to: b.on_grid(),
            });
        }
    }
    // Only the compiled map shows whether a room can still be left. One that can gets no doors.
    let sealed = Level::compile(map.clone())?;
    let leaky = sealed
        .play_area
        .locks
        .iter()
        .filter(|lock| sealed.doorless_opening(lock.room, &lock.doors).is_some());
    let leaky: Vec<String> = leaky
        .filter_map(|lock| Some(map.rooms.get(lock.room.index())?.id.clone()))
        .collect();
    if leaky.is_empty() {
        return Ok(sealed);
    }
    map.doors
        .retain(|door| door.room.as_ref().is_none_or(|room| !leaky.contains(room)));
    Level::compile(map)
}

/// Finds a room's doorways. `None` if it has none, too many, or an opening that is no doorway.
fn openings(level: &Level, room: &AreaFloor) -> Option<Vec<Segment>> {
    let mut openings: Vec<Segment> = Vec::new();
    for edge in room.rings.iter().flat_map(|ring| ring_edges(ring)) {
        let steps = (edge.length() / STEP).ceil();
        let along = edge.direction();
        for p in (0..steps as u32).map(|step| edge.a.lerp(edge.b, (f64::from(step) + 0.5) / steps))
        {
            let is_open = level.walk.contains(p) && level.walk.clearance(p) > PLAYER_RADIUS / 2.0;
            if !is_open || openings.iter().any(|found| found.distance(p) < STEP) {
                continue;
            }
            // The outline runs along the room's walls, so the jambs are met only from just outside it.
            let outside = p - along.perp() * (STEP / 2.0);
            openings.push(
                level
                    .span(outside, along)
                    .filter(|span| span.length() <= MAX_DOOR_WIDTH)?,
            );
            if openings.len() > MAX_DOORS_OF_A_ROOM {
                return None;
            }
        }
    }
    (!openings.is_empty()).then_some(openings)
}
