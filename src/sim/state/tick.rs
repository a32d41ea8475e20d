//! The game's clock.

use std::fmt;

use serde::{Deserialize, Serialize};

pub const TICKS_PER_SECOND: f64 = 60.0;

/// A moment of a game, counted from its start in sixtieths of a second.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tick(pub u32);

impl Tick {
    pub(crate) const NEVER: Self = Self(u32::MAX);

    /// The tick that many later, or earlier if negative. It stops at 0 and at [`Self::NEVER`].
    pub(crate) fn plus(self, ticks: i64) -> Self {
        Self((i64::from(self.0) + ticks).clamp(0, u32::MAX.into()) as u32)
    }

    /// The tick `seconds` later, or earlier if they are negative.
    pub(crate) fn after(self, seconds: f64) -> Self {
        self.plus((seconds * TICKS_PER_SECOND).round() as i64)
    }

    /// Seconds from `earlier` to this tick; negative if it is in fact later.
    pub(crate) fn since(self, earlier: Self) -> f64 {
        (f64::from(self.0) - f64::from(earlier.0)) / TICKS_PER_SECOND
    }

    /// Seconds since the game began.
    pub(crate) fn seconds(self) -> f64 {
        self.since(Self(0))
    }
}

/// As a game clock: `1:05.2`.
impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{:02}.{}",
            self.0 / 3600,
            self.0 / 60 % 60,
            self.0 % 60 / 6
        )
    }
}
