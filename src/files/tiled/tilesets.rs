//! Tilesets and templates, with the files that they come from, and what a tile's number stands for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::error::LinkedFileError;
use super::model::{Object, Properties, Template, Tile, Tileset};
use super::read::read;
use crate::files::labelled::{Collision, Outline, Placement, Stamp};
use crate::geom::{Bounds, Point, pt, ring_contains, ring_edges};
use crate::host::storage;
use crate::map::Rgb;

/// The upper bits of a tile's number say how it is flipped.
const FLIPPED_ACROSS: u32 = 0x8000_0000;
const FLIPPED_DOWN: u32 = 0x4000_0000;
const FLIPPED_DIAGONALLY: u32 = 0x2000_0000;
pub const TILE_BITS: u32 = 0x0FFF_FFFF;

/// Turning a shape leaves noise in its last digits, which would part it from its neighbour in the next cell.
const STEPS_PER_PIXEL: f64 = 1e6;

/// A tileset, where it is used.
#[derive(Clone)]
pub struct TilesetUse {
    first: u32,
    /// The tileset, or why its file could not be read.
    tileset: Rc<Result<LoadedTileset, LinkedFileError>>,
}

struct LoadedTileset {
    /// The tileset without its tiles.
    file: Tileset,
    tiles: BTreeMap<u32, Tile>,
    /// What its paths start from.
    folder: PathBuf,
}

struct LoadedTemplate {
    object: Object,
    tileset: Option<TilesetUse>,
}

/// All that is known of one tile number.
pub struct TileFacts {
    pub class: String,
    pub properties: Properties,
    /// The tile's size in pixels.
    pub size: Point,
    offset: Point,
    /// Where in a tile object its position is, as shares of its size.
    pub pivot: Point,
    pub fits_cell: bool,
    keeps_shape: bool,
    clear_color: Option<Rgb>,
    /// Why nothing is known of it, if its tileset could not be read.
    pub missing: Option<String>,
    number: u32,
    /// Its collision shapes, in its own pixels and before any flip.
    collisions: Vec<Collision>,
    image: Option<(PathBuf, Bounds)>,
}

/// The tilesets and templates that a map names. Each file is read once.
#[derive(Default)]
pub struct LinkedFiles {
    tilesets: BTreeMap<PathBuf, Rc<Result<LoadedTileset, LinkedFileError>>>,
    templates: BTreeMap<PathBuf, Result<LoadedTemplate, LinkedFileError>>,
    /// How many objects were skipped, by why their template could not be read.
    pub missing_templates: BTreeMap<String, usize>,
}

impl LinkedFiles {
    /// Loads a tileset, or reuses it if its file was read before. `folder` is that of the file
    /// which names the tileset.
    pub fn tileset(&mut self, named: &Tileset, folder: &Path) -> TilesetUse {
        let tileset = match &named.source {
            None => Rc::new(Ok(LoadedTileset::new(named.clone(), folder))),
            Some(source) => {
                let load = |path: &PathBuf| {
                    Rc::new(
                        read_named(path)
                            .map(|file| LoadedTileset::new(file, path.parent().unwrap_or(folder))),
                    )
                };
                self.tilesets
                    .entry(folder.join(source))
                    .or_insert_with_key(load)
                    .clone()
            }
        };
        TilesetUse {
            first: named.firstgid,
            tileset,
        }
    }

    /// The object with its template applied, and the template's tileset. `None` if its template is missing.
    pub fn resolve(
        &mut self,
        object: &Object,
        folder: &Path,
    ) -> Option<(Object, Option<TilesetUse>)> {
        let Some(path) = object.template.as_ref().map(|name| folder.join(name)) else {
            return Some((object.clone(), None));
        };
        if !self.templates.contains_key(&path) {
            let loaded = read_named(&path).map(|Template { object, tileset }| LoadedTemplate {
                object,
                tileset: tileset.map(|named| self.tileset(&named, path.parent().unwrap_or(folder))),
            });
            self.templates.insert(path.clone(), loaded);
        }
        match &self.templates[&path] {
            Ok(template) => {
                let tileset = template.tileset.clone().filter(|_| object.gid.is_none());
                Some((object.clone().over(&template.object), tileset))
            }
            Err(cause) => {
                *self.missing_templates.entry(cause.to_string()).or_insert(0) += 1;
                None
            }
        }
    }

    /// Looks up a tile's number. `tilesets` are in the order of their first numbers, and `cell` is
    /// the size of the map's tiles.
    pub fn tile(&mut self, number: u32, tilesets: &[TilesetUse], cell: Point) -> TileFacts {
        let mut facts = TileFacts {
            class: String::new(),
            properties: Properties::default(),
            keeps_shape: false,
            clear_color: None,
            size: cell,
            offset: Point::ZERO,
            pivot: alignment(""),
            fits_cell: false,
            missing: None,
            number,
            collisions: Vec::new(),
            image: None,
        };
        let following = tilesets.partition_point(|used| used.first <= number & TILE_BITS);
        let Some(used) = tilesets[..following].last() else {
            return facts;
        };
        let LoadedTileset {
            file,
            tiles,
            folder,
        } = match &*used.tileset {
            Ok(loaded) => loaded,
            Err(cause) => {
                return TileFacts {
                    missing: Some(cause.to_string()),
                    ..facts
                };
            }
        };
        let id = (number & TILE_BITS) - used.first;
        facts.size = pt(
            file.tilewidth.unwrap_or(cell.x),
            file.tileheight.unwrap_or(cell.y),
        );
        facts.offset = file
            .tileoffset
            .map_or(Point::ZERO, |offset| pt(offset.x, offset.y));
        facts.pivot = alignment(&file.objectalignment);
        facts.fits_cell = file.tilerendersize == "grid";
        facts.keeps_shape = file.fillmode == "preserve-aspect-fit";
        facts.clear_color = file
            .transparentcolor
            .clone()
            .and_then(|text| Rgb::try_from(text).ok());
        facts.image = file
            .image
            .as_ref()
            .map(|image| (folder.join(image), file.rectangle(id, facts.size)));
        let Some(tile) = tiles.get(&id) else {
            return facts;
        };
        facts.class = tile.r#type.trim().to_owned();
        facts.properties = tile.properties.clone();
        if let Some(image) = &tile.image {
            let side =
                |part: Option<f64>, whole: Option<f64>, usual| part.or(whole).unwrap_or(usual);
            facts.size = pt(
                side(tile.width, tile.imagewidth, facts.size.x),
                side(tile.height, tile.imageheight, facts.size.y),
            );
            let min = pt(tile.x, tile.y);
            facts.image = Some((
                folder.join(image),
                Bounds {
                    min,
                    max: min + facts.size,
                },
            ));
        }
        for object in &tile.objectgroup.objects {
            if let Some((object, _)) = self
                .resolve(object, folder)
                .filter(|(object, _)| object.text.is_none())
            {
                let class = object
                    .class()
                    .or(object.name.as_deref())
                    .unwrap_or_default()
                    .trim()
                    .to_owned();
                facts.collisions.push(Collision {
                    class,
                    outline: object.outline(false),
                });
            }
        }
        // A stray click in Tiled's collision editor leaves a point, or a flat rectangle beside the real shape.

        let is_stray = |outline: &Outline| {
            outline.points.len() < 2
                || !outline.is_closed
                    && facts
                        .collisions
                        .iter()
                        .any(|other| covers(&other.outline, outline))
        };
        facts.collisions = facts
            .collisions
            .iter()
            .filter(|collision| !is_stray(&collision.outline))
            .cloned()
            .collect();
        facts
    }
}

/// Whether all the points of a `line` are in or on a closed outline.
fn covers(outline: &Outline, line: &Outline) -> bool {
    let holds = |&p: &Point| {
        ring_contains(&outline.points, p)
            || ring_edges(&outline.points).any(|edge| edge.distance(p) < 1e-6)
    };
    outline.is_closed && line.points.iter().all(holds)
}

/// Reads a file that another names. That must not be a pipe, which could keep the reader waiting.
fn read_named<T: super::xml::FromXml + serde::de::DeserializeOwned>(
    path: &Path,
) -> Result<T, LinkedFileError> {
    if storage::is_file(path) {
        Ok(read(path)?)
    } else {
        Err(LinkedFileError::Missing(path.to_owned()))
    }
}

impl TilesetUse {
    pub fn first(&self) -> u32 {
        self.first
    }
}

impl LoadedTileset {
    fn new(mut file: Tileset, folder: &Path) -> Self {
        let listed = std::mem::take(&mut file.tiles.0);
        let mut tiles: BTreeMap<u32, Tile> =
            listed.into_iter().map(|tile| (tile.id, tile)).collect();
        for (id, properties) in std::mem::take(&mut file.tileproperties) {
            tiles.entry(id).or_default().properties = properties;
        }
        Self {
            file,
            tiles,
            folder: folder.to_owned(),
        }
    }
}

impl Tileset {
    /// Where a tile is in the tileset's image.
    fn rectangle(&self, id: u32, size: Point) -> Bounds {
        let step = size + pt(self.spacing, self.spacing);
        let fitting = self
            .imagewidth
            .map_or(1.0, |width| (width - self.margin + self.spacing) / step.x);
        let columns = if self.columns > 0 {
            self.columns
        } else {
            (fitting as u32).max(1)
        };
        let min = pt(
            self.margin + f64::from(id % columns) * step.x,
            self.margin + f64::from(id / columns) * step.y,
        );
        Bounds {
            min,
            max: min + size,
        }
    }
}

impl TileFacts {
    /// `size` with its sides swapped if the tile is turned.
    pub fn turned(&self, size: Point) -> Point {
        if self.number & FLIPPED_DIAGONALLY != 0 {
            pt(size.y, size.x)
        } else {
            size
        }
    }

    /// The rectangle that the tile takes, with its offset, when it is drawn into one of `size` at the origin.
    pub fn fitted_to(&self, size: Point) -> Bounds {
        let own = self.turned(self.size);
        let ratio = |side: f64, own: f64| if own > 0.0 { side / own } else { 1.0 };
        let mut scale = pt(ratio(size.x, own.x), ratio(size.y, own.y));
        let mut drawn = size;
        if self.keeps_shape {
            scale = pt(1.0, 1.0) * scale.x.min(scale.y);
            drawn = own * scale.x;
        }
        let min = (size - drawn) / 2.0 + pt(self.offset.x * scale.x, self.offset.y * scale.y);
        Bounds {
            min,
            max: min + drawn,
        }
    }

    /// Where a point of the tile goes, both as shares of its size.
    fn flip(&self, share: Point) -> Point {
        let share = self.turned(share);
        let mirror = |value: f64, bit: u32| {
            if self.number & bit != 0 {
                1.0 - value
            } else {
                value
            }
        };
        pt(
            mirror(share.x, FLIPPED_ACROSS),
            mirror(share.y, FLIPPED_DOWN),
        )
    }

    /// The tile's collision shapes, flipped as it is and moved to the rectangle at `placement`.
    pub fn collisions(&self, placement: Placement) -> Vec<Collision> {
        let place = |p: &Point| {
            placement
                .place(self.flip(pt(p.x / self.size.x, p.y / self.size.y)))
                .rounded(STEPS_PER_PIXEL)
        };
        let placed = self
            .collisions
            .iter()
            .map(|Collision { class, outline }| Collision {
                class: class.clone(),
                outline: Outline {
                    points: outline.points.iter().map(place).collect(),
                    is_closed: outline.is_closed,
                },
            });
        placed.collect()
    }

    pub fn stamp(&self, placement: Placement, opacity: f64) -> Option<Stamp> {
        self.image.as_ref().map(|(image, source)| Stamp {
            image: image.as_path().into(),
            source: Some(*source),
            opacity,
            clear_color: self.clear_color,
            placement: Placement::of(|share| placement.place(self.flip(share))),
        })
    }
}

/// Where in a tile object its position is, as shares of its size. By default it is the bottom left.
fn alignment(name: &str) -> Point {
    match name {
        "topleft" => pt(0.0, 0.0),
        "top" => pt(0.5, 0.0),
        "topright" => pt(1.0, 0.0),
        "left" => pt(0.0, 0.5),
        "center" => pt(0.5, 0.5),
        "right" => pt(1.0, 0.5),
        "bottom" => pt(0.5, 1.0),
        "bottomright" => pt(1.0, 1.0),
        _ => pt(0.0, 1.0),
    }
}
