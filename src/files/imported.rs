//! What every importer gives.

use std::path::Path;

use super::error::ContentError;
use super::map;
use crate::map::{Level, Map};

/// A converted map, with notes on what had to be changed or left out.
pub struct ImportedMap {
    pub level: Level,
    pub notes: Vec<String>,
}

impl ImportedMap {
    /// Compiles the map, and names it after the file that it came from.
    pub(super) fn new(map: Map, path: &Path, notes: Vec<String>) -> Result<Self, ContentError> {
        Ok(Self {
            level: map::compile(Map {
                name: Self::name_for(path),
                ..map
            })?,
            notes,
        })
    }

    pub(super) fn name_for(path: &Path) -> String {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }
}
