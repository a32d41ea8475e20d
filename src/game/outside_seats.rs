//! Minds from outside, and the seats that they take.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use super::{Game, now, put_question};
use crate::agent::{Answer, Mind, Percept, Reply};
use crate::sim::{GameState, PlayerId, PlayerSet, Role, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Player(PlayerId),
    Side(Role),
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match &*text.trim().to_lowercase() {
            "crew" => Ok(Self::Side(Role::Crew)),
            "impostors" => Ok(Self::Side(Role::Impostor)),
            _ => PlayerId::parse(text).map(Self::Player).ok_or(format!(
                "`{text}` is not a seat: write crew, impostors, a colour like red, or a number from 1 to 15"
            )),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Player(player) => player.name(),
            Self::Side(Role::Crew) => "crew",
            Self::Side(Role::Impostor) => "impostors",
        })
    }
}

type Maker = Arc<dyn Fn() -> Box<dyn Mind> + Send + Sync>;

/// Which seats go to minds of your own. All others keep their built-in agents.
#[derive(Clone, Default)]
pub struct Lineup(Vec<(Seat, Maker)>);

impl fmt::Debug for Lineup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(seat, _)| seat.to_string())).finish()
    }
}

impl Lineup {
    pub(crate) fn add<M: Mind + 'static>(
        &mut self,
        seat: Seat,
        make: impl Fn() -> M + Send + Sync + 'static,
    ) {
        self.0.push((seat, Arc::new(move || Box::new(make()))));
    }

    /// Refuses a seat that a game of this size does not have.
    pub(crate) fn check(&self, players: u32) -> Result<(), String> {
        let absent = self
            .0
            .iter()
            .find(|(seat, _)| matches!(seat, Seat::Player(player) if u32::from(player.0) >= players));
        absent.map_or(Ok(()), |(seat, _)| Err(format!("{seat} is not in a game of {players} players")))
    }

    /// A player's own seat goes before its side's, and a later entry before an earlier one.
    fn maker(&self, game_state: &GameState, player: PlayerId) -> Option<&Maker> {
        let find = |wanted: Seat| self.0.iter().rfind(|(seat, _)| *seat == wanted).map(|(_, maker)| maker);
        find(Seat::Player(player)).or_else(|| find(Seat::Side(game_state.player(player).role)))
    }

    pub(super) fn seats(&self, game_state: &GameState) -> PlayerSet {
        game_state.everyone().iter().filter(|&player| self.maker(game_state, player).is_some()).collect()
    }
}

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
    pub fn seat(lineup: &Lineup, game: &Game) -> Self {
        let game_state = &game.world.game_state;
        let make = |player| {
            lineup
                .maker(game_state, player)
                .filter(|_| game.outside_seats.contains(player))
                .map(|make| make())
        };
        Self(game_state.everyone().iter().map(make).collect())
    }

    pub fn dismiss(&mut self, player: PlayerId) {
        self.0[player.index()] = None;
    }

    pub fn deliver(&mut self, game: &mut Game) {
        for (player, observation) in game.mail.drain(..) {
            if let Some(mind) = &mut self.0[player.index()] {
                mind.perceive(&Percept { now: &now(&game.world), observation: &observation });
            }
        }
    }

    pub fn recall(&mut self, game: &Game, answer: &Answer) {
        if let Some(mind) = game.awaited().and_then(|player| self.0[player.index()].as_mut()) {
            put_question(&game.world, Duration::ZERO, |question| mind.recall(question, answer));
        }
    }

    /// The awaited guest's legal answer, or `None` while it thinks.
    pub fn ask(&mut self, game: &Game, patience: Duration) -> Result<Option<Answer>, AgentFailure> {
        let Some(player) = game.awaited() else { return Ok(None) };
        let failure = |cause: &str| AgentFailure { player, tick: game.world.tick, cause: cause.to_owned() };
        let mind = self.0[player.index()]
            .as_mut()
            .ok_or_else(|| failure("no agent is seated, and a recording holds no commands"))?;
        let reply = put_question(&game.world, patience, |question| match mind.answer(question) {
            Reply::Ready(answer) => {
                question.objection(&answer.action).map_or(Ok(Some(answer)), |why| Err(failure(why)))
            }
            Reply::Pending => Ok(None),
            Reply::Failed(cause) => Err(failure(&cause)),
        });
        reply.unwrap_or(Ok(None))
    }
}
