//! Whom a player suspects, and why. [`posterior`] has the update itself.

pub(super) mod evidence;
pub(super) mod inquiry;
pub(super) mod posterior;
pub(super) mod recollect;
pub(super) mod state;
pub(super) mod suspicion;
pub(super) mod witness;
