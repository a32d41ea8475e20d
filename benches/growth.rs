//! How the time to open a map, and to play on it, grows from a tenth of the largest size to all of it.

#![allow(
    clippy::disallowed_methods,
    reason = "it times work that is too long for criterion"
)]

use std::time::Instant;

use ghostlight::bench::{LARGE_MAPS, grid_of_rooms, hall_of_pillars, open_map};
use ghostlight::{Map, Params};

const TRIES: usize = 3;

/// Times the first game on a freshly opened map. It leaves the maps in the temporary folder, for other builds to play.
fn first_games() {
    let rooms = [19, 60].map(|side| (side * side, grid_of_rooms(side)));
    let pillars = [10, 32].map(|side| (side * side, hall_of_pillars(side)));
    for (name, maps) in [("rooms", rooms), ("pillars", pillars)] {
        let [small, large] = maps.map(|(count, text)| {
            let file = std::env::temp_dir().join(format!("ghostlight-{count}-{name}.json"));
            std::fs::write(&file, text).unwrap();
            let map = Map::load(&file).unwrap();
            let started = Instant::now();
            ghostlight::play(&map, &Params::default(), 0).unwrap();
            started.elapsed().as_secs_f64()
        });
        println!(
            "a game among ten times the {name}: {small:.2} s, then {large:.2} s, {:.1} times",
            large / small
        );
    }
}

fn main() {
    first_games();
    let file = tempfile::Builder::new()
        .suffix(".json")
        .tempfile()
        .unwrap()
        .into_temp_path();
    for kind in LARGE_MAPS {
        let [small, large] = [kind.most / 10, kind.most].map(|count| {
            std::fs::write(&file, (kind.text)(count)).unwrap();
            let seconds = (0..TRIES).map(|_| {
                let started = Instant::now();
                open_map(&file);
                started.elapsed().as_secs_f64()
            });
            seconds.fold(f64::INFINITY, f64::min)
        });
        println!(
            "{} {}: {small:.3} s, then {large:.3} s, {:.1} times",
            kind.most,
            kind.name,
            large / small
        );
    }
}
