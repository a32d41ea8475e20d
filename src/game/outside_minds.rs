//! Puts a game's questions to the [`Mind`]s that hold its outside seats.

use std::time::Duration;

use super::{Game, Lineup};
use crate::agent::{Answer, Mind, Reply};
use crate::sim::{PlayerId, Tick};

/// How long a caller with nothing else to do lets a mind think before it asks again.
pub const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Which outside agent failed, when, and why.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{player}'s agent failed at tick {}: {cause}", .tick.0)]
pub struct AgentFailure {
    pub player: PlayerId,
    pub tick: Tick,
    pub cause: String,
}

/// The live minds of one game, by seat.
pub(super) struct OutsideMinds(Vec<Option<Box<dyn Mind>>>);

impl OutsideMinds {
    pub fn new(lineup: &Lineup, game: &Game) -> Self {
        let game_state = &game.world.game_state;
        let mind_for = |player| {
            let make = lineup.factory(game_state, player)?;
            game.outside_seats.contains(player).then(|| make())
        };
        Self(game_state.everyone().iter().map(mind_for).collect())
    }

    pub fn dismiss(&mut self, player: PlayerId) {
        self.0[player.index()] = None;
    }

    /// Tells each mind that the game is over. Call it once.
    pub fn announce_end(&mut self, game: &Game) {
        debug_assert!(game.is_over(), "the game is over");
        for (player, mind) in game.world.game_state.everyone().iter().zip(&mut self.0) {
            if let Some(mind) = mind {
                mind.on_game_over(game.perceived(player));
            }
        }
    }

    /// Tells the awaited mind what was answered to the open question before it was seated.
    pub fn recall(&mut self, game: &Game, answer: &Answer) {
        if let Some(question) = game.question()
            && let Some(mind) = &mut self.0[question.here.me.index()]
        {
            mind.recall(&question, answer);
        }
    }

    /// The awaited mind's legal answer, or `None` while it thinks.
    pub fn ask(&mut self, game: &Game, patience: Duration) -> Result<Option<Answer>, AgentFailure> {
        let Some(mut question) = game.question() else {
            return Ok(None);
        };
        question.patience = patience;
        let player = question.here.me;
        let failure = |cause: &str| AgentFailure {
            player,
            tick: game.world.tick,
            cause: cause.to_owned(),
        };
        let Some(mind) = &mut self.0[player.index()] else {
            return Err(failure(
                "no agent is seated, and a recording holds no commands",
            ));
        };
        match mind.answer(&question) {
            Reply::Ready(answer) => {
                question
                    .check(&answer.action)
                    .map_err(|illegal| failure(&illegal.to_string()))?;
                Ok(Some(answer))
            }
            Reply::Pending => Ok(None),
            Reply::Failed(cause) => Err(failure(&cause)),
        }
    }
}
