//! What the importers of Tiled and LDtk share. Each reads its files into a [`LabelledMap`]: shapes and grids
//! that are known by *labels*, such as a class or a layer's name. The labels then decide what each becomes.

mod art;
mod build;
mod census;
mod classify;
mod content;
mod convert;
mod exported;
mod kind;
mod map;
mod merge;
#[cfg(feature = "paint")]
mod picture;

pub(super) use art::{Art, Placement, Stamp};
pub use census::LabelGroup;
pub(super) use content::{Budget, Chunk, Collision, Grid, GridTile, Labels, Layer, Outline, Shape};
pub(super) use exported::{Exported, PropertyReader, property, text_of};
pub use kind::{Aliases, ObjectKind};
pub use map::LabelledMap;
