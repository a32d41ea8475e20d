//! Why a recording or a log of inputs is refused.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use crate::map::{MapError, Unplayable};
use crate::params::ParamError;
use crate::sim::PlayerId;

/// What is wrong with a recording or a log of inputs.
#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error(
        "the game is past the limit of 1,000 versions of its map, with 500,000 vertices in all"
    )]
    TooManyMaps,
    #[error("the game is past the limit of 100,000 versions of its parameters")]
    TooManyParams,
    #[error("its ticks are out of order, or a part is incomplete")]
    OutOfOrder,
    #[error("a player's beliefs are impossible")]
    ImpossibleBeliefs,
    #[error("it holds an answer that no agent could give")]
    ImpossibleAnswer,
    #[error("a state of the game holds more than a game can")]
    OversizedState,
    #[error("a task has more stages done than it has")]
    OverdoneTask,
    #[error("a position is past the coordinate limit")]
    PlaceOutOfRange,
    #[error("it refers to something that is not on its map")]
    NotOnMap,
    #[error("it refers to a map or parameters that it does not hold")]
    MissingResource,
    #[error("its players do not match its parameters")]
    WrongPlayerCount,
    #[error("`{0}` is not a player in this game")]
    UnknownPlayer(PlayerId),
    #[error(transparent)]
    Params(#[from] ParamError),
    #[error(transparent)]
    Map(#[from] MapError),
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
}
