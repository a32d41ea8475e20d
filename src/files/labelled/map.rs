//! A level editor's map that has been read, but whose objects and tiles have no kinds yet.

use std::path::PathBuf;

use super::art::Art;
use super::census::Census;
use super::classify::Classifier;
use super::content::{CELL_CORNERS, Grid, Shape};
use super::exported::Exported;
use super::kind::{Aliases, ObjectKind};
use crate::geom::Bounds;
use crate::host::storage;

/// A level editor's map as shapes and grids in pixels, which are known only by their labels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LabelledMap {
    pub path: PathBuf,
    /// The width of a cell, if no layer of walls says otherwise.
    pub(in crate::files) usual_cell: f64,
    /// The rectangle of the map, or of each of its levels. An infinite map has none.
    pub(in crate::files) extents: Vec<Bounds>,
    pub(in crate::files) shapes: Vec<Shape>,
    pub(in crate::files) grids: Vec<Grid>,
    /// The steps that draw it, from the bottom up.
    pub(in crate::files) art: Vec<Art>,
    pub(in crate::files) exported: Option<Exported>,
    /// The image that the map's file holds itself, still encoded. Its stamp has the map's own path.
    pub(in crate::files) own_image: Option<Vec<u8>>,
    /// Notes on what was skipped or changed in reading it.
    pub(in crate::files) notes: Vec<String>,
}

impl LabelledMap {
    pub(super) fn classifier(&self, aliases: &Aliases) -> Classifier {
        let mut classifier = Classifier::new(aliases);
        let is_floor = |shape: &Shape| {
            classifier
                .decide(&shape.labels, shape.outline.points.len())
                .is_some_and(|own| own.kind.is_floor())
        };
        classifier.guesses_floor = !self.shapes.iter().any(is_floor);
        classifier
    }

    pub fn census(&self, aliases: &Aliases) -> Census {
        Census::take(&self.shapes, &self.grids, &self.classifier(aliases))
    }

    /// Pixels to a unit: the width of a cell in the layer with the most walls.
    pub fn usual_scale(&self, aliases: &Aliases) -> f64 {
        let classifier = self.classifier(aliases);
        let walls = |grid: &Grid| -> usize {
            let tiles = grid.tiles.iter();
            let walls = tiles.filter(|tile| {
                classifier
                    .decide(&tile.labels, CELL_CORNERS)
                    .is_some_and(|own| own.kind == ObjectKind::Wall)
            });
            walls.map(|tile| tile.count).sum()
        };
        let counted = self
            .grids
            .iter()
            .map(|grid| (walls(grid), grid.cell.x))
            .filter(|&(walls, _)| walls > 0);
        counted
            .max_by_key(|&(walls, _)| walls)
            .map_or(self.usual_cell, |(_, width)| width)
    }

    /// Whether any image that it is drawn with is there.
    pub fn has_art(&self) -> bool {
        let mut images = std::collections::BTreeSet::new();
        for art in &self.art {
            match art {
                Art::Stamp(stamp) => _ = images.insert(&stamp.image),
                Art::Grid(index) => {
                    images.extend(
                        self.grids[*index]
                            .tiles
                            .iter()
                            .flat_map(|tile| &tile.art)
                            .map(|own| &own.image),
                    );
                }
            }
        }
        images.into_iter().any(|image| storage::is_file(image))
    }
}
