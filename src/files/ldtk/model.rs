//! The parts of an LDtk project that matter here. Lengths are in pixels.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

/// The root of an `.ldtk` file.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an LDtk project")]
pub struct Project {
    pub defs: Option<Definitions>,
    pub default_grid_size: f64,
    /// How the levels are arranged. A project has either this and `levels`, or `worlds`.
    pub world_layout: Option<WorldLayout>,
    pub levels: Vec<LdtkLevel>,
    pub worlds: Vec<LdtkWorld>,
}

/// What a project defines once for all its levels.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "the project's definitions")]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

/// An image that is cut into tiles.
#[derive(Default, Deserialize)]
#[serde(
    default,
    rename_all = "camelCase",
    expecting = "a tileset's definition"
)]
pub struct TilesetDefinition {
    pub uid: i64,
    /// The side of a tile, which may differ from that of a layer's cells.
    pub tile_grid_size: f64,
    pub enum_tags: Vec<EnumTag>,
}

/// A value of an enum, with the tiles that it marks.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an enum tag")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: BTreeSet<u32>,
}

/// A named group of IntGrid values.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a group of IntGrid values")]
pub struct ValueGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

/// The definition that a layer shares across levels.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer's definition")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Vec<ValueGroup>,
}

/// A number that an IntGrid's cells may hold, with its name.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an IntGrid value")]
pub struct IntGridValue {
    /// Before LDtk 0.8, a value was its position in the list.
    pub value: Option<u32>,
    #[serde(rename = "groupUid")]
    pub group: i64,
    pub identifier: Option<String>,
}

/// A set of levels that share a plane.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a world")]
pub struct LdtkWorld {
    pub world_layout: Option<WorldLayout>,
    pub levels: Vec<LdtkLevel>,
}

/// How a world arranges its levels.
#[derive(Clone, Copy, Deserialize)]
pub enum WorldLayout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

/// One level, in the project or in a file of its own.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a level")]
pub struct LdtkLevel {
    pub identifier: String,
    pub world_x: f64,
    pub world_y: f64,
    pub world_depth: i32,
    pub px_wid: f64,
    pub px_hei: f64,
    /// The layers, the topmost first. `None` if they are in the file at `external_rel_path`.
    pub layer_instances: Option<Vec<LdtkLayer>>,
    pub external_rel_path: Option<String>,
}

/// One layer of one level.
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
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Vec<i32>,
    /// The cells as before LDtk 0.8.
    pub int_grid: Option<Vec<OldCell>>,
    pub grid_tiles: Vec<LdtkTile>,
    pub auto_layer_tiles: Vec<LdtkTile>,
    pub entity_instances: Vec<Entity>,
}

/// A cell of an IntGrid as LDtk stored it before 0.8.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a cell")]
pub struct OldCell {
    /// Its position among the cells, row by row.
    pub coord_id: usize,
    /// One less than its value.
    pub v: u32,
}

/// A tile that is drawn on a layer.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub struct LdtkTile {
    pub px: [f64; 2],
    /// Its top left in the image.
    pub src: [f64; 2],
    /// Its id in the tileset.
    pub t: u32,
    /// How it is flipped.
    pub f: u8,
}

/// An object that is placed on a layer.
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

/// A custom field of an entity.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a field")]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub r#type: String,
    #[serde(rename = "__value")]
    pub value: Value,
}
