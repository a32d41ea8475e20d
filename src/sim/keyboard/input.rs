//! What a person at the keyboard can do.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use crate::geom::{Point, pt};
use crate::sim::{Ballot, Claim, Goal, PlayerId};

/// One input of the person at the keyboard. It is logged with its tick, and acts on the next one.
#[derive(Clone, Debug, PartialEq)]
pub enum KeyboardInput {
    /// Plays this player, and hands any other back to its agent.
    TakeOver(PlayerId),
    HandBack,
    /// Walks that way until the next `Steer`.
    Steer(Heading),
    WalkTo(Point),
    /// One of the [`Controls`](crate::sim::Controls). Work goes on until it is done or released.
    Act(Goal),
    Release,
    /// With no claims, it passes a turn.
    Say(Vec<Claim>),
    Vote(Ballot),
}

/// One of eight directions, or none. Only the signs count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    pub right: i8,
    pub down: i8,
}

impl Heading {
    pub const NONE: Self = Self { right: 0, down: 0 };

    /// The heading as a direction of length 1, unless it is none.
    pub fn direction(self) -> Option<Point> {
        (self != Self::NONE)
            .then(|| pt(self.right.signum().into(), self.down.signum().into()).unit())
    }
}
