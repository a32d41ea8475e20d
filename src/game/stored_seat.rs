//! Stores a player who may be one of a trace's: by its colour, or by its seat where the colours have run out.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::sim::{MAX_PLAYERS, MAX_SEATS, PlayerId};

/// A player as it is stored: a colour, or the index of a seat.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredSeat {
    Color(PlayerId),
    Index(u8),
}

impl StoredSeat {
    fn of(player: PlayerId) -> Self {
        if player.index() < MAX_PLAYERS {
            Self::Color(player)
        } else {
            Self::Index(player.0)
        }
    }

    fn player(self) -> PlayerId {
        match self {
            Self::Color(player) => player,
            Self::Index(index) => PlayerId(index.min(MAX_SEATS as u8 - 1)),
        }
    }
}

/// Serializes a `PlayerId`, for `#[serde(with)]`.
pub mod seat {
    use super::{Deserialize, Deserializer, PlayerId, Serialize, Serializer, StoredSeat};

    pub fn serialize<S: Serializer>(player: &PlayerId, output: S) -> Result<S::Ok, S::Error> {
        StoredSeat::of(*player).serialize(output)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<PlayerId, D::Error> {
        StoredSeat::deserialize(input).map(StoredSeat::player)
    }
}

/// Serializes an `Option<PlayerId>`, for `#[serde(with)]`.
pub mod optional_seat {
    use super::{Deserialize, Deserializer, PlayerId, Serialize, Serializer, StoredSeat};

    pub fn serialize<S: Serializer>(
        player: &Option<PlayerId>,
        output: S,
    ) -> Result<S::Ok, S::Error> {
        player.map(StoredSeat::of).serialize(output)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<PlayerId>, D::Error> {
        Ok(Option::deserialize(input)?.map(StoredSeat::player))
    }
}
