//! Many games: sweeps and their statistics.

mod axis;
mod tally;

#[cfg(test)]
mod tests;

use std::ops::Range;

pub use axis::{Axis, Setting, settings};
use rayon::prelude::*;
pub use tally::{Forecasts, Tally};

use crate::game::{Game, Setup, SetupError, Summary};
use crate::sim::{EventKind, Role};

/// Games are played this many at a time, so that rows come out in order while the sweep runs.
const BATCH: u64 = 256;

/// Plays one game, and notes what each crewmate believed when it voted.
pub fn play(setup: &Setup) -> Result<(Summary, Forecasts), SetupError> {
    let mut forecasts = Forecasts::default();
    let summary = Game::new(setup)?.play_out(|game, event| {
        let board = &game.world.board;
        if let EventKind::Vote { player, .. } = event.kind
            && board.player(player).role == Role::Crew
        {
            forecasts.add(
                game.minds[player.index()].belief(),
                board.living().without(player),
                board.impostors(),
            );
        }
    });
    Ok((summary, forecasts))
}

/// Plays `seeds` on the current thread pool, and hands the games to `take` in order of seed.
pub fn play_seeds<E: From<SetupError>>(
    setup: &Setup,
    seeds: Range<u64>,
    mut take: impl FnMut(Summary, Forecasts) -> Result<(), E>,
) -> Result<(), E> {
    for first in seeds.clone().step_by(BATCH as usize) {
        let batch = (first..first.saturating_add(BATCH).min(seeds.end)).into_par_iter();
        for game in batch.map(|seed| play(&Setup { seed, ..setup.clone() })).collect::<Vec<_>>() {
            let (summary, forecasts) = game?;
            take(summary, forecasts)?;
        }
    }
    Ok(())
}
