//! The kinds of sabotage, and the panels at which each is repaired.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::outcome::Cause;
use crate::map::{ConsoleId, ConsoleKind, Level};

/// A system of the ship that impostors can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum SabotageKind {
    Reactor,
    Oxygen,
    Lights,
    Comms,
}

impl SabotageKind {
    pub(crate) const ALL: [Self; 4] = [Self::Reactor, Self::Oxygen, Self::Lights, Self::Comms];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Reactor => "reactor",
            Self::Oxygen => "oxygen",
            Self::Lights => "lights",
            Self::Comms => "comms",
        }
    }

    /// How the game ends if it is not fixed in time. `None` for one that only hinders the crew.
    pub(crate) fn ending(self) -> Option<Cause> {
        match self {
            Self::Reactor => Some(Cause::Reactor),
            Self::Oxygen => Some(Cause::Oxygen),
            Self::Lights | Self::Comms => None,
        }
    }

    /// Whether the crew loses if it is not fixed in time.
    pub(crate) fn is_critical(self) -> bool {
        self.ending().is_some()
    }

    /// The consoles at which it is repaired. Empty if the map lacks the equipment.
    pub(crate) fn panels(self, level: &Level) -> SmallVec<[ConsoleId; 2]> {
        let kind = match self {
            Self::Reactor => ConsoleKind::Reactor,
            Self::Oxygen => ConsoleKind::Oxygen,
            Self::Lights => ConsoleKind::Lights,
            Self::Comms => ConsoleKind::Comms,
        };
        let needed = kind.needed();
        let panels: SmallVec<_> = level.play_area.equipment(kind).take(needed).collect();
        if panels.len() == needed {
            panels
        } else {
            SmallVec::new()
        }
    }
}
