//! Closed lists of points, in floating point.

#[cfg(feature = "paint")]
use super::pt;
use super::{Point, Segment};

/// The sides of a closed ring, the closing one last.
pub fn ring_edges(ring: &[Point]) -> impl Iterator<Item = Segment> + '_ {
    ring.iter()
        .zip(ring.iter().cycle().skip(1))
        .map(|(&a, &b)| Segment { a, b })
}

/// Each corner of a ring, as the side that ends there and the side that starts there. The second
/// vertex comes first.
#[cfg(feature = "paint")]
pub fn ring_corners(ring: &[Point]) -> impl Iterator<Item = [Segment; 2]> + '_ {
    let following = ring_edges(ring).chain(ring_edges(ring)).skip(1);
    ring_edges(ring)
        .zip(following)
        .map(|(before, after)| [before, after])
}

/// Whether `p` is inside a ring of either winding.
pub fn ring_contains(ring: &[Point], p: Point) -> bool {
    let passes_right_of_p = |edge: &Segment| edge.x_at(p.y).is_some_and(|x| p.x < x);
    ring_edges(ring).filter(passes_right_of_p).count() % 2 == 1
}

/// Whether `p` is inside the shapes that have these outlines and holes.
pub fn rings_contain(rings: &[Vec<Point>], p: Point) -> bool {
    rings.iter().filter(|ring| ring_contains(ring, p)).count() % 2 == 1
}

/// The stretches of the horizontal line at `y` that lie inside the rings with these edges, from left to right.
#[cfg(feature = "paint")]
pub fn horizontal_chords(edges: &[Segment], y: f64) -> Vec<Segment> {
    let mut cuts: Vec<f64> = edges.iter().filter_map(|edge| edge.x_at(y)).collect();
    cuts.sort_by(f64::total_cmp);
    let (pairs, _) = cuts.as_chunks();
    pairs
        .iter()
        .map(|&[left, right]| Segment::new(pt(left, y), pt(right, y)))
        .collect()
}

/// The area of a ring by the shoelace formula: positive for an outline, and negative for a hole.
pub fn signed_area(ring: &[Point]) -> f64 {
    // Measured from the first vertex, so that a distant map loses no digits.
    ring_edges(ring)
        .map(|edge| (edge.a - ring[0]).cross(edge.b - ring[0]))
        .sum::<f64>()
        / 2.0
}
