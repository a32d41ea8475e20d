//! Imports the object layers of a Tiled map. `docs/editing.md` says how objects are matched.

mod build;
mod flatten;
mod model;
mod xml;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use flatten::Shape;
use strum::{IntoStaticStr, VariantArray};

use super::error::ContentError;
use super::{FileError, ImportedMap};
use crate::geom::{MAX_DOORS, Point, pt};
use crate::map::{MAX_VERTICES, MapError};

/// What an object becomes. The names are public, as `import --as` takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ObjectKind {
    Room,
    Corridor,
    Wall,
    Furniture,
    Window,
    Curtain,
    Door,
    Vent,
    Task,
    Button,
    Camera,
    Decontamination,
    ReactorPanel,
    OxygenKeypad,
    LightPanel,
    Radio,
    SecurityDesk,
    AdminTable,
    Ignore,
}

impl ObjectKind {
    pub fn name(self) -> String {
        <&str>::from(self).to_owned()
    }

    pub fn parse(text: &str) -> Option<Self> {
        let wanted = key(text);
        Self::VARIANTS.iter().copied().find(|&kind| <&str>::from(kind) == wanted)
    }
}

/// A name without its letter case and its plural s.
fn key(name: &str) -> String {
    let name = name.trim().to_lowercase().replace([' ', '-'], "_");
    name.strip_suffix('s').unwrap_or(&name).to_owned()
}

/// The user's own names for kinds. A later one wins over an earlier.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aliases(pub Vec<(String, ObjectKind)>);

impl Aliases {
    /// The label that decides an object's kind, and that kind. With no match, its first label.
    fn classify<'a>(&self, shape: &'a Shape) -> (&'a str, Option<ObjectKind>) {
        let matched = shape.labels.iter().find_map(|label| {
            let own = self.0.iter().rfind(|(name, _)| key(name) == key(label)).map(|(_, kind)| *kind);
            Some((label.as_str(), Some(own.or_else(|| ObjectKind::parse(label))?)))
        });
        matched.unwrap_or((shape.labels.first().map_or("(unnamed)", String::as_str), None))
    }
}

/// A Tiled map that has been read, but whose objects have no kinds yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Tiled {
    pub path: PathBuf,
    /// The width of a tile, which is the usual scale.
    pub tile: f64,
    /// In pixels; `None` for an infinite map.
    size: Option<Point>,
    shapes: Vec<Shape>,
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
        let map: model::TiledMap = model::read(path)?;
        let refuse = |cause: String| Err(ContentError::from(cause).in_file(path));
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
        let Some((shapes, notes)) = flatten::flatten(&map, path.parent().unwrap_or(Path::new(""))) else {
            return refuse("the objects are past the size limit of 64 MiB once unfolded, and far past that of 50,000 vertices".to_owned());
        };
        if shapes.is_empty() {
            let causes =
                ["the map has no usable object: only object layers are read, not tile layers".to_owned()];
            return refuse(causes.into_iter().chain(notes).collect::<Vec<_>>().join("; "));
        }
        let size = Some(pt(map.width * map.tilewidth, map.height * map.tileheight))
            .filter(|size| !map.infinite && size.x.min(size.y) > 0.0);
        Ok(Self { path: path.to_owned(), tile: map.tilewidth, size, shapes, notes })
    }

    /// The objects grouped by the label that decides their kind, the largest group first.
    pub fn label_groups(&self, aliases: &Aliases) -> Vec<LabelGroup> {
        let mut groups: BTreeMap<String, LabelGroup> = BTreeMap::new();
        for (label, kind) in self.shapes.iter().map(|shape| aliases.classify(shape)) {
            groups
                .entry(key(label))
                .or_insert(LabelGroup { label: label.to_owned(), count: 0, kind })
                .count += 1;
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.count));
        groups
    }

    /// `scale` is in pixels per unit.
    pub fn convert(&self, scale: f64, aliases: &Aliases) -> Result<ImportedMap, FileError> {
        let (census, mut notes) = (self.label_groups(aliases), self.notes.clone());
        let count = |is_meant: fn(ObjectKind) -> bool| -> usize {
            census.iter().filter(|group| group.kind.is_some_and(is_meant)).map(|group| group.count).sum()
        };
        for (is_past, limit) in [
            (count(|kind| kind != ObjectKind::Ignore) > MAX_VERTICES, MapError::TooManyVertices),
            (count(|kind| kind == ObjectKind::Door) > MAX_DOORS, MapError::TooManyDoors),
        ] {
            if is_past {
                return Err(ContentError::from(limit.to_string()).in_file(&self.path));
            }
        }
        let skipped: Vec<_> = census.iter().filter(|group| group.kind.is_none()).collect();
        let list = skipped
            .iter()
            .map(|LabelGroup { label, count, .. }| format!("{label} ({count})"))
            .collect::<Vec<_>>()
            .join(", ");
        if census.iter().all(|group| group.kind.is_none_or(|kind| kind == ObjectKind::Ignore)) {
            let cause =
                format!("the map has no usable object: say what these are, as in --as NAME=wall: {list}");
            return Err(ContentError::from(cause).in_file(&self.path));
        }
        if !skipped.is_empty() {
            notes.push(format!(
                "skipped {} of no known kind: {list}",
                skipped.iter().map(|group| group.count).sum::<usize>()
            ));
        }
        let is_used = |name: &str| {
            self.shapes.iter().flat_map(|shape| &shape.labels).any(|label| key(label) == key(name))
        };
        notes.extend(
            aliases
                .0
                .iter()
                .filter(|(name, _)| !is_used(name))
                .map(|(name, _)| format!("no object or layer is called {name}")),
        );
        let imported = build::build(self, scale, aliases, &mut notes)
            .and_then(|map| super::finish_import(map, &self.path, notes));
        imported.map_err(|fault| fault.in_file(&self.path))
    }
}
