//! A sweep's row as version 1 stores it: the varied values, the game's result, and a fingerprint.

use serde::{Deserialize, Serialize};

use crate::files::stored::stored_enum;
use crate::game::Summary;
use crate::sim;

/// The columns after the varied keys: the fields of [`GameCells`], and the fingerprint.
pub const COLUMNS: [&str; 12] = [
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
    "fingerprint",
];

#[derive(Serialize, Deserialize)]
pub struct GameCells {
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

impl From<Summary> for GameCells {
    fn from(live: Summary) -> Self {
        Self {
            seed: live.seed,
            ticks: live.ticks,
            winner: live.winner.into(),
            cause: live.cause.into(),
            kills: live.kills,
            meetings: live.meetings,
            ejected_impostors: live.ejected_impostors,
            ejected_crew: live.ejected_crew,
            tasks_done: live.tasks_done,
            tasks_total: live.tasks_total,
            hash: live.hash,
        }
    }
}

impl From<GameCells> for Summary {
    fn from(stored: GameCells) -> Self {
        Self {
            seed: stored.seed,
            ticks: stored.ticks,
            winner: stored.winner.into(),
            cause: stored.cause.into(),
            kills: stored.kills,
            meetings: stored.meetings,
            ejected_impostors: stored.ejected_impostors,
            ejected_crew: stored.ejected_crew,
            tasks_done: stored.tasks_done,
            tasks_total: stored.tasks_total,
            hash: stored.hash,
            built_in_turns: 0,
        }
    }
}
