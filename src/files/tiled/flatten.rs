//! Resolves groups, templates and tiles, leaving plain shapes and grids in the map's pixels.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::error::{LayerError, TiledError};
use super::model::{Object, TiledLayer, TiledMap};
use super::outline::ROUND_SIDES;
use super::project::ClassDefaults;
use super::tile_data::TileData;
use super::tilesets::{LinkedFiles, TILE_BITS, TileFacts, TilesetUse};
use crate::files::labelled::{
    Art, Budget, Chunk, Exported, Grid, GridTile, Labels, Layer, Outline, Placement,
    PropertyReader, Shape, Stamp, property,
};
use crate::files::{LabelledMap, map};
use crate::geom::{Bounds, Point, pt};

/// The newest form of the properties that an export adds.
pub const EXPORT_VERSION: u32 = 1;

struct Flattener<'a> {
    map: &'a TiledMap,
    folder: &'a Path,
    linked: LinkedFiles,
    classes: ClassDefaults,
    /// The opacity of the layer that is being added, with that of its groups.
    opacity: f64,
    /// The map's tilesets, in the order of their first numbers.
    tilesets: Vec<TilesetUse>,
    budget: Budget,
    flat: LabelledMap,
    /// How many objects only hold text, how many are round, and how many layers only hold an image.
    captions: usize,
    round: usize,
    images: usize,
    /// How many tiles come from a tileset that could not be read, by why.
    unknown_tiles: BTreeMap<String, usize>,
}

pub fn flatten(map: &TiledMap, path: &Path) -> Result<LabelledMap, TiledError> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut linked = LinkedFiles::default();
    let mut tilesets: Vec<_> = map
        .tilesets
        .iter()
        .map(|named| linked.tileset(named, folder))
        .collect();
    tilesets.sort_by_key(TilesetUse::first);
    let mut flat = LabelledMap {
        path: path.to_owned(),
        usual_cell: map.tilewidth,
        ..LabelledMap::default()
    };
    let mut corner = Point::ZERO;
    let properties = map.properties.by_name();
    if properties.contains_key(property::VERSION) {
        let properties = PropertyReader(&properties);
        flat.exported = Some(exported(properties)?);
        corner = -pt(
            properties.number(property::ORIGIN_X, 0.0)?,
            properties.number(property::ORIGIN_Y, 0.0)?,
        );
    }
    let size = pt(map.width * map.tilewidth, map.height * map.tileheight);
    if !map.infinite && size.x.min(size.y) > 0.0 {
        flat.extents.push(Bounds {
            min: Point::ZERO + corner,
            max: corner + size,
        });
    }
    let classes = ClassDefaults::find(folder).unwrap_or_else(|error| {
        flat.notes
            .push(format!("the defaults of the classes are unknown: {error}"));
        ClassDefaults::default()
    });
    let mut flattener = Flattener {
        classes,
        opacity: 1.0,
        map,
        folder,
        linked,
        tilesets,
        budget: Budget::default(),
        flat,
        captions: 0,
        round: 0,
        images: 0,
        unknown_tiles: BTreeMap::new(),
    };
    flattener.add_layers(&map.layers, corner, &Layer::default())?;
    Ok(LabelledMap {
        notes: flattener.notes(),
        ..flattener.flat
    })
}

fn exported(properties: PropertyReader) -> Result<Exported, TiledError> {
    let version = properties.number(property::VERSION, 0.0)?;
    if version > EXPORT_VERSION.into() {
        return Err(TiledError::NewerExport(version));
    }
    let tasks = properties
        .text(property::TASKS)
        .map(|text| map::parse_tasks(&text))
        .transpose()
        .map_err(TiledError::Tasks)?;
    Ok(Exported {
        name: properties.text(property::NAME),
        tasks: tasks.unwrap_or_default(),
    })
}

impl Flattener<'_> {
    fn cell(&self) -> Point {
        pt(self.map.tilewidth, self.map.tileheight)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.flat.notes.clone();
        for (cause, count) in &self.linked.missing_templates {
            notes.push(format!(
                "skipped {count} whose template is missing: {cause}"
            ));
        }
        for (cause, count) in &self.unknown_tiles {
            notes.push(format!("the classes and collision shapes of {count} tiles are unknown, as their tileset is missing: {cause}"));
        }
        if self.captions > 0 {
            notes.push(format!("skipped {} that only hold text", self.captions));
        }
        if self.images > 0 {
            notes.push(format!(
                "skipped {} of the layers, which only hold an image",
                self.images
            ));
        }
        if self.round > 0 {
            notes.push(format!(
                "made {} of the round shapes polygons, of {ROUND_SIDES} sides to a circle",
                self.round
            ));
        }
        notes
    }

    /// Adds layers and all that they hold. `group` is the layer that they are in.
    fn add_layers(
        &mut self,
        layers: &[TiledLayer],
        offset: Point,
        group: &Layer,
    ) -> Result<(), TiledError> {
        let group_opacity = self.opacity;
        for source in layers {
            self.opacity = group_opacity * source.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
            let offset = offset + pt(source.offsetx, source.offsety);
            let own = [&source.class, &source.name].map(|label| label.trim().to_owned());
            let labels = own
                .into_iter()
                .chain(
                    self.classes
                        .apply(source.class.trim(), &source.properties)
                        .marks(false),
                )
                .chain(group.labels.iter().cloned());
            let layer = Arc::new(Layer {
                name: source.name.clone(),
                labels: labels.filter(|label| !label.is_empty()).collect(),
                is_hidden: group.is_hidden || source.visible == Some(false),
            });
            self.budget.add_texts(&layer.labels)?;
            for object in &source.objects {
                self.add_object(object, offset, &layer)?;
            }
            self.add_tiles(source, offset, &layer)
                .map_err(|cause| TiledError::Layer {
                    name: source.name.clone(),
                    cause,
                })?;
            if let Some(image) = source.image.as_ref().filter(|image| !image.is_empty()) {
                self.images += 1;
                let placement = Placement::of(|pixel| offset + pixel);
                let stamp = Stamp {
                    image: self.folder.join(image).into(),
                    source: None,
                    placement,
                    opacity: self.opacity,
                    clear_color: source
                        .transparentcolor
                        .clone()
                        .and_then(|text| text.try_into().ok()),
                };
                if !layer.is_hidden {
                    self.flat.art.push(Art::Stamp(stamp));
                }
            }
            self.add_layers(&source.layers, offset, &layer)?;
        }
        Ok(())
    }

    fn add_object(
        &mut self,
        object: &Object,
        offset: Point,
        layer: &Arc<Layer>,
    ) -> Result<(), TiledError> {
        let Some((object, own_tileset)) = self.linked.resolve(object, self.folder) else {
            return Ok(());
        };
        if object.text.is_some() {
            self.captions += 1;
            return Ok(());
        }
        self.round += usize::from(object.is_round());
        let is_exported = self.flat.exported.is_some();
        let name = object.name.as_deref().unwrap_or_default();
        let mut outline = object.outline(is_exported);
        for point in &mut outline.points {
            *point = offset + *point;
        }
        let mut shape = Shape {
            id: object.id.to_string(),
            labels: Labels {
                class: object.class().unwrap_or_default().trim().to_owned(),
                name: if is_exported { name } else { name.trim() }.to_owned(),
                number: format!(
                    "object {}",
                    if object.id == 0 {
                        self.flat.shapes.len() as u64 + 1
                    } else {
                        object.id
                    }
                ),
                marks: Vec::new(),
                layer: layer.clone(),
                is_tile: false,
            },
            outline,
            collisions: Vec::new(),
            rotation: object.degrees(),
            references: object.properties.references(),
            properties: if is_exported {
                object.properties.by_name()
            } else {
                BTreeMap::new()
            },
        };
        let mut properties = object.properties.clone();
        if let Some(number) = object.gid {
            let cell = self.cell();
            let tilesets = own_tileset
                .as_ref()
                .map_or(&self.tilesets[..], std::slice::from_ref);
            let tile = self.linked.tile(number, tilesets, cell);
            properties = properties.over(&tile.properties);
            self.apply_tile(&mut shape, &object, tile, offset);
        }
        let properties = self.classes.apply(&shape.labels.class, &properties);
        // The properties of an exported object are its details, and say nothing of its kind.
        shape.labels.marks = if is_exported {
            properties.switches().collect()
        } else {
            properties.marks(object.gid.is_some())
        };
        self.budget.add_shape(&shape)?;
        self.flat.shapes.push(shape);
        Ok(())
    }

    /// Gives a tile object its tile's rectangle, labels and collision shapes.
    fn apply_tile(&mut self, shape: &mut Shape, object: &Object, tile: TileFacts, offset: Point) {
        let size = if object.size() == Point::ZERO {
            tile.size
        } else {
            object.size()
        };
        let fitted = tile.fitted_to(size);
        let pivot = pt(tile.pivot.x * size.x, tile.pivot.y * size.y);
        let placement = Placement::of(|share| {
            offset + object.place(Placement::onto(fitted).place(share) - pivot)
        });
        let square = Bounds {
            min: Point::ZERO,
            max: pt(1.0, 1.0),
        };
        shape.outline = Outline {
            points: square
                .corners()
                .map(|share| placement.place(share))
                .to_vec(),
            is_closed: true,
        };
        shape.collisions = tile.collisions(placement);
        if !shape.labels.layer.is_hidden && object.visible != Some(false) {
            self.flat
                .art
                .extend(tile.stamp(placement, self.opacity).map(Art::Stamp));
        }
        if let Some(cause) = tile.missing {
            *self.unknown_tiles.entry(cause).or_insert(0) += 1;
        }
        if shape.labels.class.is_empty() {
            shape.labels.class = tile.class;
        }
    }

    /// Decodes a layer's tiles. A layer that is not stored in chunks gives one chunk.
    fn decode_chunks(&mut self, source: &TiledLayer) -> Result<Vec<Chunk>, LayerError> {
        let mut decode = |data: &TileData, width: u32, height: u32| -> Result<Chunk, LayerError> {
            let cells = data.decode(&source.compression, self.budget.add_cells(width, height)?)?;
            Ok(Chunk {
                column: 0,
                row: 0,
                width: width.max(1) as usize,
                cells,
            })
        };
        let mut chunks = Vec::new();
        // An empty layer of an infinite map has a size, but no data.
        if let Some(data) = &source.data
            && !(self.map.infinite && data.is_empty())
        {
            let width = source.width.unwrap_or(self.map.width as u32);
            let height = source.height.unwrap_or(self.map.height as u32);
            chunks.push(decode(data, width, height)?);
        }
        for stored in &source.chunks {
            let chunk = decode(&stored.data, stored.width, stored.height)?;
            chunks.push(Chunk {
                column: stored.x.into(),
                row: stored.y.into(),
                ..chunk
            });
        }
        Ok(chunks)
    }

    fn add_tiles(
        &mut self,
        source: &TiledLayer,
        offset: Point,
        layer: &Arc<Layer>,
    ) -> Result<(), LayerError> {
        let chunks = self.decode_chunks(source)?;
        if chunks.is_empty() {
            return Ok(());
        }
        let cell = self.cell();
        let mut missing = Vec::new();
        let grid = Grid::new(offset, cell, chunks, |number| {
            let tile = self.linked.tile(number, &self.tilesets, cell);
            let size = if tile.fits_cell {
                cell
            } else {
                tile.turned(tile.size)
            };
            // A tile of another size stands on the cell's bottom left.
            let fitted = Placement::onto(tile.fitted_to(size));
            let placement = Placement::of(|share| pt(0.0, cell.y - size.y) + fitted.place(share));
            let collisions = tile.collisions(placement);
            let art = tile.stamp(placement, self.opacity);
            let labels = Labels {
                marks: self
                    .classes
                    .apply(&tile.class, &tile.properties)
                    .marks(true),
                class: tile.class,
                number: format!("tile {}", number & TILE_BITS),
                layer: layer.clone(),
                is_tile: true,
                ..Labels::default()
            };
            missing.push(tile.missing);
            let tile = GridTile {
                labels,
                collisions,
                art,
                count: 0,
            };
            self.budget.add_tile(&tile)?;
            Ok(tile)
        })?;
        for (cause, tile) in missing.into_iter().zip(&grid.tiles) {
            if let Some(cause) = cause {
                *self.unknown_tiles.entry(cause).or_insert(0) += tile.count;
            }
        }
        if !layer.is_hidden {
            self.flat.art.push(Art::Grid(self.flat.grids.len()));
        }
        self.flat.grids.push(grid);
        Ok(())
    }
}
