//! Holds what a game reported against exact geometry.
//!
//! Games look a little late, and not from the very centre of a player. So a report is a fault only if it is
//! wrong at every instant within the [`Slack`]'s time, and by more than its distance. What a trace does not
//! report is never judged.

mod auditor;
mod facts;
mod finding;
mod movement;
mod sight;

pub(super) use auditor::Auditor;
pub(super) use facts::Facts;
pub use facts::Slack;
pub use finding::{Finding, FindingKind};
