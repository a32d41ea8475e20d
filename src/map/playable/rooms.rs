//! Finds the rooms of a floor. Shrinking it closes its doorways and corridors, and each piece that is left, grown
//! back, is a room.

use std::f64::consts::FRAC_PI_2;

use super::names;
use super::start::StartingFloor;
use crate::geom::{Bounds, EdgeSource, Point, Region, corners_only, pt, signed_area};
use crate::map::{Area, Level, MAX_VERTICES, Map};

/// Rooms are looked for within this many units of the middle, and this many of the nearest are kept.
const REACH: f64 = 80.0;
const MAX_ROOMS: usize = 60;

/// The distances by which the floor is shrunk, each in turn. One is a little over half the width of
/// the passages that it closes.
const SHRINKINGS: [f64; 5] = [0.625, 1.125, 1.625, 2.125, 3.125];

/// The smallest room, in square units, and below it the largest hole that counts as a pillar and
/// parts no room.
const MIN_ROOM_AREA: f64 = 9.0;
const PILLAR: f64 = 6.5;

/// Open ground is cut into rooms with sides of about this length, so that players can say where they were.
const USUAL_SIDE: f64 = 16.0;
const MAX_SIDE: f64 = 24.0;

/// How many rooms after the first are chosen to lie far apart, since their names put the repairs there.
const SPREAD_ROOMS: usize = 14;

/// Finds the rooms that players can reach from the starting floor, the nearest first.
pub fn find(level: &Level, start: &StartingFloor) -> Vec<Region> {
    let near = Bounds::of([start.centre]).grown(REACH);

    let floors = level
        .floors
        .iter()
        .filter(|floor| floor.bounds.overlaps(near));
    let deck =
        Region::combine(floors.map(|floor| &floor.region), []).intersection(&rectangle(near));
    let parting = level
        .map
        .walls
        .iter()
        .zip(&level.walls)
        .filter(|(wall, region)| wall.is_barrier() && region.bounds().overlaps(near));
    let open = Region::combine([&deck], parting.map(|(_, region)| region));
    let pillars = Region::union_of(
        open.outlines()
            .filter(|ring| (-PILLAR..0.0).contains(&signed_area(ring))),
    );
    let open = Region::combine([&open, &pillars], []);
    let grown_back = |shrinking: f64| -> Vec<Region> {
        let cores = open.inset(shrinking, FRAC_PI_2);
        let rooms = cores.parts().map(|core| core.inset(-shrinking, FRAC_PI_2));
        rooms
            .filter(|room| room.area() >= MIN_ROOM_AREA && start.reaches(level, room))
            .collect()
    };
    // Of shrinkings that find as many rooms, the last leaves out the most corridor.
    let mut rooms = SHRINKINGS
        .map(grown_back)
        .into_iter()
        .max_by_key(Vec::len)
        .unwrap_or_default();
    rooms = rooms.iter().flat_map(cut_to_size).collect();
    rooms.sort_by_cached_key(|room| room.bounds().center().distance(start.centre).to_bits());
    // A corner that grows back may pass the floor's edge, and a room there would be new floor.
    let floor = open.intersection(&deck);
    let on_floor = rooms
        .iter()
        .flat_map(|room| room.intersection(&floor).parts().collect::<Vec<_>>());
    on_floor
        .filter(|room| room.area() >= MIN_ROOM_AREA && start.reaches(level, room))
        .take(MAX_ROOMS)
        .collect()
}

fn rectangle(bounds: Bounds) -> Region {
    Region::polygon(&bounds.corners().map(Point::limited), EdgeSource::default())
}

/// Cuts open ground along a grid into rooms of the usual size.
fn cut_to_size(room: &Region) -> Vec<Region> {
    let bounds = room.bounds();
    let [columns, rows] = <[f64; 2]>::from(bounds.size()).map(|side| {
        if side > MAX_SIDE {
            (side / USUAL_SIDE).round()
        } else {
            1.0
        }
    });
    let corner = |column: u32, row: u32| {
        let within = pt(
            bounds.size().x * f64::from(column) / columns,
            bounds.size().y * f64::from(row) / rows,
        );
        (bounds.min + within).rounded(2.0)
    };
    if columns * rows == 1.0 {
        return vec![room.clone()];
    }
    let cells =
        (0..rows as u32).flat_map(|row| (0..columns as u32).map(move |column| (column, row)));
    cells
        .map(|(column, row)| {
            room.intersection(&rectangle(Bounds {
                min: corner(column, row),
                max: corner(column + 1, row + 1),
            }))
        })
        .filter(|piece| !piece.is_empty())
        .collect()
}

/// Names the rooms, and adds as many as fit within the limit on vertices. Gives how many.
pub fn add(map: &mut Map, mut rooms: Vec<Region>) -> usize {
    // Half is left for the crossings, which count too, and for the equipment.
    let mut spare = MAX_VERTICES.saturating_sub(map.vertex_count()) / 2;
    let button = map.button.unwrap_or_default();
    rooms.sort_by_cached_key(|room| {
        let bounds = room.bounds();
        (
            bounds.clamp(button).distance(button).to_bits(),
            bounds.center().distance(button).to_bits(),
        )
    });
    spread_first(&mut rooms);
    let before = map.rooms.len();
    for room in &rooms {
        let mut rings = room
            .outlines()
            .map(|ring| corners_only(&ring))
            .filter(|ring| ring.len() >= 3);
        let Some(outline) = rings.next() else {
            continue;
        };
        let holes: Vec<Vec<Point>> = rings.collect();
        let Some(left) =
            spare.checked_sub(outline.len() + holes.iter().map(Vec::len).sum::<usize>())
        else {
            continue;
        };
        spare = left;
        let name = names::fresh_room_name(map);
        map.rooms.push(Area {
            id: names::id_for(map, &name),
            name,
            outline,
            holes,
            ..Area::default()
        });
    }
    map.rooms.len() - before
}

/// Reorders the rooms that get names, but for the first, so that each is as far as can be from those before it.
fn spread_first(rooms: &mut [Region]) {
    let named = rooms.len().min(SPREAD_ROOMS);
    let middle = |room: &Region| room.bounds().center();
    for next in 1..named {
        let gap = |room: &Region| {
            rooms[..next]
                .iter()
                .map(|before| middle(before).distance(middle(room)).to_bits())
                .min()
        };
        let furthest = (next..named)
            .max_by_key(|&index| gap(&rooms[index]))
            .unwrap_or(next);
        rooms.swap(next, furthest);
    }
}
