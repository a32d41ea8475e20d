//! Reads a Tiled map, tileset or template from its file.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::xml::{self, FromXml};
use crate::files::syntax::from_json;
use crate::files::value_limit::{limit_list_items, limit_values, limit_values_besides};
use crate::files::{FileError, disk};

/// Reads XML or JSON, whichever the file's first character says that it is.
pub fn read<T: FromXml + DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    let text = disk::read(path)?;
    // The numbers of tile layers have a limit of their own, so they are not counted.
    let parsed = if text.trim_start().starts_with('<') {
        let tile_marks = 2 * text.matches("<tile gid=").count() + text.matches("<tile/>").count();
        limit_values_besides(&text, b"<=", tile_marks).and_then(|()| xml::parse(&text))
    } else {
        limit_values(&text, b"{[")
            .and_then(|()| limit_list_items(&text, &["data"]))
            .and_then(|()| from_json(&text))
    };
    parsed.map_err(|error| error.in_file(path))
}
