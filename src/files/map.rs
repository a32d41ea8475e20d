use serde::{Deserialize, Serialize};

use super::error::ContentError;
use super::kind::{FileKind, MAP_VERSION};
use super::syntax::SourceText;
use crate::geom::Point;
use crate::map::{Area, Console, Door, Level, Map, SecurityCamera, Task, Vent, Wall, Zone};

pub const NO_FLOOR: &str = "the map has no floor: it needs a room or a corridor that encloses an area";

/// Declares the file's fields once, with the conversions to and from a [`Map`].
macro_rules! map_file {
    ($($field:ident: $type:ty,)*) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = "Map", deny_unknown_fields)]
        pub(super) struct MapFile {
            kind: FileKind,
            version: crate::params::Value,
            $(#[serde(default)] $field: $type,)*
        }

        impl From<Map> for MapFile {
            fn from(map: Map) -> Self {
                Self { kind: FileKind::Map, version: (MAP_VERSION as i32).into(), $($field: map.$field,)* }
            }
        }

        impl From<MapFile> for Map {
            fn from(file: MapFile) -> Self {
                Self { $($field: file.$field,)* }
            }
        }
    };
}

map_file! {
    name: String,
    rooms: Vec<Area>,
    corridors: Vec<Area>,
    walls: Vec<Wall>,
    doors: Vec<Door>,
    consoles: Vec<Console>,
    tasks: Vec<Task>,
    vents: Vec<Vent>,
    cameras: Vec<SecurityCamera>,
    decontamination: Vec<Zone>,
    button: Option<Point>,
}

pub(super) fn parse(source: &SourceText) -> Result<Level, ContentError> {
    compile(source.parse::<MapFile>()?.into())
}

pub(super) fn parse_draft(source: &SourceText) -> Result<Level, ContentError> {
    Ok(Level::compile(Map::from(source.parse::<MapFile>()?)).map_err(|error| error.to_string())?)
}

pub(super) fn compile(map: Map) -> Result<Level, ContentError> {
    let level = Level::compile(map).map_err(|error| error.to_string())?;
    if level.has_floor() { Ok(level) } else { Err(NO_FLOOR.to_owned().into()) }
}
