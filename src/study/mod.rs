//! Many games: sweeps, searches and their statistics.

mod axis;
mod calibration;
mod plan;
mod pool;
mod report;
mod search;
mod solve;
mod tally;

#[cfg(test)]
mod tests;

pub use axis::Axis;
pub use calibration::{Forecasts, play_scored};
pub use plan::{Plan, Setting};
pub use pool::{Pool, cores};
pub use report::Report;
pub use search::{KillSite, first_hit, kill_sites};
pub use solve::{Goal, Step};
pub use tally::{Estimate, Mean, Tally};
