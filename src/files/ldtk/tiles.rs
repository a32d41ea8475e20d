//! The tiles of an LDtk layer, as art and as cells.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::Reader;
use super::error::LayerError;
use super::model::{LdtkLayer, LdtkTile};
use crate::files::labelled::{Art, Chunk, Grid, GridTile, Labels, Layer, Placement, Stamp};
use crate::geom::{Bounds, Point, pt};

/// The flip flags, which LDtk keeps in a tile's field `f`.
const FLIPPED_ACROSS: u8 = 1;
const FLIPPED_DOWN: u8 = 2;
/// A tile covers at most this many cells each way.
const MAX_SPAN: f64 = 16.0;

impl Reader<'_> {
    /// Adds a layer's tiles. Those that were placed by hand are cells. Those that rules placed are only the
    /// picture of another layer, unless an enum tag says what they are.
    pub(super) fn add_tiles(
        &mut self,
        source: &LdtkLayer,
        origin: Point,
        layer: &Arc<Layer>,
    ) -> Result<(), LayerError> {
        let tileset = self
            .tilesets
            .iter()
            .find(|tileset| Some(tileset.uid) == source.tileset);
        let side = tileset
            .map(|tileset| tileset.tile_grid_size)
            .filter(|&side| side > 0.0)
            .unwrap_or(source.cell);
        let tags = |id: u32| {
            tileset
                .iter()
                .flat_map(|tileset| &tileset.enum_tags)
                .filter(move |tag| tag.tile_ids.contains(&id))
        };
        let image: Option<Arc<Path>> = source
            .image
            .as_ref()
            .map(|image| self.folder.join(image).into());
        let stamp = |tile: &LdtkTile| {
            let mirror = |share: f64, bit: u8| {
                if tile.f & bit != 0 {
                    1.0 - share
                } else {
                    share
                }
            };
            let min = pt(tile.src[0], tile.src[1]);
            Some(Stamp {
                image: image.clone()?,
                source: Some(Bounds {
                    min,
                    max: min + pt(side, side),
                }),
                placement: Placement::of(|share| {
                    origin
                        + pt(tile.px[0], tile.px[1])
                        + pt(
                            mirror(share.x, FLIPPED_ACROSS),
                            mirror(share.y, FLIPPED_DOWN),
                        ) * side
                }),
                opacity: source.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
                clear_color: None,
            })
        };
        if !layer.is_hidden {
            self.flat.art.extend(
                source
                    .grid_tiles
                    .iter()
                    .chain(&source.auto_layer_tiles)
                    .filter_map(stamp)
                    .map(Art::Stamp),
            );
        }

        let is_tagged = |tile: &&LdtkTile| tags(tile.t).next().is_some();
        let mut tiles: Vec<&LdtkTile> = source
            .grid_tiles
            .iter()
            .chain(source.auto_layer_tiles.iter().filter(is_tagged))
            .collect();
        if tiles.is_empty() {
            return Ok(());
        }
        if source.cell <= 0.0 {
            return Err(LayerError::NoGridSize);
        }
        // Tiles can be stacked in a cell, and a decoration must not hide what a tag says of the one below.
        tiles.sort_by_key(is_tagged);
        let mut cells = vec![0; self.budget.add_cells(source.columns, source.rows)?];
        let span = (side / source.cell).ceil().min(MAX_SPAN);
        let mut examples = BTreeMap::new();
        for tile in tiles {
            // A tile may begin outside the layer. The casts cut off what lies before its first cell.
            let [columns, rows] = tile.px.map(|pixel| {
                let first = (pixel / source.cell).round();
                first as u32..(first + span) as u32
            });
            let number = tile.t.saturating_add(1);
            examples.insert(number, tile);
            for row in rows.start..rows.end.min(source.rows) {
                for column in columns.start..columns.end.min(source.columns) {
                    cells[(row * source.columns + column) as usize] = number;
                }
            }
        }
        // An auto-layer's tiles can overhang the cells that they decorate, so its name must not make them walls.
        let layer = if source.grid_tiles.is_empty() {
            Arc::new(Layer {
                name: layer.name.clone(),
                labels: Vec::new(),
                is_hidden: layer.is_hidden,
            })
        } else {
            layer.clone()
        };
        let chunk = Chunk {
            column: 0,
            row: 0,
            width: source.columns.max(1) as usize,
            cells,
        };
        let grid = Grid::new(
            origin,
            pt(source.cell, source.cell),
            vec![chunk],
            |number| {
                let example = examples[&number];
                let labels = Labels {
                    number: format!("tile {}", example.t),
                    marks: tags(example.t)
                        .map(|tag| tag.enum_value_id.clone())
                        .collect(),
                    layer: layer.clone(),
                    is_tile: true,
                    ..Labels::default()
                };
                let tile = GridTile {
                    labels,
                    collisions: Vec::new(),
                    art: stamp(example),
                    count: 0,
                };
                self.budget.add_tile(&tile)?;
                Ok(tile)
            },
        )?;
        self.flat.grids.push(grid);
        Ok(())
    }
}
