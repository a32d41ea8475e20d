//! Joins the cells of grids into outlines.

use std::collections::BTreeMap;

use super::classify::Classifier;
use super::content::{Grid, Outline};
use super::kind::ObjectKind;
use crate::geom::{Bounds, Point, Region, signed_area};
use crate::map::{MAX_VERTICES, MapError};

/// More corners than this before they are joined are far too many afterwards.
const MOST_CORNERS: usize = 40 * MAX_VERTICES;

/// A block of cells starts at a corner of the outline, and a corner starts two at most.
const MOST_BLOCKS: usize = 2 * MAX_VERTICES;

/// Cells are joined if they agree in this.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    pub kind: ObjectKind,
    /// The kind's own, unless it is one whose items have names.
    pub name: String,
}

/// All of one material, in units.
#[derive(Default)]
pub struct Merged {
    pub region: Region,
    /// The collision shapes that enclose no area.
    pub lines: Vec<Vec<Point>>,
}

/// Cells side by side in one row: the first column, and the one after the last.
type Run = (i64, i64);

#[derive(Default)]
struct Pile {
    rings: Vec<Vec<Point>>,
    lines: Vec<Vec<Point>>,
}

/// `to_units` takes a pixel to its place on the map.
pub fn merge(
    grids: &[Grid],
    classifier: &Classifier,
    to_units: impl Fn(Point) -> Result<Point, String>,
) -> Result<BTreeMap<Material, Merged>, String> {
    let mut indices: BTreeMap<Material, usize> = BTreeMap::new();
    let mut piles: BTreeMap<usize, Pile> = BTreeMap::new();
    let mut corners = 0;
    let mut add = |material: usize, pixels: &mut dyn Iterator<Item = Point>, is_closed: bool| {
        let points = pixels.map(&to_units).collect::<Result<Vec<_>, _>>()?;
        corners += points.len();
        let pile = piles.entry(material).or_default();
        (if is_closed { &mut pile.rings } else { &mut pile.lines }).push(points);
        if corners > MOST_CORNERS { Err(MapError::TooManyVertices.to_string()) } else { Ok(()) }
    };
    for grid in grids {
        let fillings = fillings(grid, classifier, &mut indices);
        let mut runs: BTreeMap<usize, Vec<(i64, Run)>> = BTreeMap::new();
        for cell in grid.cells() {
            for &(material, outline) in &fillings[cell.tile] {
                if let Some(Outline { points, is_closed }) = outline {
                    let corner = grid.corner(cell.column, cell.row);
                    add(material, &mut points.iter().map(|&p| corner + p), *is_closed)?;
                    continue;
                }
                let runs = runs.entry(material).or_default();
                match runs.last_mut() {
                    Some((row, (_, end))) if *row == cell.row && *end == cell.column => *end += 1,
                    _ => runs.push((cell.row, (cell.column, cell.column + 1))),
                }
            }
        }
        for (material, runs) in runs {
            for block in blocks(grid, runs)? {
                add(material, &mut block.corners().into_iter(), true)?;
            }
        }
    }
    let merged = indices.into_iter().filter_map(|(material, index)| {
        let Pile { rings, lines } = piles.remove(&index)?;
        Some((material, Merged { region: Region::union_of(rings), lines }))
    });
    Ok(merged.collect())
}

/// For each of the grid's tiles: the indices of its materials, each with the outline that it fills, or none for the whole cell.
fn fillings<'a>(
    grid: &'a Grid,
    classifier: &Classifier,
    indices: &mut BTreeMap<Material, usize>,
) -> Vec<Vec<(usize, Option<&'a Outline>)>> {
    let cell = Bounds { min: Point::ZERO, max: grid.cell };
    let fills_cell = |outline: &&Outline| {
        outline.is_closed
            && Bounds::of(outline.points.iter().copied()) == cell
            && signed_area(&outline.points).abs() == cell.max.x * cell.max.y
    };
    let mut fillings = Vec::new();
    for tile in &grid.tiles {
        let mut filling = Vec::new();
        for part in classifier.parts(&tile.labels, 4, &tile.collisions) {
            let kind = part.decision.kind;
            let own_name = [&tile.labels.name, &tile.labels.class].into_iter().find(|name| !name.is_empty());
            let name = if kind.is_named() {
                own_name.map_or(part.decision.label, String::as_str).to_owned()
            } else {
                kind.name()
            };
            if kind != ObjectKind::Ignore {
                let next = indices.len();
                let material = *indices.entry(Material { kind, name }).or_insert(next);
                filling.push((material, part.outline.filter(|outline| !fills_cell(outline))));
            }
        }
        fillings.push(filling);
    }
    fillings
}

/// Joins runs that lie one under another, each given with its row, into rectangles of pixels.
fn blocks(grid: &Grid, mut runs: Vec<(i64, Run)>) -> Result<Vec<Bounds>, String> {
    // A run that two chunks share is one run.
    runs.sort_unstable();
    runs.dedup_by(|(row, (start, end)), (row_before, (_, end_before))| {
        let is_joined = row == row_before && start <= end_before;
        if is_joined {
            *end_before = (*end).max(*end_before);
        }
        is_joined
    });
    runs.sort_unstable_by_key(|&(row, run)| (run, row));
    let stacks = runs.chunk_by(|(row, run), (next_row, next_run)| run == next_run && row + 1 == *next_row);
    let blocks = stacks.take(MOST_BLOCKS + 1).map(|stack| {
        let (top, (left, right)) = stack[0];
        Bounds { min: grid.corner(left, top), max: grid.corner(right, top + stack.len() as i64) }
    });
    let blocks: Vec<Bounds> = blocks.collect();
    if blocks.len() > MOST_BLOCKS { Err(MapError::TooManyVertices.to_string()) } else { Ok(blocks) }
}
