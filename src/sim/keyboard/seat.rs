//! What the world keeps of a person's input between two ticks.

use crate::geom::Point;
use crate::sim::{Heading, KeyboardInput, PlayerId};

/// The seat of the one player who is played from the keyboard.
#[derive(Clone)]
pub(in crate::sim) struct KeyboardSeat {
    player: PlayerId,
    heading: Heading,
    /// Where a click has sent the player.
    destination: Option<Point>,
    /// The actions, statements and votes that the next step begins with.
    pending: Vec<KeyboardInput>,
}

impl KeyboardSeat {
    pub fn new(player: PlayerId) -> Self {
        Self {
            player,
            heading: Heading::NONE,
            destination: None,
            pending: Vec::new(),
        }
    }

    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The direction of the keys that are held, of length 1.
    pub fn direction(&self) -> Option<Point> {
        self.heading.direction()
    }

    /// Holds a heading until the next. Any key cancels a walk that a click began.
    pub fn steer(&mut self, heading: Heading) {
        self.heading = heading;
        if heading != Heading::NONE {
            self.cancel_walk();
        }
    }

    /// Where a click has sent the player.
    pub fn destination(&self) -> Option<Point> {
        self.destination
    }

    pub fn walk_to(&mut self, to: Point) {
        self.destination = Some(to);
    }

    pub fn cancel_walk(&mut self) {
        self.destination = None;
    }

    /// Keeps an action, a statement or a vote for the start of the next step.
    pub fn queue(&mut self, input: KeyboardInput) {
        self.pending.push(input);
    }

    #[cfg(feature = "paint")]
    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn take_pending(&mut self) -> Vec<KeyboardInput> {
        std::mem::take(&mut self.pending)
    }
}
