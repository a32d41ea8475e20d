//! How the time to open a map grows from a tenth of the largest size to all of it.

#![allow(
    clippy::disallowed_methods,
    reason = "it times work that is too long for criterion"
)]

use std::time::Instant;

use ghostlight::bench::{LARGE_MAPS, open_map};

const TRIES: usize = 3;

fn main() {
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
