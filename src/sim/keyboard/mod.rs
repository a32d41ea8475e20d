//! The seat of a person, who steers a player instead of choosing its goals.

pub(super) mod actions;
pub(super) mod controls;
pub(super) mod input;
pub(super) mod seat;
pub(super) mod steering;
