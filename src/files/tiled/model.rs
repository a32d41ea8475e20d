//! The parts of a Tiled map that matter here, named as in its JSON. The XML reader fills the same types.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::tile_data::TileData;
use crate::files::labelled::text_of;

/// The root of a `.tmx` or `.tmj` file.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a Tiled map")]
pub struct TiledMap {
    pub orientation: String,
    pub width: f64,
    pub height: f64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub infinite: bool,
    pub layers: Vec<TiledLayer>,
    pub tilesets: Vec<Tileset>,
    pub properties: Properties,
}

/// A layer of objects, of tiles or with an image, or a group of layers.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub struct TiledLayer {
    pub name: String,
    pub class: String,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    pub opacity: Option<f64>,
    pub transparentcolor: Option<String>,
    pub properties: Properties,
    pub objects: Vec<Object>,
    pub layers: Vec<TiledLayer>,
    pub image: Option<String>,
    /// The layer's width in tiles.
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub compression: String,
    pub data: Option<TileData>,
    /// The tiles of an infinite map, which has these in place of `data`.
    pub chunks: Vec<TiledChunk>,
}

/// A rectangle of an infinite map's tiles.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a chunk")]
pub struct TiledChunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: TileData,
}

/// An object on a layer. What an instance of a template leaves out, it takes from the template.
#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub struct Object {
    pub id: u64,
    pub name: Option<String>,
    /// Tiled 1.9 wrote this as `class`.
    pub r#type: Option<String>,
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub visible: Option<bool>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    /// A caption for the designer, which is no part of the map.
    pub text: Option<IgnoredAny>,
    pub polygon: Option<Vec<Offset>>,
    pub polyline: Option<Vec<Offset>>,
    pub template: Option<String>,
    pub properties: Properties,
}

/// A point or an offset, in pixels.
#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a point with x and y")]
pub struct Offset {
    pub x: f64,
    pub y: f64,
}

/// The custom properties of a map, layer, object or tile.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "StoredProperties")]
pub struct Properties(pub Vec<Property>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "a list of properties")]
enum StoredProperties {
    Listed(Vec<Property>),
    /// A map from names to values, as Tiled wrote before 1.2.
    ByName(BTreeMap<String, Value>),
}

impl From<StoredProperties> for Properties {
    fn from(stored: StoredProperties) -> Self {
        Self(match stored {
            StoredProperties::Listed(listed) => listed,
            StoredProperties::ByName(values) => values
                .into_iter()
                .map(|(name, value)| Property {
                    name,
                    value,
                    ..Property::default()
                })
                .collect(),
        })
    }
}

/// One custom property. The value of a list is an array of its items, each with `type` and `value`.
/// That of a class is an object of its members in JSON, and from XML an array as for a list.
#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "a property")]
pub struct Property {
    pub name: String,
    pub r#type: String,
    /// The name of its enum or class, if it is of one.
    #[serde(alias = "propertyType")]
    pub propertytype: String,
    pub value: Value,
}

/// A tileset, or a reference to the file that has it.
#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "a tileset")]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub objectalignment: String,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    pub tileoffset: Option<Offset>,
    /// `grid` if a tile of another size is fitted to the cell.
    pub tilerendersize: String,
    /// `preserve-aspect-fit` if a tile that is fitted keeps its shape.
    pub fillmode: String,
    pub transparentcolor: Option<String>,
    pub image: Option<String>,
    pub imagewidth: Option<f64>,
    pub columns: u32,
    pub margin: f64,
    pub spacing: f64,
    pub tiles: Tiles,
    /// The tiles' properties by their ids, as they were stored before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
}

/// The tiles that a tileset says something about.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "StoredTiles")]
pub struct Tiles(pub Vec<Tile>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "a list of tiles")]
enum StoredTiles {
    Listed(Vec<Tile>),
    /// A map from ids to tiles, as Tiled wrote before 1.2.
    ById(BTreeMap<String, Tile>),
}

impl From<StoredTiles> for Tiles {
    fn from(stored: StoredTiles) -> Self {
        Self(match stored {
            StoredTiles::Listed(listed) => listed,
            StoredTiles::ById(tiles) => tiles
                .into_iter()
                .filter_map(|(id, tile)| {
                    Some(Tile {
                        id: id.parse().ok()?,
                        ..tile
                    })
                })
                .collect(),
        })
    }
}

/// What a tileset says about one tile.
#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub struct Tile {
    pub id: u32,
    #[serde(alias = "class")]
    pub r#type: String,
    pub properties: Properties,
    pub objectgroup: CollisionShapes,
    /// The tile's own image, in a tileset that has one for each. A tile may show only a rectangle
    /// of it.
    pub image: Option<String>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
}

/// The objects that say which parts of a tile are solid.
#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "a tile's collision shapes")]
pub struct CollisionShapes {
    pub objects: Vec<Object>,
}

/// The root of a template's file: an object that others take their values from.
#[derive(Clone, Deserialize)]
#[serde(expecting = "a template")]
pub struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}

impl Object {
    /// This object, with what it leaves out taken from its template.
    pub fn over(self, template: &Self) -> Self {
        let has_shape = self.ellipse
            || self.capsule
            || self.point
            || self.polygon.is_some()
            || self.polyline.is_some();
        let shape = if has_shape { &self } else { template }.clone();
        let class = self
            .class()
            .map(str::to_owned)
            .or(template.class().map(str::to_owned));
        Self {
            properties: self.properties.over(&template.properties),
            name: self.name.or(template.name.clone()),
            r#type: class,
            class: None,
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            gid: self.gid.or(template.gid),
            text: self.text.or(template.text),
            ellipse: shape.ellipse,
            capsule: shape.capsule,
            point: shape.point,
            polygon: shape.polygon,
            polyline: shape.polyline,
            ..self
        }
    }

    pub fn class(&self) -> Option<&str> {
        [&self.r#type, &self.class]
            .into_iter()
            .flatten()
            .map(String::as_str)
            .find(|class| !class.is_empty())
    }
}

/// The root of a `.tiled-project` file.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a Tiled project")]
pub struct Project {
    pub property_types: Vec<CustomType>,
}

/// A class or an enum of a project. A class has members, whose values are its objects' defaults.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a custom type")]
pub struct CustomType {
    pub name: String,
    pub members: Properties,
}

impl Properties {
    /// These properties, with those of `defaults` that they do not override.
    pub fn over(&self, defaults: &Self) -> Self {
        let inherited = defaults
            .0
            .iter()
            .filter(|old| self.0.iter().all(|own| own.name != old.name));
        Self(inherited.chain(&self.0).cloned().collect())
    }

    /// The labels that a tile's or an object's properties give it: the switches, and each other one as "name=value".
    pub fn marks(&self, is_tile: bool) -> Vec<String> {
        /// A longer value is a text for the game, and no label.
        const MAX_LENGTH: usize = 40;
        let mut marks: Vec<String> = self.switches().collect();
        for property in self.0.iter().filter(|own| {
            (own.value.is_string() || own.value.is_number()) && own.r#type != "object"
        }) {
            let value = text_of(&property.value);
            let is_any = |text: &str, words: &[&str]| words.contains(&&*text.to_lowercase());
            if is_any(&value, &["", "true", "false", "yes", "no"]) || value.len() > MAX_LENGTH {
                continue;
            }
            marks.push(format!("{}={value}", property.name));
            if is_tile && is_any(&property.name, &["type", "class", "kind"]) {
                marks.push(value);
            } else if is_tile
                && property.propertytype.is_empty()
                && !is_any(&value, &["0", "none", "off"])
            {
                // `collides=1` is a switch. Of an enum, only the value counts.
                marks.push(property.name.clone());
            }
        }
        marks
    }

    /// The names of those that are switched on, and "not" with the name of each that is off.
    pub fn switches(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|Property { name, value, .. }| {
            match &*text_of(value).to_lowercase() {
                "true" | "yes" => Some(name.clone()),
                "false" | "no" => Some(format!("not {name}")),
                _ => None,
            }
        })
    }

    /// The ids of the objects that they refer to, also from inside lists and classes.
    pub fn references(&self) -> Vec<String> {
        let mut found = Vec::new();
        for property in &self.0 {
            add_references(&property.r#type, &property.value, &mut found);
        }
        // That is how Tiled says "no object".
        found.retain(|id| id != "0");
        found
    }

    pub fn by_name(&self) -> BTreeMap<String, Value> {
        self.0
            .iter()
            .map(|property| (property.name.clone(), property.value.clone()))
            .collect()
    }
}

fn add_references(r#type: &str, value: &Value, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            for item in items {
                add_references(
                    item["type"].as_str().unwrap_or_default(),
                    &item["value"],
                    found,
                );
            }
        }
        // JSON does not give the types of a class's members, so any whole number may be an object.
        Value::Object(members) => {
            for member in members.values() {
                add_references(if member.is_u64() { "object" } else { "" }, member, found);
            }
        }
        id if r#type == "object" => found.push(text_of(id)),
        _ => {}
    }
}
