//! Tiled's maps, read and written. `docs/importing.md` and `docs/exporting.md` say what maps to what.

mod export;
mod flatten;
mod model;
mod nesting;
mod outline;
mod read;
mod tile_data;
mod tilesets;
mod write;
mod xml;

#[cfg(test)]
mod tests;

use std::path::Path;

pub(super) use write::{tmj, tmx};

use super::{FileError, LabelledMap};

pub(super) fn read(path: &Path) -> Result<LabelledMap, FileError> {
    let map: model::TiledMap = read::read(path)?;
    let refuse = |cause: String| Err(FileError::new(path, cause));
    match map.orientation.as_str() {
        "orthogonal" => {}
        "" => return refuse("this is not a Tiled map: it has no orientation".to_owned()),
        "staggered" => {
            return refuse(
                "the map is isometric (staggered); only orthogonal maps can be imported".to_owned(),
            );
        }
        other => {
            return refuse(format!(
                "the map is {other}; only orthogonal maps can be imported"
            ));
        }
    }
    if map.tilewidth <= 0.0 || map.tileheight <= 0.0 {
        return refuse("the map's tilewidth and tileheight must be above 0".to_owned());
    }
    flatten::flatten(&map, path).or_else(refuse)
}
