//! Points, polygons, triangulation, line of sight, exact vision and shortest paths.
//!
//! Every decision (which side, does it cross, is it inside) is made on an integer grid with exact
//! arithmetic. Floats only measure.
//!
//! A *ring* is a closed list of points. A *region* is polygons with holes, and a *mesh* is a region
//! cut into triangles. "Left" is the side on which a cross product is positive; the floor is on the
//! left of every wall.

mod bounds;
mod boxes;
mod crossings;
mod doors;
mod edges;
#[cfg(any(feature = "paint", test))]
mod fan;
mod grid;
mod half_edge;
mod locate;
mod mesh;
mod offset;
#[cfg(feature = "app")]
mod pieces;
mod point;
mod region;
mod ring;
mod router;
mod search;
mod segment;
mod sight;
mod slide;
mod triangulate;
mod vision;

#[cfg(test)]
mod tests;

pub use bounds::Bounds;
pub use boxes::BoxIndex;
pub use crossings::count_crossings;
pub use doors::{DoorId, DoorSet, MAX_DOORS};
pub use edges::weld;
#[cfg(feature = "paint")]
pub use fan::Fan;
pub use half_edge::FloorPart;
pub use mesh::{Blocker, Mesh, OffFloor};
#[cfg(feature = "app")]
pub use pieces::corners_only;
pub use point::{MAX_COORDINATE, Point, PointError, pt};
pub use region::{EdgeSource, Region};
#[cfg(feature = "paint")]
pub use ring::{horizontal_chords, ring_corners};
pub use ring::{ring_contains, ring_edges, rings_contain, signed_area};
pub use router::{PathEndpoint, Router};
pub use search::{NoPath, PathEnd};
#[cfg(feature = "app")]
pub use search::{Path, SearchTrace};
pub use segment::Segment;
#[cfg(any(feature = "paint", test))]
pub use sight::Sight;
pub use triangulate::TangledEdges;
#[cfg(any(feature = "paint", test))]
pub use vision::Vision;
