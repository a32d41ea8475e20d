//! Plays a game straight through, with no history.

use super::outside_minds::{OutsideMinds, POLL_INTERVAL};
use super::stepping::Unscripted;
use super::{AgentFailure, Game, Setup, SetupError, Summary};
use crate::sim::Event;

/// Why a game did not reach its end.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Agent(#[from] AgentFailure),
}

impl Setup {
    /// Plays to the end. `watch` gets each event on the tick that it happened.
    pub fn play(&self, mut watch: impl FnMut(&Game, &Event)) -> Result<Summary, PlayError> {
        self.play_watching(|game| {
            for event in game.world.events() {
                watch(game, event);
            }
        })
    }

    /// Plays to the end. `watch` gets the game after each step and each outside answer, with the events of that alone.
    pub fn play_watching(&self, mut watch: impl FnMut(&Game)) -> Result<Summary, PlayError> {
        let mut game = Game::start(self)?;
        let mut minds = OutsideMinds::new(&self.lineup, &game);
        loop {
            watch(&game);
            game.drop_unread();
            if let Some(summary) = game.summary() {
                minds.announce_end(&game);
                return Ok(summary);
            }
            if game.awaited().is_none() {
                game.step();
            } else if let Some(answer) = minds.ask(&game, POLL_INTERVAL)? {
                game.carry_out(&answer, &Unscripted);
            } else {
                std::thread::yield_now();
            }
        }
    }
}
