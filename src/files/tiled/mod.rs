//! Imports the object layers of a Tiled map. `docs/editing.md` says how objects are matched.

mod build;
mod flatten;
mod kind;
mod model;
mod read;
mod xml;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use flatten::FlatShape;
pub use kind::{Aliases, ObjectKind};
use kind::{Classified, normalized};

use super::error::ContentError;
use super::{FileError, ImportedMap};
use crate::geom::{MAX_DOORS, Point, pt};
use crate::map::{MAX_VERTICES, MapError};

/// A Tiled map that has been read, but whose objects have no kinds yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Tiled {
    pub path: PathBuf,
    /// The width of a tile, which is the usual scale.
    pub tile: f64,
    /// In pixels; `None` for an infinite map.
    size: Option<Point>,
    shapes: Vec<FlatShape>,
    notes: Vec<String>,
}

/// The objects that one label decides the kind of.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelGroup {
    pub label: String,
    pub count: usize,
    /// `None` if the label names no kind.
    pub kind: Option<ObjectKind>,
}

impl Tiled {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let map: model::TiledMap = read::read(path)?;
        let refuse = |cause: String| Err(FileError::new(path, cause));
        match map.orientation.as_str() {
            "orthogonal" => {}
            "" => return refuse("this is not a Tiled map: it has no orientation".to_owned()),
            "staggered" => {
                return refuse(
                    "the map is isometric (staggered); only orthogonal maps can be imported".to_owned(),
                );
            }
            other => return refuse(format!("the map is {other}; only orthogonal maps can be imported")),
        }
        if map.tilewidth <= 0.0 || map.tileheight <= 0.0 {
            return refuse("the map's tilewidth and tileheight must be above 0".to_owned());
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let flatten::Flattened { shapes, notes } = match flatten::flatten(&map, folder) {
            Ok(flattened) => flattened,
            Err(too_large) => return refuse(too_large.to_string()),
        };
        if shapes.is_empty() {
            let mut causes = notes;
            causes.insert(
                0,
                "the map has no usable object: only object layers are read, not tile layers".to_owned(),
            );
            return refuse(causes.join("; "));
        }
        let size = pt(map.width * map.tilewidth, map.height * map.tileheight);
        let size = (!map.infinite && size.x.min(size.y) > 0.0).then_some(size);
        Ok(Self { path: path.to_owned(), tile: map.tilewidth, size, shapes, notes })
    }

    /// The objects grouped by the label that decides their kind, the largest group first.
    pub fn label_groups(&self, aliases: &Aliases) -> Vec<LabelGroup> {
        let mut groups: BTreeMap<String, LabelGroup> = BTreeMap::new();
        for shape in &self.shapes {
            let Classified { label, kind } = aliases.classify(shape);
            let empty = LabelGroup { label: label.to_owned(), count: 0, kind };
            groups.entry(normalized(label)).or_insert(empty).count += 1;
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.count));
        groups
    }

    /// `scale` is in pixels per unit.
    pub fn convert(&self, scale: f64, aliases: &Aliases) -> Result<ImportedMap, FileError> {
        self.import(scale, aliases).map_err(|error| error.in_file(&self.path))
    }

    fn import(&self, scale: f64, aliases: &Aliases) -> Result<ImportedMap, ContentError> {
        let groups = self.label_groups(aliases);
        let count = |is_meant: fn(ObjectKind) -> bool| -> usize {
            groups.iter().filter(|group| group.kind.is_some_and(is_meant)).map(|group| group.count).sum()
        };
        let usable = count(|kind| kind != ObjectKind::Ignore);
        if usable > MAX_VERTICES {
            return Err(MapError::TooManyVertices.to_string().into());
        }
        if count(|kind| kind == ObjectKind::Door) > MAX_DOORS {
            return Err(MapError::TooManyDoors.to_string().into());
        }

        let unknown: Vec<&LabelGroup> = groups.iter().filter(|group| group.kind.is_none()).collect();
        let listed: Vec<String> =
            unknown.iter().map(|group| format!("{} ({})", group.label, group.count)).collect();
        let list = listed.join(", ");
        if usable == 0 {
            return Err(format!(
                "the map has no usable object: say what these are, as in --as NAME=wall: {list}"
            )
            .into());
        }
        let mut notes = self.notes.clone();
        if !unknown.is_empty() {
            let skipped: usize = unknown.iter().map(|group| group.count).sum();
            notes.push(format!("skipped {skipped} of no known kind: {list}"));
        }
        for (name, _) in &aliases.0 {
            if !self.has_label(name) {
                notes.push(format!("no object or layer is called {name}"));
            }
        }
        let map = build::build(&self.shapes, self.size, scale, aliases, &mut notes)?;
        ImportedMap::new(map, &self.path, notes)
    }

    fn has_label(&self, name: &str) -> bool {
        let wanted = normalized(name);
        self.shapes.iter().flat_map(|shape| &shape.labels).any(|label| normalized(label) == wanted)
    }
}
