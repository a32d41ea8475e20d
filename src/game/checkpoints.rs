//! Copies of a game from which any of its ticks can be reached quickly.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::sync::Arc;

use super::outside_minds::OutsideMinds;
use super::stepping::Script;
use super::{Game, Input};
use crate::sim::Tick;

/// Ticks between checkpoints.
const INTERVAL: u32 = 3_600;

/// The game after the first `inputs` of the log, with its tick's events still to be read.
#[derive(Clone)]
struct Checkpoint {
    inputs: usize,
    game: Arc<Game>,
}

/// The saved states of a game, from which a replay can start.
#[derive(Clone)]
pub(super) struct Checkpoints {
    /// The periodic checkpoints, in order of tick. The first is at tick 0, before any input.
    regular: Vec<Checkpoint>,
    /// The checkpoint from just before the last edit, so that a drag does not replay the game on
    /// every frame.
    before_edit: Option<Checkpoint>,
}

impl Checkpoints {
    pub fn new(start: &Game) -> Self {
        Self {
            regular: vec![Checkpoint {
                inputs: 0,
                game: start.clone().into(),
            }],
            before_edit: None,
        }
    }

    /// Takes a checkpoint if one is due. The game has just stepped, with that many `inputs` in its log.
    pub fn offer(&mut self, game: &Game, inputs: usize) {
        if game.world.tick.0.is_multiple_of(INTERVAL) {
            self.regular.push(Checkpoint {
                inputs,
                game: game.clone().into(),
            });
        }
    }

    /// The checkpoints that still hold once `game`, which has taken that many `inputs`, is edited.
    pub fn for_edit_of(&self, game: Game, inputs: usize) -> Self {
        let earlier = self
            .regular
            .iter()
            .filter(|checkpoint| checkpoint.precedes(inputs, game.world.tick));
        Self {
            regular: earlier.cloned().collect(),
            before_edit: Some(Checkpoint {
                inputs,
                game: game.into(),
            }),
        }
    }

    /// The game at `tick` after `log`, with that tick's events still to be read.
    pub fn game_at(&self, tick: Tick, log: &[(Tick, Input)], script: &impl Script) -> Game {
        let all = self.regular.iter().chain(&self.before_edit);
        let usable = all.filter(|checkpoint| checkpoint.precedes(log.len(), tick));
        let latest = usable
            .max_by_key(|checkpoint| checkpoint.game.world.tick)
            .unwrap_or(&self.regular[0]);
        latest.replay(tick, log, script, None)
    }

    /// Takes fresh minds through the game from its start to `tick`.
    pub fn catch_up(
        &self,
        minds: &mut OutsideMinds,
        tick: Tick,
        log: &[(Tick, Input)],
        script: &impl Script,
    ) {
        self.regular[0].replay(tick, log, script, Some(minds));
    }
}

impl Checkpoint {
    fn precedes(&self, inputs: usize, tick: Tick) -> bool {
        self.inputs <= inputs && self.game.world.tick <= tick
    }

    /// Plays on to `tick`, through the rest of `log`, and takes `minds` along.
    fn replay(
        &self,
        tick: Tick,
        log: &[(Tick, Input)],
        script: &impl Script,
        mut minds: Option<&mut OutsideMinds>,
    ) -> Game {
        let mut game = Game::clone(&self.game);
        let mut inputs = log[self.inputs..].iter().peekable();
        loop {
            if let Some((_, input)) = inputs.next_if(|(logged, _)| *logged == game.world.tick) {
                if let Input::Answer(_, answer) = input
                    && let Some(minds) = &mut minds
                {
                    minds.recall(&game, answer);
                }
                input.apply(&mut game, script);
            } else if game.world.tick < tick && !game.is_over() {
                game.drop_unread();
                game.step_with(script);
            } else {
                return game;
            }
        }
    }
}
