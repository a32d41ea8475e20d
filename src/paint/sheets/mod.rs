//! Sprites for other engines: an atlas of all of a player's animations, and the ghost's loop as a GIF.

mod atlas;
mod ghost_loop;
mod sheet;

#[cfg(test)]
mod tests;

pub use atlas::Atlas;
pub use ghost_loop::GhostLoop;
pub use sheet::Sheet;
