//! A map for other engines: the document, and the segments that it compiles to.

use std::path::Path;

use serde_json::{Value, json};

use super::kind::COMPILED_MAP_VERSION;
use super::map::MapFile;
use super::{FileError, write};
use crate::geom::Mesh;
use crate::map::Level;

pub fn export_map(path: &Path, level: &Level) -> Result<(), FileError> {
    let export = json!({
        "kind": "compiled_map",
        "version": COMPILED_MAP_VERSION,
        "map": MapFile::from((*level.map).clone()),
        "sight_segments": segments(level, &level.sight),
        "walk_segments": segments(level, &level.walk),
    });
    write(path, format!("{export:#}\n"))
}

/// Every wall of the mesh, with the map's item that it comes from.
fn segments(level: &Level, mesh: &Mesh) -> Value {
    let mut segments = Vec::new();
    for (line, blocker) in mesh.walls() {
        let item = level.item_of(blocker);
        segments.push(json!({ "from": line.a, "to": line.b, "kind": item.kind(), "id": level.map.id(item) }));
    }
    segments.into()
}
