//! Changes to a running game from outside it.

pub(super) mod edit;
pub(super) mod map_edit;
