//! What a person at the keyboard does, and what the world keeps of it.

use crate::geom::{Point, pt};
use crate::sim::{Ballot, Claim, Goal, PlayerId};

/// What the person does. It is logged with its tick, and acts on the next one.
#[derive(Clone, Debug, PartialEq)]
pub enum KeyboardInput {
    /// Hands back any other player.
    TakeOver(PlayerId),
    HandBack,
    /// Holds until the next one.
    Steer(Heading),
    WalkTo(Point),
    /// One of the [`Controls`]. Work goes on until it is done or released.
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

    /// Of length 1.
    pub fn direction(self) -> Option<Point> {
        (self != Self::NONE)
            .then(|| pt(self.right.signum().into(), self.down.signum().into()).unit())
    }
}

#[derive(Clone)]
pub(in crate::sim) struct KeyboardSeat {
    pub player: PlayerId,
    pub heading: Heading,
    /// Where a click has sent the player.
    pub destination: Option<Point>,
    /// The actions, statements and votes that the next step begins with.
    pub pending: Vec<KeyboardInput>,
}
