//! Where a map's objects and tiles are, for pointing at them.

use super::art::Stamp;
use super::census::LabelGroup;
use super::classify::Reason;
use super::content::{CELL_CORNERS, Labels, Thing};
use super::kind::Aliases;
use super::map::LabelledMap;
use crate::geom::{Bounds, Point, Segment, ring_contains};

/// No more boxes than this are given for a group, which is ample to show where it is.
const MAX_BOXES: usize = 20_000;

impl LabelledMap {
    fn labels_of(&self, thing: Thing) -> &Labels {
        match thing {
            Thing::Shape(index) => &self.shapes[index].labels,
            Thing::Tile { grid, tile } => &self.grids[grid].tiles[tile].labels,
        }
    }

    /// The picture of a thing, if it is a tile that has one.
    pub(super) fn stamp_of(&self, thing: Thing) -> Option<&Stamp> {
        match thing {
            Thing::Shape(_) => None,
            Thing::Tile { grid, tile } => self.grids[grid].tiles[tile].art.as_ref(),
        }
    }

    /// The box around the whole map, in its pixels.
    pub fn bounds(&self) -> Bounds {
        let cells = self
            .grids
            .iter()
            .map(|grid| grid.bounds())
            .filter(|cells| !cells.is_empty());
        let objects = self
            .shapes
            .iter()
            .flat_map(|shape| shape.outline.points.iter().copied());
        let boxes = cells.chain(self.extents.iter().copied());
        Bounds::of(boxes.flat_map(Bounds::corners).chain(objects))
    }

    /// The boxes that things cover, in the map's pixels. The things must be in order.
    pub fn boxes_of(&self, things: &[Thing]) -> Vec<Bounds> {
        let mut boxes: Vec<Bounds> = Vec::new();
        for own in things.chunk_by(|a, b| matches!((a, b), (Thing::Tile { grid: a, .. }, Thing::Tile { grid: b, .. }) if a == b)) {
            let grid = match own[0] {
                Thing::Shape(index) => {
                    boxes.push(Bounds::of(self.shapes[index].outline.points.iter().copied()));
                    continue;
                }
                Thing::Tile { grid, .. } => grid,
            };
            for cell in self.grids[grid].cells().filter(|cell| own.binary_search(&Thing::Tile { grid, tile: cell.tile }).is_ok()) {
                let min = self.grids[grid].corner(cell.column, cell.row);
                let max = self.grids[grid].corner(cell.column + 1, cell.row + 1);
                let is_full = boxes.len() >= MAX_BOXES;
                match boxes.last_mut() {
                    Some(last) if last.max.x == min.x && last.min.y == min.y => last.max = max,
                    _ if is_full => break,
                    _ => boxes.push(Bounds { min, max }),
                }
            }
        }
        boxes
    }

    /// A group of one for each thing at a pixel, by the label that is its alone. The topmost is first, and a
    /// line or a point counts within `reach`.
    pub fn groups_at(&self, pixel: Point, reach: f64, aliases: &Aliases) -> Vec<LabelGroup> {
        let classifier = self.classifier(aliases);
        let is_hit = |points: &[Point], is_closed: bool| {
            is_closed && ring_contains(points, pixel)
                || points.iter().any(|point| point.within(reach, pixel))
                || points
                    .array_windows()
                    .any(|&[a, b]| Segment::new(a, b).distance(pixel) <= reach)
        };
        let shapes = self
            .shapes
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, shape)| is_hit(&shape.outline.points, shape.outline.is_closed));
        let shapes = shapes.map(|(index, shape)| {
            (
                Thing::Shape(index),
                shape.outline.points.len(),
                &shape.collisions,
                1,
                0,
            )
        });
        let tiles = self
            .grids
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(grid, own)| {
                let offset = pixel - own.origin;
                let [column, row] = [offset.x / own.cell.x, offset.y / own.cell.y]
                    .map(|cells| cells.floor() as i64);
                let tile = own
                    .cells()
                    .find(|cell| cell.column == column && cell.row == row)?
                    .tile;
                Some((
                    Thing::Tile { grid, tile },
                    CELL_CORNERS,
                    &own.tiles[tile].collisions,
                    0,
                    own.tiles[tile].count,
                ))
            });
        shapes
            .chain(tiles)
            .map(|(thing, points, collisions, objects, tiles)| {
                let labels = self.labels_of(thing);
                let decision = classifier
                    .parts(labels, points, collisions)
                    .first()
                    .map(|part| part.decision);
                LabelGroup {
                    label: labels.number.clone(),
                    objects,
                    tiles,
                    kind: decision.map(|decision| decision.kind),
                    is_guess: decision.is_some_and(|decision| decision.reason == Reason::Guessed),
                    things: vec![thing],
                }
            })
            .collect()
    }
}
