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
mod destinations;
mod doors;
mod edges;
mod fan;
mod grid;
mod half_edge;
mod locate;
mod mesh;
mod offset;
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
pub use fan::Fan;
pub use half_edge::FloorPart;
pub use mesh::{Blocker, Mesh, OffFloor};
pub use pieces::corners_only;
pub use point::{MAX_COORDINATE, Point, pt};
pub use region::{EdgeSource, Region};
pub use ring::{
    horizontal_chords, ring_contains, ring_corners, ring_edges, rings_contain, signed_area,
};
pub use router::{PathEndpoint, Router};
pub use search::{NoPath, Path, PathEnd, SearchTrace};
pub use segment::Segment;
pub use sight::Sight;
pub use triangulate::TangledEdges;
pub use vision::Vision;
