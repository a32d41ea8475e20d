//! Minds: observations in, actions and their reasons out. `docs/agents.md` describes the model.

mod account;
mod acquaintance;
mod answer;
mod belief;
mod built_in;
mod common_knowledge;
mod conduct;
mod decision;
mod evidence;
mod glance;
mod goals;
mod habits;
mod ids;
mod inquiry;
mod knowledge;
mod lies;
mod meeting_notes;
mod memory;
mod mind;
mod notice;
mod offer;
mod perceived;
mod perceived_log;
mod percept;
mod question;
mod recollect;
mod refute;
mod rounding;
mod speech;
mod style;
mod suspicion;
mod talk;
mod temperament;
mod testimony;
mod vote;
mod weights;
mod witness;

#[cfg(test)]
mod tests;

pub use answer::{Answer, Exchange};
pub use belief::Belief;
pub use built_in::Agent;
pub use common_knowledge::CommonKnowledge;
pub use decision::{Choice, Consideration, Decision, Scored};
pub use evidence::{Clue, Effect, Evidence, EvidenceKind, Fact, Hearsay};
pub use glance::{Glance, Glimpse};
#[cfg(any(feature = "python", test))]
pub use ids::goal_id;
pub use knowledge::{Alarm, Knowledge, Seen, TaskProgress};
pub use mind::{Mind, Reply};
pub use offer::Offer;
pub use perceived::{Behavior, Detail, Perceived, Place};
pub use perceived_log::{AreaCache, PerceivedLog};
pub use percept::Percept;
pub use question::{Ask, Question};
pub use style::ImpostorStyle;
pub use suspicion::Suspicion;
pub use temperament::Temperament;
pub use vote::CrewVoter;
