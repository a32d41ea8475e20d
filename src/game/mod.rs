//! A world with its minds, the history of a run, and the branches that edits make of it.

mod checkpoints;
mod compare;
#[cfg(feature = "app")]
mod condition;
#[cfg(feature = "paint")]
pub mod explain;
mod history;
mod input;
#[cfg(feature = "paint")]
mod keyboard;
#[cfg(feature = "app")]
mod known_beliefs;
mod lineup;
mod marks;
mod minds;
mod moment;
mod outside_minds;
mod play;
mod recorder;
mod replay;
mod run;
mod setup;
mod stepping;
#[cfg(feature = "app")]
mod stored_seat;
mod summary;
mod track;
#[cfg(any(feature = "paint", test))]
mod truth;
#[cfg(feature = "app")]
mod truthful_claims;

#[cfg(test)]
pub mod tests;

pub use compare::Difference;
#[cfg(feature = "app")]
pub use compare::Divergence;
#[cfg(feature = "app")]
pub use condition::{Condition, EventCategory, Occurrence};
#[cfg(feature = "app")]
pub use history::Series;
pub use history::{History, PlayerHistory, PlayerReport};
pub use input::{Gesture, Input, InputLog};
#[cfg(feature = "app")]
pub use known_beliefs::KnownBeliefs;
pub use lineup::{Lineup, Seat, SeatError};
pub use marks::Bookmark;
#[cfg(feature = "app")]
pub use marks::{BranchId, Fork};
pub use minds::{MindHistory, Minds, Reasoning};
pub use moment::Moment;
pub use outside_minds::AgentFailure;
pub use play::PlayError;
#[cfg(feature = "cli")]
pub use replay::Replay;
pub use run::Run;
#[cfg(any(feature = "app", test))]
pub use run::Stall;
pub use setup::{Setup, SetupError};
pub use stepping::{Game, Unscripted};
pub use summary::Summary;
pub use track::Track;
#[cfg(any(feature = "paint", test))]
pub use truth::Truthfulness;
