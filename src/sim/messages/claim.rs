//! What is said in meetings. The serialized names are those of the agents' protocol.

use serde::{Deserialize, Serialize};

use crate::geom::Point;
use crate::map::Level;
use crate::sim::{PlayerId, Roster, Tick};

/// One thing said in a meeting. It need not be true.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "claim", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the protocol's manual describes them")]
pub enum Claim {
    WasAt {
        at: Point,
        tick: Tick,
    },
    Saw {
        player: PlayerId,
        at: Point,
        tick: Tick,
    },
    /// The player never left the speaker's sight in that time.
    VouchesAlibi {
        player: PlayerId,
        from: Tick,
        to: Tick,
    },
    /// The player did a visual task.
    VouchesTask {
        player: PlayerId,
        at: Point,
        tick: Tick,
    },
    Accuses {
        player: PlayerId,
        charge: Charge,
        at: Point,
        tick: Tick,
    },
}

/// What a player is accused of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the protocol's manual describes them")]
pub enum Charge {
    Kill,
    Vent,
    /// Got somewhere faster than anyone can walk.
    Speed,
    Lie,
    /// Nothing more than the speaker's belief.
    Suspicion,
}

/// The time and, if there is one, the place that a claim or an item of evidence is about.
#[derive(Clone, Copy)]
pub struct Subject {
    pub tick: Tick,
    pub at: Option<Point>,
}

impl Claim {
    pub(crate) fn about(self) -> Subject {
        match self {
            Self::VouchesAlibi { from, .. } => Subject {
                tick: from,
                at: None,
            },
            Self::Accuses {
                charge: Charge::Suspicion,
                tick,
                ..
            } => Subject { tick, at: None },
            Self::WasAt { at, tick }
            | Self::Saw { at, tick, .. }
            | Self::VouchesTask { at, tick, .. }
            | Self::Accuses { at, tick, .. } => Subject { tick, at: Some(at) },
        }
    }

    /// The other player whom it speaks of.
    pub(crate) fn other_player(self) -> Option<PlayerId> {
        match self {
            Self::WasAt { .. } => None,
            Self::Saw { player, .. }
            | Self::VouchesAlibi { player, .. }
            | Self::VouchesTask { player, .. }
            | Self::Accuses { player, .. } => Some(player),
        }
    }

    /// The player whom it accuses of anything.
    pub(crate) fn accused(self) -> Option<PlayerId> {
        if let Self::Accuses { player, .. } = self {
            Some(player)
        } else {
            None
        }
    }

    /// Whether it is what the speaker concludes, and not what it says that it saw.
    #[cfg(any(feature = "paint", test))]
    pub(crate) fn is_opinion(self) -> bool {
        matches!(
            self,
            Self::Accuses {
                charge: Charge::Suspicion | Charge::Lie,
                ..
            }
        )
    }

    /// In the speaker's own words.
    pub(crate) fn describe(self, level: &Level) -> String {
        self.describe_with(level, Roster::COLORS)
    }

    /// The same with the names that a game gives its players.
    pub(crate) fn describe_with(self, level: &Level, roster: &Roster) -> String {
        let place = |at| level.place_name(at);
        let name = self.other_player().map_or("", |player| roster.name(player));
        match self {
            Self::WasAt { at, tick } => format!("I was in {} at {tick}.", place(at)),
            Self::Saw { at, tick, .. } => format!("I saw {name} in {} at {tick}.", place(at)),
            Self::VouchesAlibi { from, to, .. } => {
                format!("{name} was with me from {from} to {to}.")
            }
            Self::VouchesTask { at, .. } => {
                format!("{name} did a visual task in {}.", place(at))
            }
            Self::Accuses {
                charge, at, tick, ..
            } => match charge {
                Charge::Kill => format!("I saw {name} kill in {} at {tick}!", place(at)),
                Charge::Vent => format!("I saw {name} vent in {} at {tick}!", place(at)),
                Charge::Speed => format!("{name} got to {} too fast to have walked.", place(at)),
                Charge::Lie => format!("{name} is lying about {} at {tick}.", place(at)),
                Charge::Suspicion => format!("I think it is {name}."),
            },
        }
    }
}
