//! Maps in other people's formats.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::error::ContentError;
use super::syntax::{from_json, limit_values};
use super::{Aliases, FileError, Tiled, disk, has_extension, map, traced};
use crate::map::{Level, Map};

/// A file that has been read, but not yet converted.
pub enum ForeignMap {
    Traced((PathBuf, String)),
    Tiled(Tiled),
}

/// A converted map, with notes on what had to be changed or left out.
pub struct ImportedMap {
    pub level: Level,
    pub notes: Vec<String>,
}

/// The keys that tell the three kinds of JSON apart.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Marks {
    kind: Option<IgnoredAny>,
    orientation: Option<IgnoredAny>,
}

/// Whether a file is for [`read_foreign`] rather than [`open`](super::open).
pub fn is_foreign(path: &Path) -> bool {
    let lacks_kind =
        |text: String| serde_json::from_str(&text).is_ok_and(|marks: Marks| marks.kind.is_none());
    has_extension(path, "tmx")
        || has_extension(path, "tmj")
        || has_extension(path, "json") && disk::read(path).is_ok_and(lacks_kind)
}

pub fn read_foreign(path: &Path) -> Result<ForeignMap, FileError> {
    let text = disk::read(path)?;
    let refuse = |cause: &str| Err(ContentError::from(cause.to_owned()).in_file(path));
    if text.trim().is_empty() {
        return refuse("the file is empty");
    }
    if has_extension(path, "tmx") || has_extension(path, "tmj") || text.trim_start().starts_with('<') {
        return Tiled::read(path).map(ForeignMap::Tiled);
    }
    limit_values(&text, b"{[").map_err(|fault| fault.in_file(path))?;
    match from_json(&text) {
        Ok(Marks { orientation: Some(_), .. }) => Tiled::read(path).map(ForeignMap::Tiled),
        Ok(Marks { kind: None, .. }) => Ok(ForeignMap::Traced((path.to_owned(), text))),
        Err(fault) if !has_extension(path, "ron") => Err(fault.in_file(path)),
        _ => refuse("this is one of Ghostlight's own files, where a traced JSON or Tiled map is needed"),
    }
}

impl ForeignMap {
    /// `scale` is in pixels per unit.
    pub fn convert(&self, scale: Option<f64>, aliases: &Aliases) -> Result<ImportedMap, FileError> {
        let (path, text) = match self {
            Self::Tiled(tiled) => return tiled.convert(scale.unwrap_or(tiled.tile), aliases),
            Self::Traced(file) => file,
        };
        let imported =
            traced::convert(text, scale.unwrap_or(traced::USUAL_SCALE)).and_then(|(map, mut notes)| {
                notes.extend((!aliases.0.is_empty()).then(|| "--as applies to Tiled maps only".to_owned()));
                finish_import(map, path, notes)
            });
        imported.map_err(|fault| fault.in_file(path))
    }
}

pub(super) fn finish_import(map: Map, path: &Path, notes: Vec<String>) -> Result<ImportedMap, ContentError> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(ImportedMap { level: map::compile(Map { name, ..map })?, notes })
}
