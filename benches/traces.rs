//! `cargo bench --features bench --bench traces -- [SEEDS]`: what a trace costs, and whether our own games audit clean.

#![allow(
    clippy::disallowed_methods,
    reason = "it times work that is too long for criterion"
)]

use std::process::ExitCode;
use std::time::Instant;

use ghostlight::bench::{LiveTrace, LongGame, findings_in_own_game, open_trace};

/// Those of twenty minutes.
const FRAMES: u32 = 72_000;
const TRIES: usize = 3;

fn main() -> ExitCode {
    let lines = LongGame::find()().trace_lines(FRAMES);

    let mut live = LiveTrace::default();
    let mut times = Vec::from_iter(lines.iter().map(|line| {
        let started = Instant::now();
        live.take(line);
        started.elapsed().as_secs_f64() * 1e3
    }));
    times.sort_by(f64::total_cmp);
    let [median, p99] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!("a live frame of 15 players: median {median:.3} ms, p99 {p99:.3} ms");

    // It is left there, for measuring the program's peak memory on it.
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("twenty-minutes.jsonl");
    let [short, long] = [lines.len() / 10, lines.len()].map(|count| {
        std::fs::write(&file, lines[..count].join("\n")).unwrap();
        let seconds = (0..TRIES).map(|_| {
            let started = Instant::now();
            open_trace(&file);
            started.elapsed().as_secs_f64()
        });
        seconds.fold(f64::INFINITY, f64::min)
    });
    println!(
        "{}: opened and audited in {long:.2} s, {:.1} times a tenth of it",
        file.display(),
        long / short
    );

    let seeds = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(20);
    let mut faulty = 0;
    for seed in 0..seeds {
        let findings = findings_in_own_game(seed);
        faulty += u32::from(!findings.is_empty());
        findings
            .iter()
            .take(3)
            .for_each(|finding| println!("  seed {seed}: {finding}"));
    }
    println!("{seeds} of our own games, {faulty} with a finding");
    if faulty == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
