//! Between meetings: turns what a player perceives into memories and evidence.

pub(super) mod conduct;
pub(super) mod memory;
pub(super) mod notice;
