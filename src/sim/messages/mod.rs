//! What goes into and out of the world: actions in; observations, situations and events out.

pub(super) mod action;
pub(super) mod claim;
pub(super) mod event;
pub(super) mod observation;
pub(super) mod situation;
pub(super) mod spoken;
