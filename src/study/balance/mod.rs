//! Whether a map and its rules are fair, and what to change.
//!
//! A report is made in three stages, and can be read at any point. The *baseline* plays the rules as they
//! are. Then each *lever*, a tunable that can matter here, is played lower and higher on the same seeds.
//! Last comes the *advice*: up to three cures that give the wanted win rate.

mod advice;
mod baseline;
mod example;
mod figures;
mod ladder;
mod lever_games;
mod levers;
mod map_edit;
mod repairs;
mod report;
mod suggestion;
mod tables;
mod watched_game;

#[cfg(test)]
mod tests;

pub use report::{BalanceReport, Findings, USUAL_GAMES, USUAL_TARGET};
pub use suggestion::Remedy;
#[cfg(feature = "cli")]
pub use suggestion::Suggestion;
pub use tables::{Bar, Cell, Table, Topic};
