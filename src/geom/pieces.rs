//! Turns a region back into plain outlines, such as a person would draw.

use super::grid::GridPoint;
use super::{Bounds, EdgeSource, Point, Region, pt, ring_edges};

/// One shape that may still have holes.
struct Uncut {
    part: Region,
    /// How many holes the shape that it was cut from had.
    holes_before: usize,
}

impl Region {
    /// Outlines without holes that together cover the region. A shape with holes is cut through them.
    pub fn solid_outlines(&self) -> Vec<Vec<Point>> {
        let mut outlines = Vec::new();
        let mut uncut: Vec<Uncut> = self
            .parts()
            .map(|part| Uncut {
                part,
                holes_before: usize::MAX,
            })
            .collect();
        uncut.reverse();
        while let Some(Uncut { part, holes_before }) = uncut.pop() {
            let mut rings = part.outlines();
            let outline = rings.next().unwrap_or_default();
            let mut cuts: Vec<f64> = rings.map(|hole| cut_through(&hole)).collect();
            // A hole that a cut does not open is as thin as the grid.
            if cuts.is_empty() || cuts.len() >= holes_before {
                outlines.push(corners_only(&outline));
                continue;
            }
            cuts.sort_by(f64::total_cmp);
            let around = part.bounds().grown(1.0);
            let left = Bounds {
                max: pt(cuts[cuts.len() / 2], around.max.y),
                ..around
            };
            let left = Self::polygon(&left.corners(), EdgeSource::default());
            for half in [part.minus(&left), part.intersection(&left)] {
                uncut.extend(half.parts().map(|part| Uncut {
                    part,
                    holes_before: cuts.len(),
                }));
            }
        }
        outlines
    }
}

/// The x of an upright line that opens a hole. One along the hole's own side adds no corners.
fn cut_through(hole: &[Point]) -> f64 {
    let bounds = Bounds::of(hole.iter().copied());
    let has_upright_side =
        ring_edges(hole).any(|side| side.a.x == bounds.min.x && side.b.x == bounds.min.x);
    if has_upright_side {
        bounds.min.x
    } else {
        bounds.center().x
    }
}

/// A ring without the points at which it goes straight on.
pub fn corners_only(ring: &[Point]) -> Vec<Point> {
    let at = |index: usize| GridPoint::snap(ring[index % ring.len()]);
    let turns = |&index: &usize| {
        (at(index) - at(index + ring.len() - 1)).cross(at(index + 1) - at(index)) != 0
    };
    (0..ring.len())
        .filter(turns)
        .map(|index| ring[index].on_grid())
        .collect()
}
