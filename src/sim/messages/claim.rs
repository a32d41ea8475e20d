//! What is said in meetings. The serialized names are those of the agents' protocol.

use serde::{Deserialize, Serialize};

use crate::geom::Point;
use crate::map::Level;
use crate::sim::{PlayerId, Tick};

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

    /// The player whom it accuses of anything.
    pub(crate) fn accused(self) -> Option<PlayerId> {
        if let Self::Accuses { player, .. } = self {
            Some(player)
        } else {
            None
        }
    }

    /// Whether it is what the speaker concludes, and not what it says that it saw.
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
        let place = |at| level.place_name(at);
        match self {
            Self::WasAt { at, tick } => format!("I was in {} at {tick}.", place(at)),
            Self::Saw { player, at, tick } => format!("I saw {player} in {} at {tick}.", place(at)),
            Self::VouchesAlibi { player, from, to } => {
                format!("{player} was with me from {from} to {to}.")
            }
            Self::VouchesTask { player, at, .. } => {
                format!("{player} did a visual task in {}.", place(at))
            }
            Self::Accuses {
                player,
                charge,
                at,
                tick,
            } => match charge {
                Charge::Kill => format!("I saw {player} kill in {} at {tick}!", place(at)),
                Charge::Vent => format!("I saw {player} vent in {} at {tick}!", place(at)),
                Charge::Speed => format!("{player} got to {} too fast to have walked.", place(at)),
                Charge::Lie => format!("{player} is lying about {} at {tick}.", place(at)),
                Charge::Suspicion => format!("I think it is {player}."),
            },
        }
    }
}
