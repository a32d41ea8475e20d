//! What to look for in one game of many.

use crate::game::{Condition, Occurrence, Run, Setup};
use crate::sim::Tick;

/// Ticks played between two looks, so that a game is not played far past its hit.
const STRIDE: i64 = 600;

/// Plays a game until a condition first comes true. `None` if it never does, or the game cannot be
/// played.
pub fn first_hit(setup: &Setup, condition: &Condition) -> Option<Occurrence> {
    let mut run = Run::new(setup).ok()?;
    while !run.is_over() {
        let before = run.history().last();
        run.wait_for(before.plus(STRIDE)).ok()?;
        if let Some(&hit) = condition.hits(run.history(), before, Tick::NEVER).first() {
            return Some(hit);
        }
    }
    None
}
