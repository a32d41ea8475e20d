//! Questions about many loose segments: which are near, how many cross, where they almost meet.

use rstar::primitives::{GeomWithData, Line};
use rstar::{AABB, RTree};

use super::grid::{GridPoint, crossing};
use super::{Bounds, Point, Segment, ring_edges};

/// A vertex this close to another shape's edge was meant to be on it.
pub const WELD_DISTANCE: f64 = 2e-6;

pub struct EdgeIndex {
    segments: Vec<Segment>,
    tree: RTree<GeomWithData<Line<[f64; 2]>, usize>>,
}

impl EdgeIndex {
    pub fn new(segments: Vec<Segment>) -> Self {
        let lines = segments.iter().enumerate().filter(|(_, s)| s.a != s.b);
        let lines = lines.map(|(index, s)| GeomWithData::new(Line::new(s.a.into(), s.b.into()), index));
        Self { tree: RTree::bulk_load(lines.collect()), segments }
    }

    /// Every segment with its index, the nearest to `p` first.
    pub fn by_distance(&self, p: Point) -> impl Iterator<Item = (usize, Segment)> + '_ {
        self.tree.nearest_neighbor_iter(p.limited().into()).map(|line| (line.data, self.segments[line.data]))
    }

    /// The segments whose boxes touch the box around `segment`.
    pub fn around(&self, segment: Segment) -> impl Iterator<Item = (usize, Segment)> + '_ {
        let Bounds { min, max } = Bounds::of([segment.a, segment.b]).grown(WELD_DISTANCE);
        let found = self.tree.locate_in_envelope_intersecting(AABB::from_corners(min.into(), max.into()));
        found.map(|line| (line.data, self.segments[line.data]))
    }
}

pub fn snapped(segment: Segment) -> [GridPoint; 2] {
    [GridPoint::snap(segment.a), GridPoint::snap(segment.b)]
}

/// How many pairs of segments cross. Stops counting at `enough`.
pub fn count_crossings(segments: &[Segment], enough: usize) -> usize {
    let index = EdgeIndex::new(segments.to_vec());
    let crossings = segments.iter().enumerate().flat_map(|(own, &segment)| {
        let later = index.around(segment).filter(move |&(other, _)| other > own);
        later.filter_map(move |(_, other)| crossing(snapped(segment), snapped(other)))
    });
    crossings.take(enough).count()
}

/// Adds to each edge the vertices of other rings that lie on it but for rounding. Without this,
/// two floors that meet along a slanted edge could be parted by a crack, which would be a wall.
pub fn weld(rings: &mut [Vec<Point>]) {
    let index = EdgeIndex::new(rings.iter().flat_map(|ring| ring_edges(ring)).collect());
    let mut first_edge = 0;
    for ring in rings {
        let own = first_edge..first_edge + ring.len();
        first_edge = own.end;
        let mut welded = Vec::with_capacity(ring.len());
        for edge in ring_edges(ring) {
            let others = index.around(edge).filter(|(other, _)| !own.contains(other));
            let mut on_edge: Vec<Point> = others
                .map(|(_, other)| other.a)
                .filter(|&p| edge.distance(p) <= WELD_DISTANCE && p != edge.a && p != edge.b)
                .collect();
            on_edge.sort_by(|p, q| p.distance(edge.a).total_cmp(&q.distance(edge.a)));
            welded.push(edge.a);
            welded.extend(on_edge);
        }
        *ring = welded;
    }
}
