//! The parts of a Tiled map that matter here, named as in its JSON. The XML reader fills the same types.

use serde::Deserialize;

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
}

/// A layer of objects, or a group of layers. Other layers have neither.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub struct TiledLayer {
    pub name: String,
    pub class: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub objects: Vec<Object>,
    pub layers: Vec<TiledLayer>,
}

/// What an instance of a template leaves out, it takes from the template.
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
    pub ellipse: bool,
    pub point: bool,
    /// A caption for the designer, which is no part of the map.
    pub text: Option<serde_json::Value>,
    pub polygon: Option<Vec<Offset>>,
    pub polyline: Option<Vec<Offset>>,
    pub template: Option<String>,
    pub properties: Vec<Property>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a point with x and y")]
pub struct Offset {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "a property")]
pub struct Property {
    pub name: String,
    pub r#type: String,
    pub value: serde_json::Value,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "a tileset")]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub objectalignment: String,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub struct Tile {
    pub id: u32,
    #[serde(alias = "class")]
    pub r#type: String,
}

#[derive(Clone, Deserialize)]
#[serde(expecting = "a template")]
pub struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}

impl Object {
    /// This object, with what it leaves out taken from its template.
    pub fn over(self, template: &Self) -> Self {
        let has_shape = self.ellipse || self.point || self.polygon.is_some() || self.polyline.is_some();
        let shape = if has_shape { &self } else { template }.clone();
        let class = self.class().map(str::to_owned).or(template.class().map(str::to_owned));
        let inherited =
            template.properties.iter().filter(|old| self.properties.iter().all(|own| own.name != old.name));
        Self {
            properties: inherited.chain(&self.properties).cloned().collect(),
            name: self.name.or(template.name.clone()),
            r#type: class,
            class: None,
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            gid: self.gid.or(template.gid),
            text: self.text.or(template.text.clone()),
            ellipse: shape.ellipse,
            point: shape.point,
            polygon: shape.polygon,
            polyline: shape.polyline,
            ..self
        }
    }

    pub fn class(&self) -> Option<&str> {
        [&self.r#type, &self.class].into_iter().flatten().map(String::as_str).find(|class| !class.is_empty())
    }
}
