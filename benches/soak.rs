//! `cargo bench --features bench --bench soak -- MAP=GAMES...`: plays and checks that many games on each map.

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut all_good = true;
    for argument in std::env::args().skip(1) {
        let Some((map, games)) = argument.rsplit_once('=') else {
            continue;
        };
        let broken = ghostlight::bench::soak(map.as_ref(), games.parse().expect("write MAP=GAMES"));
        println!(
            "{map}: {games} games, {} with a broken invariant",
            broken.len()
        );
        for fault in broken.iter().take(10) {
            println!("  {fault}");
        }
        all_good &= broken.is_empty();
    }
    if all_good {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
