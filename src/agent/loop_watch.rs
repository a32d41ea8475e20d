//! Notices an agent that chooses one goal over and over because the goal ends at once. The tests and the soak test use it.

use super::{Choice, Decision};
use crate::sim::{MAX_PLAYERS, Occasion, PlayerId, Prompt, Tick};

/// A goal loops if it ends within these seconds, and is chosen again, so many times in a row.
const AT_ONCE: f64 = 0.3;
const REPEATS: u32 = 4;

#[derive(Clone, Copy)]
struct Streak {
    choice: Choice,
    tick: Tick,
    repeats: u32,
}

/// Each player's last choice, and how often it has come in a row.
#[derive(Default)]
pub struct LoopWatch([Option<Streak>; MAX_PLAYERS]);

impl LoopWatch {
    /// Takes in a player's next decision.
    pub fn is_looping(&mut self, player: PlayerId, decision: &Decision) -> bool {
        let Decision { tick, prompt, .. } = *decision;
        let choice = decision.winner().choice;
        let streak = &mut self.0[player.index()];
        let repeats = match *streak {
            Some(last) if last.choice == choice && tick.since(last.tick) < AT_ONCE => {
                last.repeats + u32::from(prompt == Prompt::Choose(Occasion::GoalEnded))
            }
            _ => 0,
        };
        *streak = Some(Streak {
            choice,
            tick,
            repeats,
        });
        repeats >= REPEATS
    }
}
