//! Joins the cells of grids into outlines.

use std::collections::BTreeMap;

use super::classify::Classifier;
use super::content::{CELL_CORNERS, Grid, Outline};
use super::error::ImportError;
use super::kind::ObjectKind;
use crate::geom::{Bounds, Point, Region, signed_area};
use crate::map::{MAX_VERTICES, MapError};

/// More corners than this before they are joined are far too many afterwards.
const MAX_CORNERS: usize = 40 * MAX_VERTICES;

/// A block of cells starts at a corner of the outline, and a corner starts two at most.
const MAX_BLOCKS: usize = 2 * MAX_VERTICES;

/// A kind and a name. Cells are joined if they agree in both.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    pub kind: ObjectKind,
    /// The name of the kind, unless it is one whose items have names of their own.
    pub name: String,
}

/// All of one material, in units.
#[derive(Default)]
pub struct Merged {
    pub region: Region,
    /// The collision shapes that enclose no area.
    pub lines: Vec<Vec<Point>>,
}

/// Cells side by side in one row.
#[derive(Clone, Copy)]
struct Span {
    row: i64,
    /// The first column, and the one after the last.
    start: i64,
    end: i64,
}

/// The outlines of one material before they are joined, in units.
#[derive(Default)]
struct Unmerged {
    rings: Vec<Vec<Point>>,
    lines: Vec<Vec<Point>>,
}

/// What a tile adds to one material.
struct Fill<'a> {
    /// The material's index.
    material: usize,
    /// The collision shape, or `None` for the whole cell.
    outline: Option<&'a Outline>,
}

/// Joins the cells of all grids into one region for each material. `to_units` takes a pixel to its
/// place on the map.
pub fn merge(
    grids: &[Grid],
    classifier: &Classifier,
    to_units: impl Fn(Point) -> Result<Point, ImportError>,
) -> Result<BTreeMap<Material, Merged>, ImportError> {
    let mut indices: BTreeMap<Material, usize> = BTreeMap::new();
    let mut unmerged: BTreeMap<usize, Unmerged> = BTreeMap::new();
    let mut corners = 0;
    let mut add = |material: usize, pixels: &mut dyn Iterator<Item = Point>, is_closed: bool| {
        let points = pixels.map(&to_units).collect::<Result<Vec<_>, _>>()?;
        corners += points.len();
        let outlines = unmerged.entry(material).or_default();
        if is_closed {
            outlines.rings.push(points);
        } else {
            outlines.lines.push(points);
        }
        if corners > MAX_CORNERS {
            Err(ImportError::Map(MapError::TooManyVertices))
        } else {
            Ok(())
        }
    };
    for grid in grids {
        let tile_fills = tile_fills(grid, classifier, &mut indices);
        let mut spans: BTreeMap<usize, Vec<Span>> = BTreeMap::new();
        for cell in grid.cells() {
            for &Fill { material, outline } in &tile_fills[cell.tile] {
                if let Some(Outline { points, is_closed }) = outline {
                    let corner = grid.corner(cell.column, cell.row);
                    add(
                        material,
                        &mut points.iter().map(|&p| corner + p),
                        *is_closed,
                    )?;
                    continue;
                }
                // Whole cells are joined into rows and then blocks first, since a union of single
                // cells would be far too slow.
                let spans = spans.entry(material).or_default();
                match spans.last_mut() {
                    Some(span) if span.row == cell.row && span.end == cell.column => span.end += 1,
                    _ => spans.push(Span {
                        row: cell.row,
                        start: cell.column,
                        end: cell.column + 1,
                    }),
                }
            }
        }
        for (material, spans) in spans {
            for block in blocks(grid, spans)? {
                add(material, &mut block.corners().into_iter(), true)?;
            }
        }
    }
    let merged = indices.into_iter().filter_map(|(material, index)| {
        let Unmerged { rings, lines } = unmerged.remove(&index)?;
        Some((
            material,
            Merged {
                region: Region::union_of(rings),
                lines,
            },
        ))
    });
    Ok(merged.collect())
}

/// Lists what each of a grid's tiles fills. A material that is new gets the next of the `indices`.
fn tile_fills<'a>(
    grid: &'a Grid,
    classifier: &Classifier,
    indices: &mut BTreeMap<Material, usize>,
) -> Vec<Vec<Fill<'a>>> {
    let cell = Bounds {
        min: Point::ZERO,
        max: grid.cell,
    };
    let fills_cell = |outline: &&Outline| {
        outline.is_closed
            && Bounds::of(outline.points.iter().copied()) == cell
            && signed_area(&outline.points).abs() == cell.max.x * cell.max.y
    };
    let mut tile_fills = Vec::new();
    for tile in &grid.tiles {
        let mut fills = Vec::new();
        for part in classifier.parts(&tile.labels, CELL_CORNERS, &tile.collisions) {
            let kind = part.decision.kind;
            let own_name = [&tile.labels.name, &tile.labels.class]
                .into_iter()
                .find(|name| !name.is_empty());
            let name = if kind.is_named() {
                own_name
                    .map_or(part.decision.label, String::as_str)
                    .to_owned()
            } else {
                kind.name()
            };
            if kind != ObjectKind::Ignore {
                let next = indices.len();
                let material = *indices.entry(Material { kind, name }).or_insert(next);
                fills.push(Fill {
                    material,
                    outline: part.outline.filter(|outline| !fills_cell(outline)),
                });
            }
        }
        tile_fills.push(fills);
    }
    tile_fills
}

/// Joins spans that lie one under another into rectangles of pixels.
fn blocks(grid: &Grid, mut spans: Vec<Span>) -> Result<Vec<Bounds>, ImportError> {
    // A span that two chunks share is one span.
    spans.sort_unstable_by_key(|span| (span.row, span.start, span.end));
    spans.dedup_by(|span, before| {
        let is_joined = span.row == before.row && span.start <= before.end;
        if is_joined {
            before.end = before.end.max(span.end);
        }
        is_joined
    });
    spans.sort_unstable_by_key(|span| (span.start, span.end, span.row));
    let stacks = spans.chunk_by(|above, below| {
        above.start == below.start && above.end == below.end && above.row + 1 == below.row
    });
    let blocks = stacks.take(MAX_BLOCKS + 1).map(|stack| {
        let top = stack[0];
        Bounds {
            min: grid.corner(top.start, top.row),
            max: grid.corner(top.end, top.row + stack.len() as i64),
        }
    });
    let blocks: Vec<Bounds> = blocks.collect();
    if blocks.len() > MAX_BLOCKS {
        Err(ImportError::Map(MapError::TooManyVertices))
    } else {
        Ok(blocks)
    }
}
