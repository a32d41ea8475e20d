//! Minds: observations in, actions and their reasons out. `docs/agents.md` describes the model.
//!
//! A built-in [`Agent`] takes in what it perceives in `observing`, and weighs it in `belief`. It chooses what to do in
//! `goals`, and what to say and how to vote in `meeting`. Agents from outside use `interface` alone.

mod belief;
mod built_in;
mod common_knowledge;
mod decision;
mod goals;
mod habits;
mod interface;
mod meeting;
mod observing;
mod style;
mod temperament;
mod weights;

#[cfg(test)]
mod tests;

pub use belief::evidence::{Clue, Effect, Evidence, EvidenceKind, Fact, Hearsay};
pub use belief::posterior::Belief;
pub use belief::suspicion::Suspicion;
pub use built_in::Agent;
pub use common_knowledge::CommonKnowledge;
pub use decision::{Choice, Consideration, Decision, Scored};
pub use interface::answer::{Answer, Exchange};
pub use interface::glance::{Glance, Glimpse};
#[cfg(any(feature = "python", test))]
pub use interface::ids::goal_id;
pub use interface::knowledge::{Alarm, Knowledge, Seen, TaskProgress};
pub use interface::mind::{Mind, Reply};
pub use interface::offer::Offer;
pub use interface::perceived::{Behavior, Detail, Perceived, Place};
pub use interface::perceived_log::{AreaCache, PerceivedLog};
pub use interface::percept::Percept;
pub use interface::question::{Ask, Question};
pub use meeting::vote::CrewVoter;
pub use style::ImpostorStyle;
pub use temperament::Temperament;
