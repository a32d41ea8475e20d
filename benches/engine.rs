//! The map compiler, whole games, time travel and the agents' protocol.

use std::cell::{LazyCell, RefCell};
use std::io::{BufRead, stdin};

use criterion::{Criterion, Throughput};
use ghostlight::bench::{self, LongGame};

fn recompile(criterion: &mut Criterion) {
    for (name, with_scenery) in [
        ("recompile/level", false),
        ("recompile/level and scenery", true),
    ] {
        let mut edit = bench::recompile(with_scenery);
        criterion.bench_function(name, |bencher| bencher.iter(&mut edit));
    }
}

fn games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("100 games");
    group.sample_size(10).throughput(Throughput::Elements(100));
    for (name, threads) in [("one core", 1), ("two cores", 2)] {
        let sweep = bench::sweep(threads, 100);
        group.bench_function(name, |bencher| bencher.iter(&sweep));
    }
}

fn time_travel(criterion: &mut Criterion) {
    // Finding the game takes long, so a run that leaves these benchmarks out does not look for it.
    let game = LazyCell::new(|| {
        let play = LongGame::find();
        RefCell::new(play())
    });
    let mut ticks = (0..72_000).step_by(997).cycle();
    criterion.bench_function("long game/seek", |bencher| {
        bencher.iter(|| game.borrow().seek(ticks.next().unwrap()))
    });
    // Just before a checkpoint, a fork has the most to replay.
    for tick in [3_599, 35_999, 71_999] {
        criterion.bench_function(&format!("long game/fork at {tick}"), |bencher| {
            bencher.iter(|| game.borrow_mut().fork(tick))
        });
    }
}

/// The time of a whole game, its own work and the processes' start included, shared out over its answers.
fn protocol(criterion: &mut Criterion) {
    let play = bench::play_with_agent(&format!(
        "\"{}\" be-an-agent",
        std::env::current_exe().unwrap().display()
    ));
    criterion.bench_function("protocol/one decision", |bencher| {
        bencher.iter_custom(|wanted| {
            #[expect(clippy::disallowed_methods, reason = "it is a benchmark")]
            let started = std::time::Instant::now();
            let mut answers = 0;
            while answers < wanted {
                answers += play() as u64;
            }
            started.elapsed().mul_f64(wanted as f64 / answers as f64)
        })
    });
}

fn be_an_agent() {
    let lines = stdin().lock().lines().map_while(Result::ok);
    for line in lines.filter(|line| line.starts_with(r#"{"type":"question""#)) {
        let choice = if line.contains(r#""ask":"goal""#) {
            "wait"
        } else if line.contains(r#""ask":"speak""#) {
            "pass"
        } else {
            "skip"
        };
        println!(r#"{{"choice":"{choice}"}}"#);
    }
}

fn main() {
    if std::env::args().any(|argument| argument == "be-an-agent") {
        return be_an_agent();
    }
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    recompile(&mut criterion);
    games(&mut criterion);
    time_travel(&mut criterion);
    protocol(&mut criterion);
    criterion.final_summary();
}
