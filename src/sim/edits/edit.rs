//! The changes that can be made to a running game from outside it, and why one is refused.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::sync::Arc;

use crate::geom::Point;
use crate::map::{AreaId, Level};
use crate::params::Params;
use crate::sim::{Goal, IllegalAnswer, KeyboardInput, PlayerId, SabotageKind};

/// A change to a running game. Each is logged with its tick, so that a replay makes it again.
#[derive(Clone)]
pub enum Edit {
    /// New parameters. Only those of the class `Rule` take effect.
    Rules(Arc<Params>),
    Level(Arc<Level>),
    Intervene(Intervention),
    Keyboard(KeyboardInput),
}

/// Something that the user makes happen in a game, whatever its players would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intervention {
    Move(PlayerId, Point),
    Kill(PlayerId),
    Sabotage(SabotageKind),
    Repair,
    Lock(AreaId),
    CallMeeting(PlayerId),
    Order(PlayerId, Goal),
}

/// Why an edit was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("this is a trace of your game, which Ghostlight only watches")]
    NotSimulated,
    #[error("the game is over; go back to an earlier tick")]
    GameOver,
    #[error("that has to wait until the meeting is over")]
    InMeeting,
    #[error("{0} is dead")]
    Dead(PlayerId),
    #[error("{0} cannot do that now")]
    Illegal(PlayerId),
    #[error("there is no such player in this game")]
    NoSuchPlayer,
    #[error("the map lacks the equipment for that")]
    NoEquipment,
    #[error("a sabotage is already running")]
    AlreadySabotaged,
    #[error("nothing is sabotaged")]
    NothingToRepair,
    #[error("no player is played from the keyboard")]
    NoKeyboardSeat,
    #[error(transparent)]
    BadStatement(IllegalAnswer),
    #[error("today's rules do not reproduce this recording from tick {} on, so it can be changed only before that", .0.0)]
    Outdated(crate::sim::Tick),
    #[error(transparent)]
    Unplayable(#[from] crate::map::Unplayable),
}
