//! Reads a Tiled map, tileset or template from its file.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::xml::{self, FromXml};
use crate::files::syntax::{from_json, limit_values};
use crate::files::{FileError, disk};

/// Reads XML or JSON, whichever the file's first character says that it is.
pub fn read<T: FromXml + DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    let text = disk::read(path)?;
    // Commas are not counted, since the numbers of a tile layer are skipped unread.
    let parsed = if text.trim_start().starts_with('<') {
        limit_values(&text, b"<=").and_then(|()| xml::parse(&text))
    } else {
        limit_values(&text, b"{[").and_then(|()| from_json(&text))
    };
    parsed.map_err(|error| error.in_file(path))
}
