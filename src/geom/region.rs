//! Polygons with holes, and their unions and differences.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::borrow::Cow;

use i_overlay::core::edge_data::{EdgeDataMerge, OverlayEdgeData};
use i_overlay::core::edge_overlay::{EdgeOverlay, InputEdge};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::ShapeType;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::grid::GridPoint;
use super::{Bounds, BoxIndex, Point, signed_area};

/// Says which drawn shape an edge came from. Its meaning is the caller's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct EdgeSource(pub u32);

impl<C> OverlayEdgeData<C> for EdgeSource {
    type Store = ();

    fn merge(edges: EdgeDataMerge<C, Self>, _: &mut ()) -> Self {
        edges.lhs_data.max(edges.rhs_data)
    }
}

/// A vertex of a ring on the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RingVertex {
    pub at: GridPoint,
    /// The source of the edge that starts here.
    pub source: EdgeSource,
}

/// A closed outline on the grid.
pub(super) type GridRing = Vec<RingVertex>;

/// A stroke's joint is mitred while the cosine of its bend is above this, and bevelled beyond.
const SHARPEST_MITRE: f64 = -0.5;

/// This many regions on one spot are a stack, and are joined before they meet any others.
const STACK: usize = 12;

/// A region is not cut down any further for this few boxes.
const FEW_BOXES: usize = 32;

/// Polygons with holes. No edges cross, and the inside is on the left of every edge.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    /// Each shape's outline, followed by its holes.
    shapes: Vec<Vec<GridRing>>,
}

impl Region {
    /// The inside of a ring, which may wind either way, repeat points or cross itself.
    pub fn polygon(outline: &[Point], source: EdgeSource) -> Self {
        let ring = snap_ring(outline, source);
        Self::overlay([&ring], [], OverlayRule::Subject, FillRule::NonZero)
    }

    /// All that is inside any of the rings, which may wind either way.
    pub fn union_of(outlines: impl IntoIterator<Item = Vec<Point>>) -> Self {
        let rings: Vec<GridRing> = outlines
            .into_iter()
            .map(|mut outline| {
                if signed_area(&outline) < 0.0 {
                    outline.reverse();
                }
                snap_ring(&outline, EdgeSource::default())
            })
            .collect();
        Self::overlay(&rings, [], OverlayRule::Subject, FillRule::NonZero)
    }

    /// A line of the given thickness, cut square at its ends and mitred where it bends.
    pub fn stroke(line: &[Point], thickness: f64, source: EdgeSource) -> Self {
        let mut line = line.to_vec();
        line.dedup();
        // A closed line goes on for one more side, so that it gets a joint where it closes.
        if line.len() > 3 && line.first() == line.last() {
            line.push(line[1]);
        }
        let half = |a: Point, b: Point| (b - a).unit().perp() * (thickness / 2.0);
        let ring = |points: &[Point]| {
            let mut ring = snap_ring(points, source);
            if signed_area(points) < 0.0 {
                ring.reverse();
            }
            ring
        };
        // Each slab has a vertex at its end's centre, so that it shares whole edges with the joint.
        let slabs = line.array_windows().map(|&[a, b]| {
            let out = half(a, b);
            ring(&[a, a - out, b - out, b, b + out, a + out])
        });
        let joints = line.array_windows().map(|&[previous, bend, next]| {
            let outward = if (bend - previous).cross(next - bend) > 0.0 {
                -1.0
            } else {
                1.0
            };
            let before = half(previous, bend) * outward;
            let after = half(bend, next) * outward;
            let cosine = before.unit().dot(after.unit());
            let is_mitred = cosine > SHARPEST_MITRE;
            let tip = if is_mitred {
                (before + after) / (1.0 + cosine)
            } else {
                (before + after) / 2.0
            };
            ring(&[bend, bend + before, bend + tip, bend + after])
        });
        let rings: Vec<GridRing> = slabs.chain(joints).collect();
        Self::overlay(&rings, [], OverlayRule::Subject, FillRule::NonZero)
    }

    /// Everything that is in one of `added` and in none of `removed`.
    pub fn combine<'a>(
        added: impl IntoIterator<Item = &'a Self>,
        removed: impl IntoIterator<Item = &'a Self>,
    ) -> Self {
        let added = join_stacks(added.into_iter().map(Cow::Borrowed).collect());
        let removed = join_stacks(removed.into_iter().map(Cow::Borrowed).collect());
        Self::overlay(
            added.iter().flat_map(|region| region.rings()),
            removed.iter().flat_map(|region| region.rings()),
            OverlayRule::Difference,
            FillRule::NonZero,
        )
    }

    /// Calls `visit` with the index of each box, and a region that is the same as this one inside that box
    /// but lacks most of what is far from it. Work on each box then costs little, however large this region is.
    pub fn visit_near(&self, boxes: &[Bounds], visit: &mut impl FnMut(usize, &Self)) {
        self.visit_some_near(
            boxes,
            &BoxIndex::new(boxes.iter().copied()).by_place(),
            visit,
        );
    }

    fn visit_some_near(
        &self,
        boxes: &[Bounds],
        some: &[usize],
        visit: &mut impl FnMut(usize, &Self),
    ) {
        if some.len() <= FEW_BOXES {
            for &index in some {
                visit(index, self);
            }
            return;
        }
        for quarter in some.chunks(some.len().div_ceil(4)) {
            let around =
                Bounds::of(quarter.iter().flat_map(|&index| boxes[index].corners())).grown(1.0);
            let near = self.intersection(&Self::polygon(&around.corners(), EdgeSource::default()));
            near.visit_some_near(boxes, quarter, visit);
        }
    }

    /// What is in this region and not in `other`.
    pub fn minus(&self, other: &Self) -> Self {
        Self::combine([self], [other])
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self::overlay(
            self.rings(),
            other.rings(),
            OverlayRule::Intersect,
            FillRule::NonZero,
        )
    }

    /// Runs a boolean operation on rings, and keeps the source of each edge.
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
                let a = IntPoint::new(a.x, a.y);
                let b = IntPoint::new(b.x, b.y);
                overlay.add_edge(InputEdge { a, b, data }, kind);
            }
        }
        let shapes = overlay
            .build_vector_shapes(rule, fill)
            .into_iter()
            .map(|shape| {
                let rings = shape.into_iter().map(|ring| {
                    ring.into_iter()
                        .map(|edge| RingVertex {
                            at: GridPoint {
                                x: edge.a.x,
                                y: edge.a.y,
                            },
                            source: edge.data,
                        })
                        .collect()
                });
                rings.collect()
            });
        Self {
            shapes: shapes.collect(),
        }
    }

    pub(super) fn rings(&self) -> impl Iterator<Item = &GridRing> {
        self.shapes.iter().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// Each separate shape as its outline followed by its holes.
    pub fn shapes(&self) -> impl Iterator<Item = Vec<Vec<Point>>> + '_ {
        self.shapes
            .iter()
            .map(|shape| shape.iter().map(points).collect())
    }

    /// Each separate shape as a region of its own.
    pub fn parts(&self) -> impl Iterator<Item = Self> + '_ {
        self.shapes.iter().map(|shape| Self {
            shapes: vec![shape.clone()],
        })
    }

    /// Every outline and hole, with the inside on its left.
    pub fn outlines(&self) -> impl Iterator<Item = Vec<Point>> + '_ {
        self.rings().map(points)
    }

    pub fn area(&self) -> f64 {
        self.outlines()
            .fold(0.0, |area, ring| area + signed_area(&ring))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.rings().flatten().map(|vertex| vertex.at.point()))
    }
}

/// Joins regions that lie on one spot, a few at a time. An overlay compares all the edges that lie
/// on each other in pairs, so a stack that reached it whole would cost the square of its size.
fn join_stacks(regions: Vec<Cow<'_, Region>>) -> Vec<Cow<'_, Region>> {
    if regions.len() < STACK * STACK {
        return regions;
    }
    let bounds: Vec<Bounds> = regions.iter().map(|region| region.bounds()).collect();
    let by_place = BoxIndex::new(bounds.iter().copied()).by_place();
    let is_stack = |group: &[usize]| {
        let shared = group
            .iter()
            .map(|&index| bounds[index])
            .reduce(Bounds::intersection);
        group.len() == STACK && shared.is_some_and(|shared| !shared.is_empty())
    };
    let stacks: Vec<&[usize]> = by_place
        .chunks(STACK)
        .filter(|group| is_stack(group))
        .collect();
    if stacks.is_empty() {
        return regions;
    }
    let mut left: Vec<Option<Cow<Region>>> = regions.into_iter().map(Some).collect();
    for stack in stacks {
        let members: Vec<Cow<Region>> = stack
            .iter()
            .filter_map(|&index| left[index].take())
            .collect();
        left[stack[0]] = Some(Cow::Owned(Region::combine(
            members.iter().map(|member| &**member),
            [],
        )));
    }
    join_stacks(left.into_iter().flatten().collect())
}

/// Each side of a ring, with its source.
pub(super) fn sides(ring: &GridRing) -> impl Iterator<Item = ([GridPoint; 2], EdgeSource)> + '_ {
    ring.iter()
        .zip(ring.iter().cycle().skip(1))
        .map(|(from, to)| ([from.at, to.at], from.source))
}

fn snap_ring(points: &[Point], source: EdgeSource) -> GridRing {
    points
        .iter()
        .map(|&p| RingVertex {
            at: GridPoint::snap(p),
            source,
        })
        .collect()
}

fn points(ring: &GridRing) -> Vec<Point> {
    ring.iter().map(|vertex| vertex.at.point()).collect()
}
