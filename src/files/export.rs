//! A map for other engines: the document, and the segments that it compiles to.

use std::path::Path;

use serde_json::{Value, json};

use super::map::MapFile;
use super::{FileError, write};
use crate::geom::Mesh;
use crate::map::Level;

pub fn export_map(path: &Path, level: &Level) -> Result<(), FileError> {
    let segments = |mesh: &Mesh| -> Value {
        let walls = mesh.walls().map(|(line, by)| (line, level.item_of(by)));
        walls.map(|(line, item)| json!({ "from": line.a, "to": line.b, "kind": item.kind(), "id": level.map.id(item) })).collect()
    };
    let export = json!({
        "kind": "compiled_map",
        "version": 1,
        "map": MapFile::from((*level.map).clone()),
        "sight_segments": segments(&level.sight),
        "walk_segments": segments(&level.walk),
    });
    write(path, format!("{export:#}\n"))
}
