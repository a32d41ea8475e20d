//! Changes to a running game from outside it.

pub(super) mod apply;
pub(super) mod edit;
pub(super) mod map_edit;
