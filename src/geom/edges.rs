//! Questions about many loose segments: which are near, and where they almost meet.

use rstar::primitives::{GeomWithData, Line};
use rstar::{AABB, RTree};

use super::grid::GridPoint;
use super::{Bounds, Point, Segment, ring_edges};

/// A vertex this close to another shape's edge was meant to be on it.
pub const WELD_DISTANCE: f64 = 2e-6;

/// Stands for the ring of a vertex that more than one ring has.
const SEVERAL_RINGS: usize = usize::MAX;

/// An R-tree of segments, each known by its position in the list that the index was made from.
pub struct EdgeIndex {
    segments: Vec<Segment>,
    tree: RTree<GeomWithData<Line<[f64; 2]>, usize>>,
}

impl EdgeIndex {
    pub fn new(segments: Vec<Segment>) -> Self {
        let lines = segments.iter().enumerate().filter(|(_, s)| s.a != s.b);
        let lines =
            lines.map(|(index, s)| GeomWithData::new(Line::new(s.a.into(), s.b.into()), index));
        Self {
            tree: RTree::bulk_load(lines.collect()),
            segments,
        }
    }

    /// Every segment with its index, the nearest to `p` first.
    pub fn by_distance(&self, p: Point) -> impl Iterator<Item = (usize, Segment)> + '_ {
        self.tree
            .nearest_neighbor_iter(p.limited().into())
            .map(|line| (line.data, self.segments[line.data]))
    }

    /// The segments whose boxes touch the box around `segment`.
    pub fn around(&self, segment: Segment) -> impl Iterator<Item = (usize, Segment)> + '_ {
        let found = self.tree.locate_in_envelope_intersecting(envelope(segment));
        found.map(|line| (line.data, self.segments[line.data]))
    }
}

fn envelope(segment: Segment) -> AABB<[f64; 2]> {
    let Bounds { min, max } = Bounds::of([segment.a, segment.b]).grown(WELD_DISTANCE);
    AABB::from_corners(min.into(), max.into())
}

/// A segment's ends on the grid.
pub fn snapped(segment: Segment) -> [GridPoint; 2] {
    [GridPoint::snap(segment.a), GridPoint::snap(segment.b)]
}

/// Adds to each edge the vertices of other rings that lie on it but for rounding. Without this,
/// two floors that meet along a slanted edge could be parted by a crack, which would be a wall.
pub fn weld(rings: &mut [Vec<Point>]) {
    let mut vertices: Vec<GeomWithData<[f64; 2], usize>> = Vec::new();
    for (index, ring) in rings.iter().enumerate() {
        vertices.extend(ring.iter().map(|&p| GeomWithData::new(p.into(), index)));
    }
    // Rings may be stacked by the thousand, so each place is listed once.
    vertices.sort_by_key(|vertex| vertex.geom().map(f64::to_bits));
    vertices.dedup_by(|repeat, first| {
        let is_same_place = repeat.geom() == first.geom();
        if is_same_place && repeat.data != first.data {
            first.data = SEVERAL_RINGS;
        }
        is_same_place
    });
    let vertices = RTree::bulk_load(vertices);

    for (own, ring) in rings.iter_mut().enumerate() {
        let mut welded = Vec::with_capacity(ring.len());
        for edge in ring_edges(ring) {
            let others = vertices
                .locate_in_envelope_intersecting(envelope(edge))
                .filter(|other| other.data != own);
            let mut on_edge: Vec<Point> = others
                .map(|other| Point::new(other.geom()[0], other.geom()[1]))
                .filter(|&p| edge.distance(p) <= WELD_DISTANCE && p != edge.a && p != edge.b)
                .collect();
            on_edge.sort_by(|p, q| p.distance(edge.a).total_cmp(&q.distance(edge.a)));
            welded.push(edge.a);
            welded.extend(on_edge);
        }
        *ring = welded;
    }
}
