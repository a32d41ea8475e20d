//! A world with its minds, the history of a run, and the branches that edits make of it.

mod branches;
mod checkpoints;
mod compare;
mod condition;
pub mod explain;
mod history;
mod input;
mod keyboard;
mod known_beliefs;
mod lineup;
mod moment;
mod outside_minds;
mod play;
mod replay;
mod run;
mod setup;
mod stepping;
mod summary;
mod track;
mod truth;
mod truthful_claims;

#[cfg(test)]
pub mod tests;

pub use branches::{Bookmark, Branch, BranchId, Branches, Fork, MAX_BRANCHES};
pub use compare::{Difference, Divergence};
pub use condition::{Condition, EventCategory, Occurrence};
pub use history::{History, PlayerHistory, Reasoning};
pub use input::{Gesture, Input, InputLog};
pub use known_beliefs::KnownBeliefs;
pub use lineup::{Lineup, Seat, SeatError};
pub use moment::Moment;
pub use outside_minds::AgentFailure;
pub use play::PlayError;
pub use replay::Replay;
pub use run::{Run, Stall};
pub use setup::{Setup, SetupError};
pub use stepping::{Game, Unscripted};
pub use summary::Summary;
pub use track::Track;
pub use truth::Truthfulness;
