//! Finds, among many boxes, those near a place.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::{Bounds, Point};

/// An R-tree of boxes. Each box is known by its position in the list that the index was made from.
/// Empty boxes are never found.
pub struct BoxIndex(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl BoxIndex {
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let boxes = boxes
            .into_iter()
            .enumerate()
            .filter(|(_, bounds)| !bounds.is_empty());
        let entries = boxes.map(|(index, Bounds { min, max })| {
            GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), index)
        });
        Self(RTree::bulk_load(entries.collect()))
    }

    /// The boxes that touch `bounds`, in the order of the list.
    #[cfg(feature = "paint")]
    pub fn overlapping(&self, bounds: Bounds) -> Vec<usize> {
        if bounds.is_empty() {
            return Vec::new();
        }
        let envelope = AABB::from_corners(bounds.min.into(), bounds.max.into());
        let mut found: Vec<usize> = self
            .0
            .locate_in_envelope_intersecting(envelope)
            .map(|own| own.data)
            .collect();
        found.sort_unstable();
        found
    }

    /// The boxes that hold `p`, in no order.
    pub fn at(&self, p: Point) -> impl Iterator<Item = usize> + '_ {
        self.0
            .locate_in_envelope_intersecting(AABB::from_point(p.into()))
            .map(|own| own.data)
    }

    /// Every box with its distance from `p`, the nearest first.
    #[cfg(feature = "app")]
    pub fn by_distance(&self, p: Point) -> impl Iterator<Item = (usize, f64)> + '_ {
        let found = self
            .0
            .nearest_neighbor_iter_with_distance_2(p.limited().into());
        found.map(|(own, squared)| (own.data, squared.sqrt()))
    }

    /// Every box, in an order that keeps those of one place together.
    pub fn by_place(&self) -> Vec<usize> {
        self.0.iter().map(|own| own.data).collect()
    }
}
