//! How the impostors of one game begin it.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::sim::{SabotageKind, Stream, random_stream};

/// The impostors' plan for the first round, which they share.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    /// What they sabotage first, if they open with a sabotage.
    pub sabotage: Option<SabotageKind>,
    /// For how many seconds after they first could kill they only pretend to work.
    pub patience: f64,
}

impl Opening {
    /// Draws the opening of the game of that `seed`.
    pub fn of_game(seed: u64) -> Self {
        use SabotageKind::{Comms, Lights, Oxygen, Reactor};
        // Each with its greatest patience. All are as likely.
        const OPENINGS: [(Option<SabotageKind>, f64); 10] = [
            (Some(Lights), 0.0),
            (Some(Lights), 0.0),
            (Some(Lights), 14.0),
            (None, 0.0),
            (None, 12.0),
            (None, 20.0),
            (Some(Reactor), 10.0),
            (Some(Oxygen), 10.0),
            (Some(Comms), 12.0),
            (Some(Comms), 12.0),
        ];
        let mut random = random_stream(seed, Stream::Opening);
        let &(sabotage, most) = OPENINGS.choose(&mut random).unwrap_or(&OPENINGS[0]);
        Self {
            sabotage,
            patience: most * random.random_range(0.5..1.0),
        }
    }
}
