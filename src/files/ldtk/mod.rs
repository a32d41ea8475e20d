//! Reads an LDtk project. `docs/importing.md` says what maps to what.

mod error;
mod layout;
mod model;
mod tiles;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use error::{LayerError, LevelError};
use layout::PlacedLevel;
use model::{Entity, LdtkLayer, LdtkLevel, LdtkWorld, Project, TilesetDefinition};
use serde::de::DeserializeOwned;

use super::labelled::{Budget, Chunk, Grid, GridTile, Labels, Layer, Outline, Shape};
use super::syntax::from_json;
use super::value_limit::{limit_list_items, limit_values};
use super::{FileError, LabelledMap, disk};
use crate::geom::{Bounds, Point, pt};
use crate::host::storage;

/// LDtk's default cell size, for a project that does not say.
const USUAL_CELL: f64 = 16.0;

/// Little of a level's own file is kept, but it counts toward the size limit, so that reading it for many levels ends.
const BYTES_READ_PER_BYTE_COUNTED: usize = 16;

/// The lists that grow with the cells of a level or of a tileset.
const TILE_KEYS: [&str; 5] = [
    "intGridCsv",
    "intGrid",
    "gridTiles",
    "autoLayerTiles",
    "tilesets",
];

pub(super) fn read(path: &Path) -> Result<LabelledMap, FileError> {
    let project: Project = parse(path, &disk::read(path)?)?;
    let Some(definitions) = project.defs else {
        return Err(FileError::new(path, "this is not an LDtk project"));
    };
    let mut value_names = BTreeMap::new();
    for layer in definitions.layers {
        for (position, value) in (1..).zip(layer.int_grid_values) {
            let group = layer
                .int_grid_values_groups
                .iter()
                .find(|group| group.uid == value.group);
            let names = ValueNames {
                own: value.identifier,
                group: group.and_then(|group| group.identifier.clone()),
            };
            value_names.insert((layer.uid, value.value.unwrap_or(position)), names);
        }
    }
    let usual_cell = if project.default_grid_size > 0.0 {
        project.default_grid_size
    } else {
        USUAL_CELL
    };
    let mut reader = Reader {
        folder: path.parent().unwrap_or(Path::new("")),
        value_names,
        tilesets: definitions.tilesets,
        budget: Budget::default(),
        flat: LabelledMap {
            path: path.to_owned(),
            usual_cell,
            ..LabelledMap::default()
        },
    };
    let mut worlds = project.worlds;
    worlds.insert(
        0,
        LdtkWorld {
            world_layout: project.world_layout,
            levels: project.levels,
        },
    );
    let laid_out = layout::lay_out(worlds, usual_cell);
    if laid_out.moved > 0 {
        let note = format!(
            "moved {} of the levels aside, as another world or depth is in their place",
            laid_out.moved
        );
        reader.flat.notes.push(note);
    }
    for PlacedLevel { level, place } in laid_out.levels {
        reader.add_level(level, place)?;
    }
    Ok(reader.flat)
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, FileError> {
    limit_values(text, b"{")
        .and_then(|()| limit_list_items(text, &TILE_KEYS))
        .and_then(|()| from_json(text))
        .map_err(|error| error.in_file(path))
}

#[derive(Clone, Default)]
struct ValueNames {
    own: Option<String>,
    group: Option<String>,
}

struct Reader<'a> {
    folder: &'a Path,
    /// The names of each IntGrid value, by the id of its layer's definition and the value.
    value_names: BTreeMap<(i64, u32), ValueNames>,
    tilesets: Vec<TilesetDefinition>,
    budget: Budget,
    flat: LabelledMap,
}

impl Reader<'_> {
    fn add_level(&mut self, level: LdtkLevel, place: Bounds) -> Result<(), FileError> {
        let project = self.flat.path.clone();
        let refusal = |cause: LevelError| {
            FileError::new(&project, format!("level {}: {cause}", level.identifier))
        };
        let layers = match (level.layer_instances, &level.external_rel_path) {
            (None, Some(name)) => {
                let path = self.folder.join(name);
                if !storage::is_file(&path) {
                    return Err(refusal(LevelError::MissingFile(path)));
                }
                let text = disk::read(&path)?;
                let external: LdtkLevel = parse(&path, &text)?;
                self.budget
                    .add_bytes(text.len() / BYTES_READ_PER_BYTE_COUNTED)
                    .map_err(|error| refusal(error.into()))?;
                external.layer_instances
            }
            (layers, _) => layers,
        };
        self.flat.extents.push(place);
        for layer in layers.into_iter().flatten().rev() {
            let name = layer.identifier.clone();
            self.add_layer(layer, place.min)
                .map_err(|cause| refusal(LevelError::Layer { name, cause }))?;
        }
        Ok(())
    }

    fn add_layer(&mut self, mut source: LdtkLayer, corner: Point) -> Result<(), LayerError> {
        let origin = corner + pt(source.offset_x, source.offset_y);
        let layer = Arc::new(Layer {
            name: source.identifier.clone(),
            labels: vec![source.identifier.clone()],
            is_hidden: source.visible == Some(false),
        });
        for entity in std::mem::take(&mut source.entity_instances) {
            let shape = entity_shape(entity, origin, &layer);
            self.budget.add_shape(&shape)?;
            self.flat.shapes.push(shape);
        }
        self.add_tiles(&source, origin, &layer)?;
        if source.int_grid_csv.is_empty() && source.int_grid.as_ref().is_none_or(Vec::is_empty) {
            return Ok(());
        }
        if source.cell <= 0.0 {
            return Err(LayerError::NoGridSize);
        }
        let count = self.budget.add_cells(source.columns, source.rows)?;
        let cells = cells(&mut source, count)?;
        let chunk = Chunk {
            column: 0,
            row: 0,
            width: source.columns.max(1) as usize,
            cells,
        };
        let grid = Grid::new(origin, pt(source.cell, source.cell), vec![chunk], |value| {
            let names = self
                .value_names
                .get(&(source.layer_def_uid, value))
                .cloned()
                .unwrap_or_default();
            let labels = Labels {
                name: names.own.unwrap_or_default(),
                number: format!("{}:{value}", layer.name),
                marks: names.group.into_iter().chain([value.to_string()]).collect(),
                layer: layer.clone(),
                is_tile: true,
                ..Labels::default()
            };
            let tile = GridTile {
                labels,
                collisions: Vec::new(),
                art: None,
                count: 0,
            };
            self.budget.add_tile(&tile)?;
            Ok(tile)
        })?;
        self.flat.grids.push(grid);
        Ok(())
    }
}

/// An IntGrid's values.
fn cells(layer: &mut LdtkLayer, count: usize) -> Result<Vec<u32>, LayerError> {
    match layer.int_grid_csv.len() {
        0 => {}
        // LDtk 0.8.0 wrote -1 for an empty cell, and the older list as well.
        _ if layer.int_grid_csv.iter().any(|&value| value < 0) && layer.int_grid.is_some() => {}
        found if found == count => {
            let values = std::mem::take(&mut layer.int_grid_csv)
                .into_iter()
                .map(u32::try_from);
            return values
                .collect::<Result<_, _>>()
                .map_err(|_| LayerError::NegativeValue);
        }
        found => {
            return Err(LayerError::WrongCellCount {
                found,
                expected: count,
            });
        }
    }
    let old = layer
        .int_grid
        .iter()
        .flatten()
        .map(|cell| (cell.coord_id, cell.v.saturating_add(1)));
    let mut cells = vec![0; count];
    for (position, value) in old {
        *cells.get_mut(position).ok_or(LayerError::CellOutside)? = value;
    }
    Ok(cells)
}

fn entity_shape(entity: Entity, origin: Point, layer: &Arc<Layer>) -> Shape {
    let Entity {
        identifier,
        tags,
        pivot,
        iid,
        px,
        width,
        height,
        field_instances: fields,
    } = entity;
    let min = origin + pt(px[0] - pivot[0] * width, px[1] - pivot[1] * height);
    let mut points = Bounds {
        min,
        max: min + pt(width, height),
    }
    .corners()
    .to_vec();
    points.dedup();
    let field = |name: &str| {
        fields
            .iter()
            .find(|field| field.identifier.eq_ignore_ascii_case(name))
            .map(|field| &field.value)
    };
    let switches = fields
        .iter()
        .filter(|field| field.value == true)
        .map(|field| field.identifier.clone());
    let choices = fields
        .iter()
        .filter(|field| field.r#type.contains("Enum."))
        .filter_map(|field| Some(format!("{}={}", field.identifier, field.value.as_str()?)));
    let values = fields.iter().flat_map(|field| {
        field
            .value
            .as_array()
            .map_or(std::slice::from_ref(&field.value), Vec::as_slice)
    });
    Shape {
        labels: Labels {
            number: format!("object {iid}"),
            class: identifier,
            name: field("name")
                .and_then(|name| name.as_str())
                .unwrap_or_default()
                .trim()
                .to_owned(),
            marks: tags.into_iter().chain(switches).chain(choices).collect(),
            layer: layer.clone(),
            is_tile: false,
        },
        id: iid,
        outline: Outline {
            is_closed: points.len() > 2,
            points,
        },
        rotation: field("direction")
            .and_then(|degrees| degrees.as_f64())
            .unwrap_or(0.0)
            % 360.0,
        references: values
            .filter_map(|value| value["entityIid"].as_str())
            .map(str::to_owned)
            .collect(),
        ..Shape::default()
    }
}
