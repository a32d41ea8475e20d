//! Minds: observations in, actions and their reasons out. `docs/agents.md` describes the model.
//!
//! A built-in [`Agent`] owns the parts of a mind, and lends them to each job:
//!
//! | Module | The state that it holds | The job that it does |
//! |---|---|---|
//! | `persona` | The seat, side and temperament, and an impostor's `opening` | |
//! | `observing` | `Memory` of the round, and the others' `Conduct` | Sorts each observation into the parts |
//! | `belief` | `BeliefState`: the evidence, and the posterior over impostors | The Bayesian update |
//! | `goals` | | Scores goals, with the numbers in `weights` and the likings in `habits` |
//! | `meeting` | `MeetingNotes`: what is to be said, and what was heard | Speaks, weighs testimony and votes |
//!
//! Agents from outside use `interface` alone.

mod belief;
mod built_in;
mod common_knowledge;
mod decision;
mod goals;
mod habits;
mod interface;
#[cfg(any(test, feature = "bench"))]
mod loop_watch;
mod meeting;
mod observing;
mod opening;
mod persona;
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
#[cfg(any(feature = "python", all(test, feature = "cli")))]
pub use interface::encoding::goal_id;
pub use interface::knowledge::{Alarm, Knowledge, Seen, TaskProgress};
pub use interface::mind::{Mind, Reply};
pub use interface::offer::Offer;
pub use interface::perceived::{Behavior, Detail, Perceived, Place};
pub use interface::perceived_log::{AreaCache, Glance, Glimpse, PerceivedLog};
pub use interface::question::{Ask, Question};
#[cfg(any(test, feature = "bench"))]
pub use loop_watch::LoopWatch;
pub use meeting::vote::CrewVoter;
pub use temperament::{ImpostorStyle, Temperament};
