//! What makes a room look like itself: an emblem on its floor, and details on its furniture.
//!
//! All of it follows from names and shapes, so an edited or imported map gets it too.

mod emblems;
mod furniture;
mod room_kind;
mod sketch;

pub use emblems::emblem;
pub use furniture::details;
pub use room_kind::RoomKind;
pub use sketch::Drawing;
