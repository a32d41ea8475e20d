//! The data that a game is made of. Each part keeps its own invariants, and the rules are elsewhere.

pub(super) mod actor;
pub(super) mod assignment;
pub(super) mod awareness;
pub(super) mod decontamination;
pub(super) mod game_state;
pub(super) mod lines_of_sight;
pub(super) mod outbox;
pub(super) mod outcome;
pub(super) mod player;
pub(super) mod prompts;
pub(super) mod sabotage_kind;
pub(super) mod tick;
pub(super) mod world_state;
