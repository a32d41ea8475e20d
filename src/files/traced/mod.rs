//! Imports the JSON of a map that was traced over a picture, in pixels. `docs/importing.md` describes it.

mod convert;
mod model;

use std::path::PathBuf;

use super::error::ContentError;
use super::syntax::from_json;
use super::value_limit::limit_list_items;
use super::{FileError, ImportedMap};

/// Pixels per unit.
pub const USUAL_SCALE: f64 = 32.0;

/// A traced map that has been read, but not yet parsed.
pub struct TracedFile {
    pub(super) path: PathBuf,
    pub(super) text: String,
}

impl TracedFile {
    /// Parses the map, and converts it at `scale` pixels to a unit.
    pub(super) fn convert(&self, scale: f64) -> Result<ImportedMap, FileError> {
        self.import(scale)
            .map_err(|error| error.in_file(&self.path))
    }

    fn import(&self, scale: f64) -> Result<ImportedMap, ContentError> {
        limit_list_items(&self.text, &[])?;
        let mut notes = Vec::new();
        let map = convert::convert(&from_json(&self.text)?, scale, &mut notes)?;
        ImportedMap::new(map, &self.path, notes)
    }
}
