//! Traces, on a small map of two rooms.

mod auditing;
mod logs;
mod own_games;
mod reading;
mod units;

use serde_json::{Value, json};

use super::{OpenedGame, Received, Trace, View, load_games};
use crate::sim::PlayerId;

/// Storage and Galley, a unit apart, with a door between them from y = 4 to 6. A thin wall juts into Storage at x = 5.
pub fn two_rooms() -> Value {
    let square = |x: f64, y: f64, width: f64, height: f64| {
        json!([
            [x, y],
            [x + width, y],
            [x + width, y + height],
            [x, y + height]
        ])
    };
    json!({
        "kind": "map", "version": 1, "name": "Two rooms",
        "rooms": [
            { "id": "storage", "name": "Storage", "outline": square(0.0, 0.0, 10.0, 10.0) },
            { "id": "galley", "name": "Galley", "outline": square(11.0, 0.0, 10.0, 10.0) },
        ],
        "corridors": [{ "id": "link", "outline": square(10.0, 4.0, 1.0, 2.0) }],
        "walls": [{ "id": "screen", "points": [[5.0, 0.0], [5.0, 4.0]], "thickness": 0.2 }],
        "doors": [{ "id": "hatch", "from": [10.5, 4.0], "to": [10.5, 6.0] }],
    })
}

/// A `hello` on that map, with `more` fields.
pub fn hello(more: Value) -> Value {
    let mut hello = json!({ "type": "hello", "version": 1, "map": two_rooms() });
    hello
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    hello
}

pub fn frame(time: f64, players: Value) -> Value {
    json!({ "type": "frame", "time": time, "players": players })
}

pub fn event(time: f64, kind: &str, mut fields: Value) -> Value {
    (fields["type"], fields["time"], fields["kind"]) = (json!("event"), json!(time), json!(kind));
    fields
}

/// Frames at 20 a second, each with the players that `players` gives for its time.
pub fn frames(from: f64, to: f64, players: impl Fn(f64) -> Value) -> Vec<Value> {
    let times = ((from * 20.0) as i32..=(to * 20.0) as i32).map(|index| f64::from(index) / 20.0);
    times.map(|time| frame(time, players(time))).collect()
}

pub fn text_of(messages: &[Value]) -> String {
    messages
        .iter()
        .map(|message| format!("{message}\n"))
        .collect()
}

fn read_with(view: View, text: &str) -> Trace {
    let mut trace = Trace::new(view, 1).unwrap();
    for line in text.lines() {
        trace.take(Received::new(line.as_bytes()));
    }
    trace.finish();
    trace
}

fn read(messages: &[Value]) -> Trace {
    read_with(View::default(), &text_of(messages))
}

fn read_again(mut trace: Trace, view: View) -> Trace {
    let mut rereading = trace.read_again(view).unwrap();
    while !rereading.advance(&mut trace) {}
    trace
}

fn notes(trace: &Trace) -> Vec<String> {
    trace
        .notes()
        .all()
        .iter()
        .map(ToString::to_string)
        .collect()
}

const A: PlayerId = PlayerId(0);
const B: PlayerId = PlayerId(1);

fn games_in(bytes: &[u8]) -> Result<Vec<OpenedGame>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    std::fs::write(&path, bytes).unwrap();
    load_games(&path, &View::default())
        .map(|games| games.last)
        .map_err(|error| error.to_string())
}
