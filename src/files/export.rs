//! A map for other programs: for Tiled, as a drawing, or as the document with the segments that it compiles to.

use std::path::Path;

use serde_json::{Value, json};

use super::kind::COMPILED_MAP_VERSION;
use super::map::MapFile;
use super::{Endings, FileError, Output, has_extension, svg, tiled};
use crate::geom::Mesh;
use crate::map::Level;

const SVG_PIXELS_PER_UNIT: f64 = 20.0;

/// Exports a map in the format that the path ends in, over any old file.
pub fn export_map(path: &Path, level: &Level) -> Result<(), FileError> {
    Endings::EXPORTED_MAP.check(path)?;
    Output::replacing(path)?.save(exported_map_text(path, level))
}

/// The text of an exported map: in the format that the path ends in, or else JSON.
pub fn exported_map_text(path: &Path, level: &Level) -> String {
    if has_extension(path, "tmx") {
        tiled::tmx(&level.map)
    } else if has_extension(path, "tmj") {
        tiled::tmj(&level.map)
    } else if has_extension(path, "svg") {
        svg::map_svg(level, SVG_PIXELS_PER_UNIT, maud::Markup::default()).into_string() + "\n"
    } else {
        format!("{:#}\n", compiled_map_json(level))
    }
}

/// The map with the segments that it compiles to.
pub fn compiled_map_json(level: &Level) -> Value {
    json!({
        "kind": "compiled_map",
        "version": COMPILED_MAP_VERSION,
        "map": MapFile::from((*level.map).clone()),
        "sight_segments": segments(level, &level.sight),
        "walk_segments": segments(level, &level.walk),
    })
}

/// Every wall of the mesh, with the map's item that it comes from.
fn segments(level: &Level, mesh: &Mesh) -> Value {
    let mut segments = Vec::new();
    for (line, blocker) in mesh.walls() {
        let item = level.item_of(blocker);
        segments.push(
            json!({ "from": line.a, "to": line.b, "kind": item.kind(), "id": level.map.id(item) }),
        );
    }
    segments.into()
}
