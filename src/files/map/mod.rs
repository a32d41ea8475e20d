//! Map files.

mod checked;
mod v1;

pub(super) use checked::without_closing_point;
use serde_json::json;
pub(super) use v1::MapFile;

use super::error::ContentError;
use super::kind::FileKind;
use super::syntax::{SourceText, to_ron};
use crate::map::{Level, Map, Task};

pub const NO_FLOOR: &str =
    "the map has no floor: it needs a room or a corridor that encloses an area";

/// RON breaks lines down to this depth, which puts each room, wall or door on a line of its own.
pub(super) const LINE_DEPTH: usize = 2;

pub(super) fn parse(source: &SourceText) -> Result<Level, ContentError> {
    compile(source.parse::<MapFile>()?.into())
}

/// A draft is a map that may have no floor yet.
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
    Level::compile(map).map_err(|error| error.to_string().into())
}

/// Refuses a map with a value that no map's file may hold.
pub(super) fn checked_like_a_file(map: Map) -> Result<Map, ContentError> {
    let stored = serde_json::from_value::<MapFile>(json!(MapFile::from(map)));
    Ok(stored.map_err(|error| error.to_string())?.into())
}

/// As a map's file has it.
pub fn map_json(map: &Map) -> serde_json::Value {
    json!(MapFile::from(map.clone()))
}

/// The reverse of [`map_json`].
#[cfg(feature = "python")]
pub fn map_from_json(text: &str) -> Result<Level, String> {
    parse(&SourceText::json(text)).map_err(|error| error.cause)
}

/// Tasks as the JSON of a map has them.
pub(super) fn tasks_text(tasks: &[Task]) -> String {
    json!(MapFile::from(Map {
        tasks: tasks.to_vec(),
        ..Map::default()
    }))["tasks"]
        .to_string()
}

pub(super) fn parse_tasks(text: &str) -> Result<Vec<Task>, ContentError> {
    let tasks: serde_json::Value = SourceText::json(text).parse()?;
    let stored =
        serde_json::from_value::<MapFile>(json!({ "kind": "map", "version": 1, "tasks": tasks }))?;
    Ok(Map::from(stored).tasks)
}

/// A map, or part of one, as text for the clipboard.
pub fn excerpt_text(map: &Map) -> String {
    to_ron(&MapFile::from(map.clone()), LINE_DEPTH)
}

/// `None` if the text is not a map or part of one.
pub fn read_excerpt(text: &str) -> Option<Map> {
    let source = SourceText::ron(text);
    source.expect(FileKind::Map).ok()?;
    source.parse::<MapFile>().ok().map(Map::from)
}
