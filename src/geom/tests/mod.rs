//! Geometry against brute force. The oracles read the map as drawn and share no code with the engine.

mod awkward;
mod lattice;
mod peer;
mod scattered;
mod shortcuts;

use super::{DoorId, DoorSet};

const OPEN: DoorSet = DoorSet::NONE;

fn first_door() -> DoorSet {
    [DoorId(0)].into_iter().collect()
}
