//! Tiled's maps, read and written. `docs/importing.md` and `docs/exporting.md` say what maps to what.

mod error;
mod export;
mod flatten;
mod model;
mod outline;
mod project;
mod read;
mod tile_data;
mod tilesets;
mod write;
mod xml;

#[cfg(test)]
mod tests;

use std::path::Path;

use error::TiledError;
pub(super) use write::{tmj, tmx};

use super::{FileError, LabelledMap};

/// Reads a `.tmx` or `.tmj` map, with the tilesets and templates that it names.
pub(super) fn read(path: &Path) -> Result<LabelledMap, FileError> {
    let map: model::TiledMap = read::read(path)?;
    check_grid(&map)
        .and_then(|()| flatten::flatten(&map, path))
        .map_err(|error| FileError::new(path, error))
}

/// Refuses a map whose cells are not rectangles.
fn check_grid(map: &model::TiledMap) -> Result<(), TiledError> {
    match map.orientation.as_str() {
        "orthogonal" if map.tilewidth <= 0.0 || map.tileheight <= 0.0 => {
            Err(TiledError::NoTileSize)
        }
        "orthogonal" => Ok(()),
        "" => Err(TiledError::NoOrientation),
        "staggered" => Err(TiledError::Staggered),
        other => Err(TiledError::NotOrthogonal(other.to_owned())),
    }
}
