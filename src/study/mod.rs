//! Many games: sweeps, searches, balance reports and their statistics.
//!
//! A *sweep* varies some tunables, each along an *axis* of values. A *setting* is one value from each
//! axis, and every setting plays the same seeds.

mod axis;
pub mod balance;
mod calibration;
mod error;
mod evaluation;
mod plan;
mod pool;
mod report;
mod rounding;
mod search;
mod solve;
mod tally;

#[cfg(test)]
mod tests;

pub use axis::SweepAxis;
pub use calibration::{Calibration, CalibrationScores, play_scored};
pub use evaluation::{EvaluatedGame, Evaluation};
pub use plan::{Setting, SweepPlan};
pub use pool::{Pool, cores};
pub use report::SweepReport;
pub use search::first_hit;
pub use solve::{SolveStep, SolveTarget};
pub use tally::{BuiltInTurns, Estimate, PairedGain, Tally};
