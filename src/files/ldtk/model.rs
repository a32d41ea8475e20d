//! The parts of an LDtk project that matter here. Lengths are in pixels.

use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an LDtk project")]
pub struct Project {
    pub defs: Option<Definitions>,
    pub default_grid_size: f64,
    /// A project has either these two or `worlds`.
    pub world_layout: Option<WorldLayout>,
    pub levels: Vec<LdtkLevel>,
    pub worlds: Vec<LdtkWorld>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "the project's definitions")]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer's definition")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<IntGridValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an IntGrid value")]
pub struct IntGridValue {
    /// Before LDtk 0.8, a value was its position in the list.
    pub value: Option<u32>,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a world")]
pub struct LdtkWorld {
    pub world_layout: Option<WorldLayout>,
    pub levels: Vec<LdtkLevel>,
}

#[derive(Clone, Copy, Deserialize)]
pub enum WorldLayout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a level")]
pub struct LdtkLevel {
    pub identifier: String,
    pub world_x: f64,
    pub world_y: f64,
    pub world_depth: i32,
    pub px_wid: f64,
    pub px_hei: f64,
    /// The topmost first. `None` if they are in the file at `external_rel_path`.
    pub layer_instances: Option<Vec<LdtkLayer>>,
    pub external_rel_path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer")]
pub struct LdtkLayer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub cell: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetRelPath")]
    pub image: Option<String>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Vec<i32>,
    /// The cells as before LDtk 0.8.
    pub int_grid: Option<Vec<OldCell>>,
    pub grid_tiles: Vec<LdtkTile>,
    pub auto_layer_tiles: Vec<LdtkTile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a cell")]
pub struct OldCell {
    /// Its position among the cells, row by row.
    pub coord_id: usize,
    /// One less than its value.
    pub v: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub struct LdtkTile {
    pub px: [f64; 2],
    /// Its top left in the image.
    pub src: [f64; 2],
    /// How it is flipped.
    pub f: u8,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an entity")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__tags")]
    pub tags: Vec<String>,
    /// Where in its rectangle `px` is, as shares of its size.
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    pub iid: String,
    pub px: [f64; 2],
    pub width: f64,
    pub height: f64,
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a field")]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value")]
    pub value: Value,
}
