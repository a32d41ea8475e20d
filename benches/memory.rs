//! Heap use, by a counting allocator. It has a binary of its own, since counting slows all else.
#![allow(clippy::disallowed_methods, reason = "it times a load")]

use std::alloc::System;
use std::time::Instant;

use ghostlight::bench::{LongGame, MapQueries};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn megabytes(since: &Region<System>) -> f64 {
    (since.change().bytes_allocated as f64 - since.change().bytes_deallocated as f64) / 1e6
}

fn main() {
    let mut queries = MapQueries::load("skeld".as_ref());
    let pairs = queries.pairs(10_000, 7.0);
    let mut look = || {
        for &[eye, to] in &pairs {
            queries.vision(eye, 7.0);
            queries.outline(5.0);
            queries.sees(eye, to);
        }
    };
    look();
    let region = Region::new(HEAP);
    look();
    let change = region.change();
    println!(
        "{} allocations in {} queries of vision, outline and sight",
        change.allocations + change.reallocations,
        pairs.len()
    );

    let file = tempfile::Builder::new()
        .suffix(".ron")
        .tempfile()
        .unwrap()
        .into_temp_path();
    MapQueries::generate(2, 7, &file);
    let region = Region::new(HEAP);
    let started = Instant::now();
    let large = MapQueries::load(&file);
    let length = large
        .path(
            ghostlight::Point::new(34.0, 8.0),
            ghostlight::Point::new(112.0, 284.0),
        )
        .unwrap();
    println!(
        "{} vertices: loaded, with a first path of {length:.0} units, in {:.0?} and {:.1} MB",
        large.vertices(),
        started.elapsed(),
        megabytes(&region)
    );

    let play = LongGame::find();
    let region = Region::new(HEAP);
    let game = play();
    println!(
        "20 minutes, 15 players: {:.1} MB with checkpoints",
        megabytes(&region)
    );
    println!("its recording: {:?} bytes", game.recording_bytes());
    let history = game.history();
    drop(game);
    println!("its history alone: {:.1} MB", megabytes(&region));
    drop(history);
}
