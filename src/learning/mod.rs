//! Games for machine learning: as numbers to train on, and as labelled records.

#[cfg(any(feature = "python", test))]
mod actions;
#[cfg(feature = "cli")]
pub mod dataset;
#[cfg(any(feature = "python", test))]
mod episode;
#[cfg(any(feature = "python", test))]
mod features;
#[cfg(any(feature = "python", test))]
mod notes;

#[cfg(all(test, feature = "cli"))]
mod tests;

#[cfg(any(feature = "python", test))]
pub use episode::{Episode, SeatChoice};
