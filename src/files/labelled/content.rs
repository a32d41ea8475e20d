//! What a level editor's map holds, whichever editor saved it. Lengths are in its pixels.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::art::Stamp;
use super::error::ImportError;
use crate::files::disk::MAX_BYTES;
use crate::geom::{Bounds, Point, pt};

/// The most cells in all of a map's layers together.
const MAX_CELLS: u64 = 1 << 24;

/// The points in the outline of a cell.
pub const CELL_CORNERS: usize = 4;

/// A layer, as its objects and tiles know it.
#[derive(Debug, Default, PartialEq)]
pub struct Layer {
    pub name: String,
    /// The layer's own labels, then those of each group around it, innermost first.
    pub labels: Vec<String>,
    pub is_hidden: bool,
}

/// All that may say what an object or a tile is. Any of it may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    pub class: String,
    pub name: String,
    /// What tells it from all others, such as "tile 12" or "object 7".
    pub number: String,
    /// Properties that are switched on, properties with their values as in "terrain=wall", and tags.
    pub marks: Vec<String>,
    pub layer: Arc<Layer>,
    pub is_tile: bool,
}

/// A polygon, a line or a point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// Its vertices. A point has one.
    pub points: Vec<Point>,
    pub is_closed: bool,
}

/// The part of a tile that is solid.
#[derive(Clone, Debug, PartialEq)]
pub struct Collision {
    pub class: String,
    pub outline: Outline,
}

/// An object or an entity.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub id: String,
    pub labels: Labels,
    pub outline: Outline,
    pub collisions: Vec<Collision>,
    /// Its rotation in degrees, clockwise.
    pub rotation: f64,
    /// The ids of the shapes that its properties refer to.
    pub references: Vec<String>,
    /// Its custom properties, which are kept only in a map that Ghostlight exported.
    pub properties: BTreeMap<String, Value>,
}

/// A layer of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// The top left of the cell in column 0 and row 0.
    pub origin: Point,
    /// The width and the height of a cell.
    pub cell: Point,
    /// Each different thing that a cell holds.
    pub tiles: Vec<GridTile>,
    pub chunks: Vec<Chunk>,
}

/// One of the different things that a grid's cells hold. Its places are measured from the top left
/// of a cell that holds it.
#[derive(Clone, Debug, PartialEq)]
pub struct GridTile {
    pub labels: Labels,
    pub collisions: Vec<Collision>,
    pub art: Option<Stamp>,
    /// How many cells hold it.
    pub count: usize,
}

/// A rectangle of a grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    pub column: i64,
    pub row: i64,
    /// The cells in a row. Above 0.
    pub width: usize,
    /// The cells, row by row. 0 is empty, and any other number is one more than an index into the
    /// grid's tiles.
    pub cells: Vec<u32>,
}

/// A cell that is not empty.
#[derive(Clone, Copy)]
pub struct Cell {
    pub column: i64,
    pub row: i64,
    pub tile: usize,
}

impl Grid {
    /// Builds a grid, and numbers its tiles anew. `chunks` hold the editor's own numbers, and
    /// `describe` is asked once about each but 0.
    pub fn new(
        origin: Point,
        cell: Point,
        mut chunks: Vec<Chunk>,
        mut describe: impl FnMut(u32) -> Result<GridTile, ImportError>,
    ) -> Result<Self, ImportError> {
        let mut tiles: Vec<GridTile> = Vec::new();
        let mut indices: BTreeMap<u32, usize> = BTreeMap::new();
        for number in chunks
            .iter_mut()
            .flat_map(|chunk| &mut chunk.cells)
            .filter(|number| **number != 0)
        {
            let index = *indices.entry(*number).or_insert(tiles.len());
            if index == tiles.len() {
                tiles.push(describe(*number)?);
            }
            tiles[index].count += 1;
            *number = index as u32 + 1;
        }
        Ok(Self {
            origin,
            cell,
            tiles,
            chunks,
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.chunks.iter().flat_map(|chunk| {
            chunk
                .cells
                .iter()
                .enumerate()
                .filter(|(_, number)| **number != 0)
                .map(|(index, &number)| Cell {
                    column: chunk.column + (index % chunk.width) as i64,
                    row: chunk.row + (index / chunk.width) as i64,
                    tile: number as usize - 1,
                })
        })
    }

    /// The top left of a cell.
    pub fn corner(&self, column: i64, row: i64) -> Point {
        self.origin + pt(column as f64 * self.cell.x, row as f64 * self.cell.y)
    }

    /// The box around the cells that are not empty.
    pub fn bounds(&self) -> Bounds {
        let corners = |cell: Cell| {
            [
                self.corner(cell.column, cell.row),
                self.corner(cell.column + 1, cell.row + 1),
            ]
        };
        Bounds::of(self.cells().flat_map(corners))
    }
}

/// Counts what a map unfolds to. Compression, templates and further files can make that far outgrow its file.
#[derive(Default)]
pub struct Budget {
    bytes: u64,
    cells: u64,
}

impl Budget {
    /// Counts a layer against the limit on cells, and gives its number of cells.
    pub fn add_cells(&mut self, width: u32, height: u32) -> Result<usize, ImportError> {
        let cells = u64::from(width) * u64::from(height);
        self.cells = self.cells.saturating_add(cells);
        if self.cells > MAX_CELLS {
            return Err(ImportError::TooManyCells);
        }
        Ok(cells as usize)
    }

    pub fn add_bytes(&mut self, bytes: usize) -> Result<(), ImportError> {
        self.bytes += bytes as u64;
        if self.bytes > MAX_BYTES {
            return Err(ImportError::TooLarge);
        }
        Ok(())
    }

    pub fn add_texts<'a>(
        &mut self,
        texts: impl IntoIterator<Item = &'a String>,
    ) -> Result<(), ImportError> {
        self.add_bytes(
            texts
                .into_iter()
                .map(|text| size_of::<String>() + text.len())
                .sum(),
        )
    }

    fn add_parts(&mut self, labels: &Labels, collisions: &[Collision]) -> Result<(), ImportError> {
        let classes = collisions.iter().map(|collision| &collision.class);
        self.add_texts(
            [&labels.class, &labels.name]
                .into_iter()
                .chain(&labels.marks)
                .chain(classes),
        )?;
        // A layer's labels are stored once but scanned for each object, so they count each time.
        self.add_texts(&labels.layer.labels)?;
        self.add_bytes(
            collisions
                .iter()
                .map(|collision| size_of_val(&collision.outline.points[..]))
                .sum(),
        )
    }

    pub fn add_shape(&mut self, shape: &Shape) -> Result<(), ImportError> {
        self.add_bytes(size_of::<Shape>() + size_of_val(&shape.outline.points[..]))?;
        self.add_bytes(
            shape
                .properties
                .values()
                .map(|value| value.to_string().len())
                .sum(),
        )?;
        self.add_texts(shape.references.iter().chain(shape.properties.keys()))?;
        self.add_parts(&shape.labels, &shape.collisions)
    }

    pub fn add_tile(&mut self, tile: &GridTile) -> Result<(), ImportError> {
        self.add_bytes(size_of::<GridTile>())?;
        self.add_parts(&tile.labels, &tile.collisions)
    }
}

/// One object, or all the cells of one layer that hold one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    Shape(usize),
    Tile { grid: usize, tile: usize },
}
