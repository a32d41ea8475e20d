//! A sweep's row as it is stored: the varied values, the game's result, and a fingerprint.

use serde::{Deserialize, Serialize};

use crate::files::stored::stored_enum;
use crate::game::Summary;
use crate::sim;

/// The columns after the varied keys, which are the fields of [`StoredRow`].
pub const COLUMNS: [&str; 15] = [
    "seed",
    "ticks",
    "winner",
    "cause",
    "kills",
    "meetings",
    "ejected_impostors",
    "ejected_crew",
    "tasks_done",
    "tasks_total",
    "hash",
    "built_in_turns",
    "outside_turns",
    "setting_index",
    "fingerprint",
];

const ADDED_IN_VERSION_2: [&str; 3] = ["built_in_turns", "outside_turns", "setting_index"];

/// The version of a sweep's table. The table does not name it, so it is known by the columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Version {
    /// The table that does not say how many turns outside agents had, or which setting came first.
    One,
    #[default]
    Two,
}

impl Version {
    pub fn columns(self) -> Vec<&'static str> {
        COLUMNS
            .into_iter()
            .filter(|name| self == Self::Two || !ADDED_IN_VERSION_2.contains(name))
            .collect()
    }
}

/// The cells of a row that follow the varied values.
#[derive(Serialize, Deserialize)]
pub struct StoredRow {
    seed: u64,
    ticks: u32,
    winner: Winner,
    cause: Cause,
    kills: u32,
    meetings: u32,
    ejected_impostors: u32,
    ejected_crew: u32,
    tasks_done: u32,
    tasks_total: u32,
    hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    built_in_turns: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outside_turns: Option<u32>,
    /// The position of the row's setting in its sweep, which outlasts a sorting of the rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setting_index: Option<usize>,
    pub fingerprint: String,
}

stored_enum! {
    Winner for sim::Winner {
        Crew = Crew,
        Impostors = Impostors,
        None = None,
    }
}

stored_enum! {
    Cause for sim::Cause {
        Tasks = Tasks,
        Ejection = Ejection,
        Parity = Parity,
        Reactor = Reactor,
        Oxygen = Oxygen,
        Timeout = Timeout,
    }
}

impl StoredRow {
    pub fn new(
        game: &Summary,
        setting_index: usize,
        fingerprint: String,
        version: Version,
    ) -> Self {
        let is_new = version == Version::Two;
        Self {
            seed: game.seed,
            ticks: game.ticks,
            winner: game.winner.into(),
            cause: game.cause.into(),
            kills: game.kills,
            meetings: game.meetings,
            ejected_impostors: game.ejected_impostors,
            ejected_crew: game.ejected_crew,
            tasks_done: game.tasks_done,
            tasks_total: game.tasks_total,
            hash: game.hash.clone(),
            built_in_turns: is_new.then_some(game.built_in_turns),
            outside_turns: is_new.then_some(game.outside_turns),
            setting_index: is_new.then_some(setting_index),
            fingerprint,
        }
    }

    pub fn into_game(self) -> Summary {
        Summary {
            seed: self.seed,
            ticks: self.ticks,
            winner: self.winner.into(),
            cause: self.cause.into(),
            kills: self.kills,
            meetings: self.meetings,
            ejected_impostors: self.ejected_impostors,
            ejected_crew: self.ejected_crew,
            tasks_done: self.tasks_done,
            tasks_total: self.tasks_total,
            hash: self.hash,
            built_in_turns: self.built_in_turns.unwrap_or(0),
            outside_turns: self.outside_turns.unwrap_or(0),
        }
    }
}
