//! One file for each rule of the game.

pub(super) mod deal;
pub(super) mod doors;
pub(super) mod kill;
pub(super) mod meeting;
pub(super) mod perceive;
pub(super) mod reach;
pub(super) mod round;
pub(super) mod sabotage;
pub(super) mod sight;
pub(super) mod vent;
pub(super) mod victory;
