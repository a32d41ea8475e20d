//! Sprites for other engines: the ghost's loop by itself, and an atlas of all of a player's animations.

mod atlas;
mod ghost_loop;
mod sheet;

#[cfg(test)]
mod tests;

pub use atlas::Atlas;
pub use ghost_loop::GhostLoop;
