//! The parts that a triangulated floor is stored in.
//!
//! Triangle `t` owns the half-edges `3t`, `3t + 1` and `3t + 2`. A *gate* is the set of doors that
//! lie on one edge.

use super::grid::GridPoint;

/// Stands for "no edge" and "no gate" in a [`HalfEdge`].
pub(super) const NONE: u32 = u32::MAX;

/// One side of a triangle, with the triangle on its left.
#[derive(Clone, Copy)]
pub(super) struct HalfEdge {
    pub from: GridPoint,
    /// The index of `from` among the vertices.
    pub vertex: u32,
    /// The same side in the neighbouring triangle, or [`NONE`] at a wall.
    pub twin: u32,
    /// The next side of the same triangle.
    pub next: u32,
    /// What lies on this side. At a wall its [`EdgeSource`](super::EdgeSource); elsewhere an index
    /// into the gates, or [`NONE`].
    pub tag: u32,
}

/// A connected piece of floor, with every door open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FloorPart(pub(super) u32);
