//! Minds: observations in, actions and their reasons out. `docs/agents.md` describes the model.

mod belief;
mod case;
mod decision;
mod evidence;
mod goals;
mod memory;
mod mind;
mod notice;
mod talk;
mod temperament;
mod testimony;
mod vote;

#[cfg(test)]
mod tests;

pub use belief::{Belief, Suspicion};
pub use decision::{Choice, Consideration, Decision, Scored};
pub use evidence::{Evidence, Fact, Weight};
pub use mind::{Mind, Now};
pub use temperament::Temperament;
