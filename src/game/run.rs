//! A game that can be rewound and edited at any tick that it has played.

use std::mem::discriminant;

use super::{Game, History, Setup, SetupError};
use crate::sim::{Edit, Goal, PlayerId, Refusal, Tick};

/// Ticks between the copies of the game that an edit in the past starts from.
const CHECKPOINT_INTERVAL: u32 = 600;

/// Names one drag of a slider or a vertex. Its edits replace each other, so that it is logged once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

struct Logged {
    tick: Tick,
    edit: Edit,
    gesture: Option<Gesture>,
}

pub struct Run {
    /// At the history's last tick.
    game: Game,
    history: History,
    /// In order of tick, each from before that tick's edits. The first is at tick 0.
    checkpoints: Vec<Game>,
    edits: Vec<Logged>,
}

impl Run {
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        let mut game = Game::new(setup)?;
        let checkpoints = vec![game.clone()];
        Ok(Self { history: History::new(&mut game), game, checkpoints, edits: Vec::new() })
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    #[cfg(test)]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays on until `tick` is in the history or the game is over.
    pub fn reach(&mut self, tick: Tick) {
        while self.history.last() < tick && !self.game.is_over() {
            self.step();
        }
    }

    fn step(&mut self) {
        self.game.step();
        if self.game.world.tick.0.is_multiple_of(CHECKPOINT_INTERVAL) {
            self.checkpoints.push(self.game.clone());
        }
        self.history.record(&mut self.game);
    }

    /// Applies an edit at `tick` and drops the old future. A refused edit changes nothing.
    pub fn edit(&mut self, tick: Tick, edit: Edit, gesture: Option<Gesture>) -> Result<(), Refusal> {
        let tick = tick.min(self.history.last());
        let mut kept = self.edits.partition_point(|logged| logged.tick <= tick);
        let amends = |last: &Logged| {
            last.tick == tick
                && gesture.is_some()
                && last.gesture == gesture
                && discriminant(&last.edit) == discriminant(&edit)
        };
        if self.edits[..kept].last().is_some_and(amends) {
            kept -= 1;
        }
        if kept == self.edits.len() && tick == self.history.last() {
            self.game.edit(&edit)?;
        } else {
            let mut game = self.replay(tick, kept);
            game.edit(&edit)?;
            self.game = game;
            self.edits.truncate(kept);
            self.checkpoints.retain(|checkpoint| checkpoint.world.tick <= tick);
            match tick {
                Tick(0) => self.history = History::new(&mut self.game),
                _ => self.history.cut(tick.plus(-1)),
            }
        }
        self.history.record(&mut self.game);
        self.edits.push(Logged { tick, edit, gesture });
        Ok(())
    }

    /// The game at `tick` after the first `edits` of the log, with that tick's events still to be read.
    fn replay(&self, tick: Tick, edits: usize) -> Game {
        let mut game = self.checkpoints[(tick.0 / CHECKPOINT_INTERVAL) as usize].clone();
        loop {
            let now = game.world.tick;
            for logged in self.edits[..edits].iter().filter(|logged| logged.tick == now) {
                game.edit(&logged.edit).expect("an edit that was accepted is accepted again");
            }
            if now >= tick {
                return game;
            }
            game.forget();
            game.step();
        }
    }

    /// The goals that a player could be ordered to take up at `tick`.
    pub fn orders(&self, tick: Tick, player: PlayerId) -> Vec<Goal> {
        if tick >= self.history.last() {
            return self.game.world.orders(player);
        }
        self.replay(tick, self.edits.len()).world.orders(player)
    }
}
