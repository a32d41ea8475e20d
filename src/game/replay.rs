//! Plays a history again, from its setup, its log of inputs and the choices that it holds.

use super::checkpoints::Checkpoints;
use super::stepping::Script;
use super::{Difference, Game, History, Input, Setup};
use crate::agent::Decision;
use crate::sim::{Action, PlayerId, PlayerSet, Tick};

/// The most claims in one replayed turn, which is more than any built-in agent has made. Weighing a
/// claim takes time, so a file may not hold any number.
const MAX_CLAIMS: usize = 256;

impl Script for History {
    fn decision(&self, player: PlayerId, index: usize) -> Option<&Decision> {
        self.mind(player)?.decisions.get(index)
    }

    fn statement(&self, speaker: PlayerId, tick: Tick) -> Option<Action> {
        if tick > self.last {
            return None;
        }
        let said = self.statement_at(speaker, tick).unwrap_or_default();
        (said.claims.len() <= MAX_CLAIMS).then(|| Action::Say {
            claims: said.claims.to_vec(),
            speech: said.speech.to_owned(),
        })
    }
}

/// A history, played again under today's rules.
pub struct Replay {
    /// Where it got to.
    pub game: Game,
    /// The first thing that was not as the history has it.
    pub difference: Option<Difference>,
    pub(super) checkpoints: Checkpoints,
}

impl Replay {
    /// Starts a replay of `original` at tick 0. `None` if the setup can no longer host a game.
    pub(super) fn new(
        setup: &Setup,
        outside_seats: PlayerSet,
        log: &[(Tick, Input)],
        original: &History,
    ) -> Option<Self> {
        let mut game = Game::start_with(setup, |_| outside_seats, original).ok()?;
        let mut checkpoints = Checkpoints::new(&game);
        let mut again = game.start_history();
        let is_finished = original.at(Tick::NEVER).game_state.ended.is_some();
        // A finished game is played to whatever end it now comes to, so that another length shows
        // as a difference.
        let end = if is_finished {
            Tick::NEVER
        } else {
            original.last()
        };

        let mut accepted = 0;
        let mut is_refused = false;
        loop {
            // Inputs come before the step of their tick. After one is refused, the later ones were
            // meant for another game, so none is applied.
            let due = log
                .get(accepted)
                .filter(|(tick, _)| *tick == game.world.tick && !is_refused);
            if let Some((_, input)) = due {
                is_refused = !input.apply(&mut game, original);
                accepted += usize::from(!is_refused);
            } else if game.world.tick < end && !game.is_over() && game.awaited().is_none() {
                game.step_with(original);
                checkpoints.offer(&game, accepted);
            } else {
                break;
            }
            game.record_in(&mut again);
        }

        let refusal = log.get(accepted).map(|&(tick, _)| Difference {
            tick,
            what: "whether a logged edit or answer is accepted",
        });
        let differences = [original.first_difference_in_play(&again), refusal];
        let difference = differences
            .into_iter()
            .flatten()
            .min_by_key(|difference| difference.tick);
        Some(Self {
            game,
            difference,
            checkpoints,
        })
    }
}
