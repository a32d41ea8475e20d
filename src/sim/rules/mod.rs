//! One file for each rule of the game.

pub(super) mod deal;
pub(super) mod decontamination;
pub(super) mod doors;
pub(super) mod kill;
pub(super) mod meeting;
pub(super) mod perceive;
pub(super) mod reach;
pub(super) mod sabotage;
pub(super) mod vent;
