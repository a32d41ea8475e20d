//! Shrinking and growing regions.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;

use super::grid::GridPoint;
use super::region::{GridRing, RingVertex};
use super::{Point, Region};

/// A bend below this many radians is mitred on both sides. The loop that a sharper inner bend gets
/// would be thinner than the grid.
const NEARLY_STRAIGHT: f64 = 1e-3;

/// Keeps a turn that is a whole number of bends but for rounding from getting one corner too many.
const BEND_SLACK: f64 = 1e-6;

impl Region {
    /// The region with its edges moved inward by `inset`, or outward if that is negative.
    ///
    /// Arcs become polygons that bend by at most `max_bend` radians and lie outside the true arc, so
    /// the distance is never less than asked. The library's own offset cuts inside the arc.
    pub fn inset(&self, inset: f64, max_bend: f64) -> Self {
        if inset == 0.0 {
            return self.clone();
        }
        let rings: Vec<GridRing> = self
            .rings()
            .map(|ring| offset_ring(ring, inset, max_bend))
            .collect();
        Self::overlay(&rings, [], OverlayRule::Subject, FillRule::Positive)
    }
}

/// Moves each side of a ring inward. The result may cross itself, which the caller's overlay
/// resolves.
fn offset_ring(ring: &GridRing, inset: f64, max_bend: f64) -> GridRing {
    let mut moved = GridRing::with_capacity(ring.len() * 3);
    for (index, &RingVertex { at: vertex, source }) in ring.iter().enumerate() {
        let incoming = vertex - ring[(index + ring.len() - 1) % ring.len()].at;
        let outgoing = ring[(index + 1) % ring.len()].at - vertex;
        if incoming.cross(outgoing) == 0 && incoming.dot(outgoing) > 0 {
            continue;
        }
        let [before, after] = [incoming, outgoing].map(|edge| edge.point().unit().perp() * inset);
        let turn = before.angle_to(after);
        let mut push = |by: Point| {
            moved.push(RingVertex {
                at: GridPoint::snap(vertex.point() + by),
                source,
            })
        };
        if turn * inset < 0.0 || turn.abs() < NEARLY_STRAIGHT {
            for corner in around_arc(before, turn, max_bend) {
                push(corner);
            }
        } else {
            // The detour through the vertex winds backward, and the fill rule drops it.
            push(before);
            push(Point::ZERO);
            push(after);
        }
    }
    moved
}

/// The corners of a polygon wrapped around the arc that starts at `from` and turns by `turn`.
pub(super) fn around_arc(from: Point, turn: f64, max_bend: f64) -> impl Iterator<Item = Point> {
    let corners = (turn.abs() / max_bend - BEND_SLACK).ceil().max(1.0);
    let bend = turn / corners;
    let reach = from / libm::cos(bend / 2.0);
    (0..corners as u32).map(move |corner| reach.rotated(bend * (f64::from(corner) + 0.5)))
}
