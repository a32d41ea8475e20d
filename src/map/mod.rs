//! The editable map document with its problems, and the compiled level that games share.

mod color;
mod document;
mod edit;
mod ids;
mod item;
mod level;
mod openings;
mod play_area;
mod problems;
mod travel;

#[cfg(test)]
pub mod tests;

pub use color::Rgb;
pub use document::{
    Area, Blocks, Camera, Console, ConsoleKind, Door, Map, Stage, Task, TaskKind, Vent, Wall, WallShape, Zone,
};
pub use ids::{AreaId, ConsoleId, TaskId, VentId};
pub use item::Item;
pub use level::{Floor, Level, MAX_VERTICES, MapError, PLAYER_RADIUS, check_limits};
pub use play_area::{PlayArea, Station, Unplayable};
pub use problems::{Problem, Severity, problems};
use travel::Travel;
