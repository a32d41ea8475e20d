//! A sweep's games as a CSV table, one row for each.
//!
//! Every cell is a number, or a word that the program chose, so none can be a formula.

mod fingerprint;
mod lock;
mod table;
mod v1;
mod writer;

pub use fingerprint::Fingerprint;
pub use lock::TableLock;
pub use table::SweepTable;
pub use writer::SweepWriter;
