//! Which seats go to minds from outside.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::agent::Mind;
use crate::sim::{GameState, PlayerId, PlayerSet, Role};

/// Where an outside mind sits: in one player's seat, or in the seats of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Player(PlayerId),
    Side(Role),
}

/// Why a seat cannot be given to a mind.
#[derive(Debug, thiserror::Error)]
pub enum SeatError {
    #[error(
        "`{0}` is not a seat: write crew, impostors, a colour like red, or a number from 1 to 15"
    )]
    Unknown(String),
    #[error("{player} is not in a game of {players} players")]
    NotInGame { player: PlayerId, players: u32 },
}

impl FromStr for Seat {
    type Err = SeatError;

    fn from_str(text: &str) -> Result<Self, SeatError> {
        match &*text.trim().to_lowercase() {
            "crew" => Ok(Self::Side(Role::Crew)),
            "impostors" => Ok(Self::Side(Role::Impostor)),
            _ => PlayerId::parse(text)
                .map(Self::Player)
                .ok_or_else(|| SeatError::Unknown(text.to_owned())),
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

impl Seat {
    pub fn players(self, game_state: &GameState) -> PlayerSet {
        match self {
            Self::Player(player) => game_state.everyone() & PlayerSet::only(player),
            Self::Side(role) => game_state.select(|player| player.role == role),
        }
    }

    /// Refuses a seat that a game of this size does not have.
    pub fn check(self, players: u32) -> Result<(), SeatError> {
        match self {
            Self::Player(player) if u32::from(player.0) >= players => {
                Err(SeatError::NotInGame { player, players })
            }
            _ => Ok(()),
        }
    }
}

/// Makes a new mind for a seat.
pub(super) type MindFactory = Arc<dyn Fn() -> Box<dyn Mind> + Send + Sync>;

/// Which seats go to minds of your own. All others keep their built-in agents.
#[derive(Clone, Default)]
pub struct Lineup(Vec<(Seat, MindFactory)>);

impl fmt::Debug for Lineup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.0.iter().map(|(seat, _)| seat.to_string()))
            .finish()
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

    /// Gives every seat to the mind that `wrap` makes of the one that this lineup has for it, if any.
    #[cfg(feature = "cli")]
    pub(crate) fn wrapped<M: Mind + 'static>(
        &self,
        wrap: impl Fn(Option<Box<dyn Mind>>) -> M + Clone + Send + Sync + 'static,
    ) -> Self {
        let mut wrapped = Self::default();
        let sides = [Role::Crew, Role::Impostor].map(|role| (Seat::Side(role), None));
        for (seat, make) in sides.into_iter().chain(
            self.0
                .iter()
                .map(|(seat, make)| (*seat, Some(make.clone()))),
        ) {
            let wrap = wrap.clone();
            wrapped.add(seat, move || wrap(make.as_ref().map(|make| make())));
        }
        wrapped
    }

    /// Refuses a seat that a game of this size does not have.
    pub(crate) fn check(&self, players: u32) -> Result<(), SeatError> {
        self.0.iter().try_for_each(|(seat, _)| seat.check(players))
    }

    /// A player's own seat goes before its side's, and a later entry before an earlier one.
    pub(super) fn factory(&self, game_state: &GameState, player: PlayerId) -> Option<&MindFactory> {
        let find = |wanted: Seat| {
            self.0
                .iter()
                .rfind(|(seat, _)| *seat == wanted)
                .map(|(_, factory)| factory)
        };
        find(Seat::Player(player)).or_else(|| find(Seat::Side(game_state.player(player).role)))
    }

    pub(super) fn seats(&self, game_state: &GameState) -> PlayerSet {
        game_state
            .everyone()
            .iter()
            .filter(|&player| self.factory(game_state, player).is_some())
            .collect()
    }
}
