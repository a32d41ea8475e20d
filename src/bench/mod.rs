//! What the benchmarks measure. This is no part of the public API.

mod geometry;
mod runs;
mod soak;
mod window;

use std::path::Path;

pub use geometry::{MapQueries, recompile};
pub use runs::{LongGame, play_with_agent, sweep};
pub use soak::soak;
pub use window::{BenchWindow, FrameCost};

use crate::files;
use crate::map::Level;

fn skeld() -> Level {
    files::load_map(Path::new("skeld")).expect("the Skeld is bundled")
}
