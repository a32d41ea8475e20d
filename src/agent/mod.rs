//! Minds: observations in, actions and their reasons out. `docs/agents.md` describes the model.

mod answer;
mod belief;
mod built_in;
mod case;
mod decision;
mod evidence;
mod goals;
mod memory;
mod mind;
mod notice;
mod perceived;
mod question;
mod talk;
mod temperament;
mod testimony;
mod vote;

#[cfg(test)]
mod tests;

pub use answer::{Answer, Exchange};
pub use belief::{Belief, Suspicion};
pub use built_in::Agent;
pub use decision::{Choice, Consideration, Decision, Scored};
pub use evidence::{Evidence, EvidenceKind, Fact};
pub use mind::{Mind, Now, Percept, Reply};
pub use perceived::{Detail, Perceived, Place};
pub use question::{Offer, Question, goal_id};
pub use temperament::Temperament;
