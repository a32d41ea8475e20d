//! Maps of any size, each of a kind whose cost could grow with the square of its size.

use serde_json::{Value, json};

/// A kind of map, and the most items of it that stay within the limit on vertices.
pub struct LargeMap {
    pub name: &'static str,
    pub most: u32,
    /// The JSON of a map with that many items.
    pub text: fn(u32) -> String,
}

pub const LARGE_MAPS: [LargeMap; 10] = [
    LargeMap {
        name: "tiled rooms",
        most: 2_500,
        text: tiled_rooms,
    },
    LargeMap {
        name: "traced rooms",
        most: 2_000,
        text: |count| traced(count, false),
    },
    LargeMap {
        name: "traced labels on one floor",
        most: 2_000,
        text: |count| traced(count, true),
    },
    LargeMap {
        name: "furniture",
        most: 12_000,
        text: furniture,
    },
    LargeMap {
        name: "joined rooms",
        most: 3_500,
        text: |count| rooms(count, true),
    },
    LargeMap {
        name: "separate rooms",
        most: 3_500,
        text: |count| rooms(count, false),
    },
    LargeMap {
        name: "stacked rooms",
        most: 12_000,
        text: stacked_rooms,
    },
    LargeMap {
        name: "stacked walls",
        most: 12_000,
        text: |count| stacked_walls(count, 0.0),
    },
    LargeMap {
        name: "nested walls",
        most: 12_000,
        text: |count| stacked_walls(count, 0.001),
    },
    LargeMap {
        name: "stacked lines",
        most: 12_000,
        text: stacked_lines,
    },
];

type Corners = [[f64; 2]; 4];

fn rectangle([x, y]: [f64; 2], width: f64, height: f64) -> Corners {
    [
        [x, y],
        [x + width, y],
        [x + width, y + height],
        [x, y + height],
    ]
}

/// The corners of `count` cells of a square grid.
fn cells(count: u32, spacing: f64) -> impl Iterator<Item = [f64; 2]> {
    let columns = count.isqrt() + 1;
    (0..count).map(move |index| {
        [index % columns, index / columns].map(|steps| f64::from(steps) * spacing)
    })
}

struct FloorPlan {
    rooms: Vec<Corners>,
    corridors: Vec<Corners>,
}

/// Rooms of 6 by 6 units, and the corridors from each to its neighbours.
fn grid_of_rooms(count: u32) -> FloorPlan {
    let corridors = |[x, y]: [f64; 2]| {
        [
            rectangle([x + 6.0, y + 2.0], 2.0, 2.0),
            rectangle([x + 2.0, y + 6.0], 2.0, 2.0),
        ]
    };
    FloorPlan {
        rooms: cells(count, 8.0)
            .map(|at| rectangle(at, 6.0, 6.0))
            .collect(),
        corridors: cells(count, 8.0).flat_map(corridors).collect(),
    }
}

fn map(rooms: &[Corners], corridors: &[Corners], walls: Vec<Value>) -> String {
    let areas = |kind: &str, outlines: &[Corners]| -> Value {
        let area = |(index, outline)| json!({ "id": format!("{kind}-{index}"), "name": "Storage", "outline": outline });
        outlines.iter().enumerate().map(area).collect()
    };
    let rooms = areas("room", rooms);
    let corridors = areas("corridor", corridors);
    json!({ "kind": "map", "version": 1, "name": "Large", "rooms": rooms, "corridors": corridors, "walls": walls })
        .to_string()
}

fn block(index: u32, blocks: &str, outline: Corners) -> Value {
    json!({ "id": format!("table-{index}"), "shape": "polygon", "blocks": blocks, "points": outline })
}

fn rooms(count: u32, are_joined: bool) -> String {
    let FloorPlan { rooms, corridors } = grid_of_rooms(count);
    map(
        &rooms,
        if are_joined { &corridors } else { &[] },
        Vec::new(),
    )
}

fn furniture(count: u32) -> String {
    let side = f64::from(count.isqrt() + 2) * 3.0;
    let tables = (0..)
        .zip(cells(count, 3.0))
        .map(|(index, at)| block(index, "walking", rectangle(at, 1.0, 1.0)));
    map(
        &[rectangle([-3.0, -3.0], side, side)],
        &[],
        tables.collect(),
    )
}

fn stacked_rooms(count: u32) -> String {
    map(
        &vec![rectangle([0.0, 0.0], 20.0, 20.0); count as usize],
        &[],
        Vec::new(),
    )
}

/// Each is `growth` units wider than the last.
fn stacked_walls(count: u32, growth: f64) -> String {
    let wall = |index| {
        block(
            index,
            "both",
            rectangle([2.0, 2.0], 2.0 + f64::from(index) * growth, 2.0),
        )
    };
    map(
        &[rectangle([0.0, 0.0], 20.0, 20.0)],
        &[],
        (0..count).map(wall).collect(),
    )
}

fn stacked_lines(count: u32) -> String {
    let wall = |index| json!({ "id": format!("wall-{index}"), "shape": "line", "points": [[2, 2], [9, 5]] });
    map(
        &[rectangle([0.0, 0.0], 20.0, 20.0)],
        &[],
        (0..count).map(wall).collect(),
    )
}

/// With `is_labelled`, the rooms are labels over a floor that knows nothing of them.
fn traced(count: u32, is_labelled: bool) -> String {
    let zone = |outline: &Corners, is_room: bool| {
        let vertices = outline.map(|[x, y]| json!({ "x": x * 32.0, "y": y * 32.0 }));
        json!({ "vertices": vertices, "isRoom": is_room, "name": "Storage" })
    };
    let FloorPlan { rooms, corridors } = grid_of_rooms(count);
    let corridors = corridors.iter().map(|outline| zone(outline, false));
    let walkable: Value = rooms
        .iter()
        .map(|outline| zone(outline, !is_labelled))
        .chain(corridors)
        .collect();
    let labels: Value = rooms
        .iter()
        .filter(|_| is_labelled)
        .map(|outline| zone(outline, true))
        .collect();
    json!({ "walkableZones": walkable, "labeledZones": labels }).to_string()
}

/// A Tiled map of rooms of 10 by 10 tiles, with a doorway in each wall. 2,500 make 500 by 500 tiles.
fn tiled_rooms(count: u32) -> String {
    let side = 10 * f64::from(count).sqrt().round() as u32;
    let is_wall = |x: u32, y: u32| {
        let is_hull = x.min(y) == 0 || x.max(y) == side - 1;
        is_hull || x.is_multiple_of(10) && y % 10 != 5 || y.is_multiple_of(10) && x % 10 != 5
    };
    let layer = |name: &str, has_walls: bool| {
        let cells = (0..side * side)
            .map(|index| u8::from(is_wall(index % side, index / side) == has_walls));
        json!({ "name": name, "data": cells.collect::<Value>() })
    };
    let layers = [layer("Floor", false), layer("Walls", true)];
    json!({ "orientation": "orthogonal", "width": side, "height": side, "tilewidth": 16, "tileheight": 16, "layers": layers })
        .to_string()
}
