//! Finds every player that a stored value names.
//!
//! Players are used as indices, so a file may name only those of its own game. The macros in `mirror` implement
//! this for each stored type, which leaves no field to be forgotten.

use std::sync::Arc;

use super::error::RecordingError;
use crate::geom::{DoorSet, Point};
use crate::map::{AreaId, ConsoleId, VentId};
use crate::sim::{PlayerId, PlayerSet, Tick};

/// A stored value whose players can be listed, and so checked against the size of the game.
pub trait NamedPlayers {
    fn named_players(&self) -> PlayerSet;

    /// Refuses any who is not in a game of that many players.
    fn check_players(&self, players: u32) -> Result<(), RecordingError> {
        let stranger = self
            .named_players()
            .iter()
            .find(|player| player.index() >= players as usize);
        stranger.map_or(Ok(()), |player| Err(RecordingError::UnknownPlayer(player)))
    }
}

/// The union of the players that several values name.
macro_rules! named_in {
    ($($value:expr),* $(,)?) => {
        $crate::sim::PlayerSet::NONE $(| $crate::files::recording::named_players::NamedPlayers::named_players($value))*
    };
}

/// Implements [`NamedPlayers`] for a type, given how to find them in one of its values.
macro_rules! names_players {
    ($type:ty, |$stored:ident| $players:expr) => {
        impl $crate::files::recording::named_players::NamedPlayers for $type {
            fn named_players(&self) -> $crate::sim::PlayerSet {
                let $stored = self;
                $players
            }
        }
    };
}

pub(super) use {named_in, names_players};

macro_rules! names_nobody {
    ($($type:ty),*) => {$(
        impl NamedPlayers for $type {
            fn named_players(&self) -> PlayerSet {
                PlayerSet::NONE
            }
        }
    )*};
}

names_nobody!(
    bool,
    i8,
    u8,
    u32,
    usize,
    f32,
    f64,
    String,
    Arc<str>,
    [[f64; 2]; 2],
    [f32; 32]
);
names_nobody!(Point, DoorSet, AreaId, ConsoleId, VentId, Tick);

names_players! { PlayerId, |player| PlayerSet::only(*player) }
names_players! { PlayerSet, |players| *players }

impl<T: NamedPlayers> NamedPlayers for Option<T> {
    fn named_players(&self) -> PlayerSet {
        self.as_ref().map_or(PlayerSet::NONE, T::named_players)
    }
}

impl<T: NamedPlayers> NamedPlayers for Box<T> {
    fn named_players(&self) -> PlayerSet {
        T::named_players(self)
    }
}

impl<T: NamedPlayers> NamedPlayers for Vec<T> {
    fn named_players(&self) -> PlayerSet {
        self.iter()
            .fold(PlayerSet::NONE, |all, item| all | item.named_players())
    }
}

impl<A: NamedPlayers, B: NamedPlayers> NamedPlayers for (A, B) {
    fn named_players(&self) -> PlayerSet {
        named_in!(&self.0, &self.1)
    }
}
