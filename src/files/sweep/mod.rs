//! A sweep's games as a CSV table, one row for each.
//!
//! Every cell is a number, or a word that the program chose, so none can be a formula.

#[cfg(feature = "app")]
mod columns;
mod fingerprint;
#[cfg(feature = "app")]
mod reader;
#[cfg(feature = "app")]
mod table;

pub use fingerprint::Fingerprint;
#[cfg(feature = "app")]
pub use table::SweepTable;
