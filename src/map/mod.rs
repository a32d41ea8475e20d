//! The editable map document with its problems, and the compiled level that games share.

#[cfg(feature = "app")]
mod arrangement;
#[cfg(feature = "app")]
mod contents;
#[cfg(feature = "app")]
mod cramped;
#[cfg(feature = "app")]
mod cure;
#[cfg(feature = "app")]
mod cutting;
mod describe;
mod distances;
mod document;
#[cfg(any(feature = "app", test))]
mod edit;
#[cfg(feature = "app")]
mod excerpt;
mod floor;
mod glass;
mod ids;
mod item;
#[cfg(feature = "app")]
mod layout_problems;
mod level;
#[cfg(feature = "app")]
mod names;
#[cfg(feature = "app")]
mod openings;
#[cfg(feature = "app")]
mod pick;
mod placement;
mod play_area;
#[cfg(feature = "app")]
mod playable;
#[cfg(feature = "app")]
mod problems;
#[cfg(feature = "app")]
mod reshape;
#[cfg(feature = "app")]
mod wall_joining;

#[cfg(test)]
pub mod tests;

pub use crate::params::{NotAColor, Rgb};
#[cfg(feature = "app")]
pub use arrangement::Arrangement;
#[cfg(feature = "app")]
pub use cure::Cure;
#[cfg(feature = "app")]
pub use cutting::{CannotCut, Doorway};
use distances::DistanceTable;
pub use document::{
    Area, Blocks, Console, ConsoleKind, Door, Map, SecurityCamera, Task, TaskKind, TaskStage, Vent,
    Wall, WallShape, Zone,
};
pub use floor::AreaFloor;
#[cfg(feature = "app")]
pub use floor::area_floors;
pub use ids::{AreaId, ConsoleId, TaskId, VentId};
pub use item::Item;
#[cfg(feature = "app")]
pub use level::MAX_VERTICES;
pub use level::{Level, MapError, PLAYER_RADIUS};
#[cfg(feature = "app")]
pub use level::{check_limits, wall_regions};
pub use play_area::{PlayArea, PlayableTask, RoomDoors, Station, Unplayable};
#[cfg(feature = "app")]
pub use playable::make_playable;
#[cfg(feature = "app")]
pub use problems::{Problem, Severity, problems};
#[cfg(feature = "app")]
pub use reshape::Vertex;
