//! What the benchmarks measure. This is no part of the public API.

mod geometry;
mod grid_maps;
mod large_maps;
mod runs;
mod soak;
mod traces;
mod window;

use std::path::Path;

pub use geometry::{MapQueries, open_map, recompile};
pub use grid_maps::{grid_of_rooms, hall_of_pillars};
pub use large_maps::{LARGE_MAPS, LargeMap};
pub use runs::{LongGame, play_with_agent, sweep};
pub use soak::soak;
pub use traces::{LiveTrace, findings_in_own_game, open_trace};
pub use window::{BenchWindow, FrameCost};

use crate::files;
use crate::map::Level;

fn skeld() -> Level {
    files::load_map(Path::new("skeld")).expect("the Skeld is bundled")
}
