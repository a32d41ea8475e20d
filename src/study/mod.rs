//! Many games: sweeps, searches, balance reports and their statistics.
//!
//! A *sweep* varies some tunables, each along an *axis* of values. A *setting* is one value from each
//! axis, and every setting plays the same seeds.

#[cfg(any(feature = "app", feature = "python"))]
mod axis;
#[cfg(feature = "app")]
pub mod balance;
mod calibration;
#[cfg(any(feature = "app", feature = "python"))]
mod error;
#[cfg(feature = "app")]
mod evaluation;
#[cfg(any(feature = "app", feature = "python"))]
mod plan;
#[cfg(any(feature = "app", feature = "python"))]
mod pool;
#[cfg(any(feature = "app", feature = "python"))]
mod report;
#[cfg(any(feature = "app", feature = "python"))]
mod rounding;
#[cfg(feature = "app")]
mod search;
#[cfg(feature = "app")]
mod sight_in_play;
#[cfg(feature = "app")]
mod solve;
#[cfg(any(feature = "app", feature = "python"))]
mod tally;

#[cfg(all(test, feature = "app"))]
mod tests;

#[cfg(any(feature = "app", feature = "python"))]
pub use axis::SweepAxis;
#[cfg(feature = "cli")]
pub use calibration::CalibrationScores;
pub use calibration::{Calibration, play_scored};
#[cfg(feature = "app")]
pub use evaluation::{EvaluatedGame, Evaluation};
#[cfg(feature = "app")]
pub use plan::Setting;
#[cfg(any(feature = "app", feature = "python"))]
pub use plan::SweepPlan;
#[cfg(any(feature = "app", feature = "python"))]
pub use pool::{Pool, cores};
#[cfg(any(feature = "app", feature = "python"))]
pub use report::SweepReport;
#[cfg(feature = "app")]
pub use search::first_hit;
#[cfg(feature = "app")]
pub use sight_in_play::{RoomSight, SightInGame, SightInGames};
#[cfg(feature = "app")]
pub use solve::{SolveStep, SolveTarget};
#[cfg(feature = "app")]
pub use tally::{BuiltInTurns, Estimate};
#[cfg(any(feature = "app", feature = "python"))]
pub use tally::{PairedGain, Tally};
