//! Playable maps of any size, for measuring how the time of a game grows.

use serde_json::{Value, json};

const TASKS: usize = 16;

fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Value {
    json!([
        [x, y],
        [x + width, y],
        [x + width, y + height],
        [x, y + height]
    ])
}

/// The column and row of each cell of a square grid.
fn cells(side: usize) -> impl Iterator<Item = (f64, f64)> {
    (0..side * side).map(move |index| ((index % side) as f64, (index / side) as f64))
}

/// The text of a map with those `parts`, a button in its middle cell, and tasks scattered over the others.
fn playable(mut parts: Value, side: usize, pitch: f64, inset: f64) -> String {
    let place =
        |column: usize, row: usize| [column, row].map(|cell| (cell % side) as f64 * pitch + inset);
    let console = |index: usize| json!({ "id": format!("c{index}"), "at": place(index * side / TASKS, (index * 7 % TASKS) * side / TASKS) });
    let task = |index: usize| {
        let kind = ["common", "long", "short", "short"][index % 4];
        json!({ "name": format!("t{index}"), "kind": kind, "stages": [{ "seconds": 5, "consoles": [format!("c{index}")] }] })
    };
    parts["kind"] = json!("map");
    parts["version"] = json!(1);
    parts["name"] = json!("Grid");
    parts["consoles"] = (0..TASKS).map(console).collect();
    parts["tasks"] = (0..TASKS).map(task).collect();
    parts["button"] = json!(place(side / 2, side / 2));
    parts.to_string()
}

/// A square grid of rooms, each joined to its neighbours.
pub fn grid_of_rooms(side: usize) -> String {
    let area = |name: &str, x: f64, y: f64, outline| json!({ "id": format!("{name}-{x}-{y}"), "outline": outline });
    let rooms: Value = cells(side)
        .map(|(x, y)| area("room", x, y, rectangle(14.0 * x, 14.0 * y, 10.0, 10.0)))
        .collect();
    let corridors = cells(side).filter(|&(x, _)| x > 0.0).flat_map(|(a, b)| {
        [
            area(
                "across",
                a,
                b,
                rectangle(14.0 * a - 4.0, 14.0 * b + 4.0, 4.0, 2.0),
            ),
            area(
                "down",
                b,
                a,
                rectangle(14.0 * b + 4.0, 14.0 * a - 4.0, 2.0, 4.0),
            ),
        ]
    });
    playable(
        json!({ "rooms": rooms, "corridors": corridors.collect::<Value>() }),
        side,
        14.0,
        5.0,
    )
}

/// One hall with a square grid of pillars.
pub fn hall_of_pillars(side: usize) -> String {
    let pillar = |(x, y): (f64, f64)| json!({ "id": format!("pillar-{x}-{y}"), "shape": "polygon", "points": rectangle(4.0 * x + 3.5, 4.0 * y + 3.5, 1.0, 1.0) });
    let length = 4.0 * (side + 1) as f64;
    let hall = json!({ "id": "hall", "outline": rectangle(0.0, 0.0, length, length) });
    playable(
        json!({ "rooms": [hall], "walls": cells(side).map(pillar).collect::<Value>() }),
        side,
        4.0,
        2.0,
    )
}
