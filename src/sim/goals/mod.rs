//! Which goals a player may take up, and how the world walks it there and carries them out.

pub(super) mod legal;
pub(super) mod pursue;
pub(super) mod route;
pub(super) mod walk;
pub(super) mod work;
