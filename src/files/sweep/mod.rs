//! A sweep's games as a CSV table, one row for each.
//!
//! Every cell is a number, or a word that the program chose, so none can be a formula.

mod columns;
mod fingerprint;
mod reader;
mod table;

pub use fingerprint::Fingerprint;
pub use table::SweepTable;
