//! Who won a game, and why.

use serde::{Deserialize, Serialize};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The crew finished every task.
    Tasks,
    /// No impostor is left.
    Ejection,
    /// The impostors are as many as the living crew.
    Parity,
    /// The reactor melted down.
    Reactor,
    /// The oxygen ran out.
    Oxygen,
    /// The time limit passed.
    Timeout,
}

/// The side that won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Winner {
    /// The crew.
    Crew,
    /// The impostors.
    Impostors,
    /// Neither side.
    None,
}

impl Cause {
    #[cfg(any(feature = "app", feature = "python"))]
    pub(crate) const ALL: [Self; 6] = [
        Self::Tasks,
        Self::Ejection,
        Self::Parity,
        Self::Reactor,
        Self::Oxygen,
        Self::Timeout,
    ];

    pub(crate) fn winner(self) -> Winner {
        match self {
            Self::Tasks | Self::Ejection => Winner::Crew,
            Self::Parity | Self::Reactor | Self::Oxygen => Winner::Impostors,
            Self::Timeout => Winner::None,
        }
    }

    /// The cause as files and results spell it.
    #[cfg(any(feature = "app", feature = "python"))]
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Tasks => "tasks",
            Self::Ejection => "ejection",
            Self::Parity => "parity",
            Self::Reactor => "reactor",
            Self::Oxygen => "oxygen",
            Self::Timeout => "timeout",
        }
    }

    /// Who won and why, as a sentence.
    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::Tasks => "The crew wins: every task is done",
            Self::Ejection => "The crew wins: no impostor is left",
            Self::Parity => "The impostors win: they match the crew in number",
            Self::Reactor => "The impostors win: the reactor melted down",
            Self::Oxygen => "The impostors win: the oxygen ran out",
            Self::Timeout => "Nobody wins: time ran out",
        }
    }
}
