//! Whether a map and its rules are fair, and what to change.
//!
//! A report is made in three stages, and can be read at any point. The *baseline* plays the rules as they
//! are. Then each *lever*, a tunable that can matter here, is played lower and higher on the same seeds.
//! Last comes the *advice*: a value for one lever that gives the wanted win rate.

mod advice;
mod baseline;
mod example;
mod figures;
mod levers;
mod repairs;
mod report;
mod stored;
mod tables;
mod watched_game;

#[cfg(test)]
mod tests;

pub use advice::Advice;
pub use report::{BalanceReport, USUAL_GAMES, USUAL_TARGET};
pub use stored::StoredReport;
pub use tables::{Bar, Cell, Table, Topic};
