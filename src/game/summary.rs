//! The result of a game.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::sim::{Cause, Life, Role, Winner};

/// How a game ended. `ghostlight run --json` prints these fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The seed that dealt the game.
    pub seed: u64,
    /// The game's length, at 60 ticks per second.
    pub ticks: u32,
    /// The side that won.
    pub winner: Winner,
    /// Why it ended.
    pub cause: Cause,
    /// Players killed.
    pub kills: u32,
    /// Meetings held.
    pub meetings: u32,
    /// Impostors voted out.
    pub ejected_impostors: u32,
    /// Crewmates voted out.
    pub ejected_crew: u32,
    /// Tasks that the crew finished.
    pub tasks_done: u32,
    /// Tasks that the crew was dealt.
    pub tasks_total: u32,
    /// A fingerprint of the final state, in hexadecimal.
    pub hash: String,
    /// Turns that outside agents left to the built-in ones.
    #[serde(default)]
    pub built_in_turns: u32,
    /// The number of turns that outside agents were given, including those that the built-in agent
    /// took for them.
    #[serde(default)]
    pub outside_turns: u32,
}

impl Game {
    /// The game's result. `None` until the game is over.
    pub fn summary(&self) -> Option<Summary> {
        self.world
            .game_state
            .ended
            .map(|cause| self.summary_as(cause))
    }

    /// The game's result as if it ended now, for that cause.
    pub(crate) fn summary_as(&self, cause: Cause) -> Summary {
        let game_state = &self.world.game_state;
        let ejected = |role| {
            game_state
                .select(|p| p.role == role && matches!(p.life, Life::Ejected { .. }))
                .len() as u32
        };
        let (tasks_done, tasks_total) = game_state.task_bar();
        Summary {
            seed: self.seed,
            ticks: self.world.tick.0,
            winner: cause.winner(),
            cause,
            kills: game_state
                .select(|player| matches!(player.life, Life::Killed { .. }))
                .len() as u32,
            meetings: game_state.meetings,
            ejected_impostors: ejected(Role::Impostor),
            ejected_crew: ejected(Role::Crew),
            tasks_done,
            tasks_total,
            hash: format!("{:016x}", self.world.hash()),
            built_in_turns: self.built_in_turns,
            outside_turns: self.outside_turns,
        }
    }
}
