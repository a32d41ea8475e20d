//! What reaches a game from outside, and the log of it.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::sync::Arc;

use super::Game;
use super::stepping::Script;
use crate::agent::Answer;
use crate::sim::{Edit, PlayerId, PlayerSet, Tick};

/// Names one drag of a slider or a vertex. Its edits replace each other, so that it is logged once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

/// Something from outside the game. A run logs each with its tick.
#[derive(Clone)]
pub enum Input {
    Edit(Edit, Option<Gesture>),
    Answer(PlayerId, Arc<Answer>),
    /// The player's built-in agent takes its seat back.
    Dismiss(PlayerId),
}

/// The log of all that came from outside a game. With its setup, today's agents play that game
/// again.
#[derive(Clone, Default)]
pub struct InputLog {
    /// The seats that outside minds held at the start.
    pub outside_seats: PlayerSet,
    /// The inputs, in the order of their ticks.
    pub inputs: Vec<(Tick, Input)>,
}

impl InputLog {
    pub fn is_empty(&self) -> bool {
        self.outside_seats.is_empty() && self.inputs.is_empty()
    }
}

impl Input {
    /// Says whether it was accepted. If not, the game is as it was.
    pub(super) fn apply(&self, game: &mut Game, script: &impl Script) -> bool {
        match self {
            Self::Edit(edit, _) => return game.edit(edit, script).is_ok(),
            Self::Answer(player, answer) => {
                if game.awaited() != Some(*player) || game.check_answer(answer).is_err() {
                    return false;
                }
                game.carry_out(answer, script);
            }
            Self::Dismiss(player) => game.dismiss(*player, script),
        }
        true
    }
}
