//! What the importers of Tiled, LDtk and Universal VTT share. Each reads its files into a [`LabelledMap`]: shapes and grids
//! that are known by *labels*, such as a class or a layer's name. The labels then decide what each becomes,
//! and [`MapBuilder`] makes the map. The traced importer knows its kinds, and uses only the builder.

mod art;
mod build;
mod census;
mod classify;
mod content;
mod convert;
mod error;
mod exported;
mod kind;
mod map;
mod merge;
mod picture;
mod things;

pub(super) use art::{Art, Placement, Stamp};
pub(super) use build::{Details, MapBuilder, Piece};
pub use census::LabelGroup;
pub use content::Thing;
pub(super) use content::{Budget, Chunk, Collision, Grid, GridTile, Labels, Layer, Outline, Shape};
pub(super) use error::ImportError;
pub(super) use exported::{Exported, PropertyReader, property, text_of};
pub use kind::{Aliases, ObjectKind};
pub use map::LabelledMap;
pub use picture::MapArt;
