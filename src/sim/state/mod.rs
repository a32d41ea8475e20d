//! The data that a game is made of, with no rule in it.

pub(super) mod actor;
pub(super) mod assignment;
pub(super) mod game_state;
pub(super) mod outcome;
pub(super) mod player;
pub(super) mod sabotage_kind;
pub(super) mod tick;
