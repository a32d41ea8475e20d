use i_overlay::core::edge_data::{EdgeDataMerge, OverlayEdgeData};
use i_overlay::core::edge_overlay::{EdgeOverlay, InputEdge};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::ShapeType;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::grid::GridPoint;
use super::{Bounds, Point, ring_edges};

/// Says which drawn shape an edge came from. Its meaning is the caller's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct EdgeSource(pub u32);

impl<C> OverlayEdgeData<C> for EdgeSource {
    type Store = ();

    fn merge(edges: EdgeDataMerge<C, Self>, _: &mut ()) -> Self {
        edges.lhs_data.max(edges.rhs_data)
    }
}

/// A closed ring: each vertex with the source of the edge that starts there.
pub(super) type GridRing = Vec<(GridPoint, EdgeSource)>;

/// Polygons with holes. No edges cross, and the inside is on the left of every edge.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    /// Each shape's outline, followed by its holes.
    shapes: Vec<Vec<GridRing>>,
}

impl Region {
    /// The inside of a ring, which may wind either way, repeat points or cross itself.
    pub fn polygon(outline: &[Point], source: EdgeSource) -> Self {
        let ring: GridRing = outline.iter().map(|&p| (GridPoint::snap(p), source)).collect();
        Self::overlay([&ring], [], OverlayRule::Subject, FillRule::NonZero)
    }

    /// A line of the given thickness, cut square at its ends and mitred where it bends.
    pub fn stroke(line: &[Point], thickness: f64, source: EdgeSource) -> Self {
        let mut line = line.to_vec();
        line.dedup();
        if line.len() > 3 && line.first() == line.last() {
            line.push(line[1]);
        }
        let half = |a: Point, b: Point| (b - a).unit().perp() * (thickness / 2.0);
        let ring = |points: &[Point]| {
            let mut ring: GridRing = points.iter().map(|&p| (GridPoint::snap(p), source)).collect();
            if signed_area(points) < 0.0 {
                ring.reverse();
            }
            ring
        };
        // Each slab has a vertex at its end's centre, so that it shares whole edges with the joint.
        let slabs = line.windows(2).map(|w| {
            let (a, b, out) = (w[0], w[1], half(w[0], w[1]));
            ring(&[a, a - out, b - out, b, b + out, a + out])
        });
        let joints = line.windows(3).map(|w| {
            let outward = if (w[1] - w[0]).cross(w[2] - w[1]) > 0.0 { -1.0 } else { 1.0 };
            let (before, after) = (half(w[0], w[1]) * outward, half(w[1], w[2]) * outward);
            let cosine = before.unit().dot(after.unit());
            let tip = (before + after) / if cosine > -0.5 { 1.0 + cosine } else { 2.0 };
            ring(&[w[1], w[1] + before, w[1] + tip, w[1] + after])
        });
        let rings: Vec<GridRing> = slabs.chain(joints).collect();
        Self::overlay(&rings, [], OverlayRule::Subject, FillRule::NonZero)
    }

    /// Everything that is in one of `added` and in none of `removed`.
    pub fn combine<'a>(
        added: impl IntoIterator<Item = &'a Self>,
        removed: impl IntoIterator<Item = &'a Self>,
    ) -> Self {
        Self::overlay(
            added.into_iter().flat_map(Self::rings),
            removed.into_iter().flat_map(Self::rings),
            OverlayRule::Difference,
            FillRule::NonZero,
        )
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self::combine([self], [other])
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self::overlay(self.rings(), other.rings(), OverlayRule::Intersect, FillRule::NonZero)
    }

    pub(super) fn overlay<'a>(
        subject: impl IntoIterator<Item = &'a GridRing>,
        clip: impl IntoIterator<Item = &'a GridRing>,
        rule: OverlayRule,
        fill: FillRule,
    ) -> Self {
        let mut overlay = EdgeOverlay::<i64, EdgeSource>::new(0);
        let subject = subject.into_iter().map(|ring| (ring, ShapeType::Subject));
        for (ring, kind) in subject.chain(clip.into_iter().map(|ring| (ring, ShapeType::Clip))) {
            for ([a, b], data) in sides(ring) {
                let (a, b) = (IntPoint::new(a.x, a.y), IntPoint::new(b.x, b.y));
                overlay.add_edge(InputEdge { a, b, data }, kind);
            }
        }
        let shapes = overlay.build_vector_shapes(rule, fill).into_iter().map(|shape| {
            let rings = shape.into_iter().map(|ring| {
                ring.into_iter().map(|edge| (GridPoint { x: edge.a.x, y: edge.a.y }, edge.data)).collect()
            });
            rings.collect()
        });
        Self { shapes: shapes.collect() }
    }

    pub(super) fn rings(&self) -> impl Iterator<Item = &GridRing> {
        self.shapes.iter().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// Each separate shape as its outline followed by its holes.
    pub fn shapes(&self) -> impl Iterator<Item = Vec<Vec<Point>>> + '_ {
        self.shapes.iter().map(|shape| shape.iter().map(points).collect())
    }

    /// Every outline and hole, with the inside on its left.
    pub fn outlines(&self) -> impl Iterator<Item = Vec<Point>> + '_ {
        self.rings().map(points)
    }

    pub fn area(&self) -> f64 {
        self.outlines().fold(0.0, |area, ring| area + signed_area(&ring))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.rings().flatten().map(|(p, _)| p.point()))
    }
}

pub(super) fn sides(ring: &GridRing) -> impl Iterator<Item = ([GridPoint; 2], EdgeSource)> + '_ {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&(a, source), &(b, _))| ([a, b], source))
}

fn points(ring: &GridRing) -> Vec<Point> {
    ring.iter().map(|(p, _)| p.point()).collect()
}

fn signed_area(ring: &[Point]) -> f64 {
    // Measured from the first vertex, so that a distant map loses no digits.
    ring_edges(ring).map(|edge| (edge.a - ring[0]).cross(edge.b - ring[0])).sum::<f64>() / 2.0
}
