//! The editable map document with its problems, and the compiled level that games share.

mod color;
mod contents;
mod cramped;
mod describe;
mod distances;
mod document;
mod edit;
mod excerpt;
mod floor;
mod glass;
mod ids;
mod item;
mod level;
mod openings;
mod pick;
mod placement;
mod play_area;
mod playable;
mod problems;

#[cfg(test)]
pub mod tests;

pub use color::{NotAColor, Rgb};
use distances::DistanceTable;
pub use document::{
    Area, Blocks, Console, ConsoleKind, Door, Map, SecurityCamera, Task, TaskKind, TaskStage, Vent,
    Wall, WallShape, Zone,
};
pub use floor::{AreaFloor, area_floors};
pub use ids::{AreaId, ConsoleId, TaskId, VentId};
pub use item::Item;
pub use level::{Level, MAX_VERTICES, MapError, PLAYER_RADIUS, check_limits, wall_regions};
pub use play_area::{PlayArea, PlayableTask, RoomDoors, Station, Unplayable};
pub use playable::make_playable;
pub use problems::{Problem, Severity, problems};
