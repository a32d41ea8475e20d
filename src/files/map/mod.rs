//! Map files.

mod checked;
mod companions;
mod stored;

#[cfg(feature = "app")]
pub(super) use checked::without_closing_point;
#[cfg(any(feature = "app", feature = "python"))]
pub use companions::Companions;
#[cfg(any(feature = "app", feature = "python"))]
use serde_json::json;
pub(super) use stored::MapFile;
#[cfg(feature = "app")]
pub use {companions::PictureSpot, stored::NamedPicture};

use super::error::ContentError;
#[cfg(any(feature = "app", feature = "python"))]
use super::kind::FileKind;
use super::syntax::SourceText;
#[cfg(any(feature = "app", feature = "python"))]
use super::syntax::to_ron;
#[cfg(feature = "app")]
use crate::map::Task;
use crate::map::{Level, Map};

pub const NO_FLOOR: &str =
    "the map has no floor: it needs a room or a corridor that encloses an area";

/// RON breaks lines down to this depth, which puts each room, wall or door on a line of its own.
#[cfg(any(feature = "app", feature = "python"))]
pub(super) const LINE_DEPTH: usize = 2;

pub(super) fn parse(source: &SourceText) -> Result<Level, ContentError> {
    compile(source.parse::<MapFile>()?.into())
}

/// Parses a draft, which is a map that may have no floor yet.
#[cfg(feature = "app")]
pub(super) fn parse_draft(source: &SourceText) -> Result<Level, ContentError> {
    compile_draft(source.parse::<MapFile>()?.into())
}

pub(super) fn compile(map: Map) -> Result<Level, ContentError> {
    let level = compile_draft(map)?;
    if level.has_floor() {
        Ok(level)
    } else {
        Err(NO_FLOOR.into())
    }
}

pub(super) fn compile_draft(map: Map) -> Result<Level, ContentError> {
    Level::compile(map).map_err(ContentError::new)
}

/// Refuses a map with a value that no map's file may hold.
#[cfg(feature = "app")]
pub(super) fn checked_like_a_file(map: Map) -> Result<Map, ContentError> {
    let stored = serde_json::from_value::<MapFile>(json!(MapFile::from(map)));
    Ok(stored.map_err(ContentError::new)?.into())
}

/// A map as the JSON that its file holds.
#[cfg(any(feature = "app", feature = "python"))]
pub fn map_json(map: &Map) -> serde_json::Value {
    json!(MapFile::from(map.clone()))
}

/// Parses and compiles the text of what [`map_json`] gives.
#[cfg(any(feature = "app", feature = "python"))]
pub fn map_from_json(text: &str) -> Result<Level, ContentError> {
    let source = SourceText::json(text);
    source.expect(FileKind::Map)?;
    parse(&source)
}

/// The same for a draft, which may have no floor yet.
#[cfg(feature = "app")]
pub fn draft_from_json(text: &str) -> Result<Level, ContentError> {
    let source = SourceText::json(text);
    source.expect(FileKind::Map)?;
    parse_draft(&source)
}

/// Tasks as the JSON of a map has them.
#[cfg(feature = "app")]
pub(super) fn tasks_text(tasks: &[Task]) -> String {
    json!(MapFile::from(Map {
        tasks: tasks.to_vec(),
        ..Map::default()
    }))["tasks"]
        .to_string()
}

#[cfg(feature = "app")]
pub(super) fn parse_tasks(text: &str) -> Result<Vec<Task>, ContentError> {
    let tasks: serde_json::Value = SourceText::json(text).parse()?;
    let stored =
        serde_json::from_value::<MapFile>(json!({ "kind": "map", "version": 1, "tasks": tasks }))?;
    Ok(Map::from(stored).tasks)
}

/// A map, or part of one, as text for the clipboard.
#[cfg(any(feature = "app", feature = "python"))]
pub fn excerpt_text(map: &Map) -> String {
    to_ron(&MapFile::from(map.clone()), LINE_DEPTH)
}

/// Parses a map, or part of one, from the clipboard. `None` if the text is neither.
#[cfg(feature = "app")]
pub fn read_excerpt(text: &str) -> Option<Map> {
    let source = SourceText::ron(text);
    source.expect(FileKind::Map).ok()?;
    source.parse::<MapFile>().ok().map(Map::from)
}
