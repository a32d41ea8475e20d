//! Each room's and corridor's own piece of the floor.

use super::{Area, Map};
use crate::geom::{Bounds, EdgeSource, Point, Region, ring_edges, rings_contain, weld};

/// A room's or a corridor's own piece of the floor.
pub struct AreaFloor {
    pub name: String,
    pub is_room: bool,
    pub region: Region,
    pub bounds: Bounds,
    pub(super) rings: Vec<Vec<Point>>,
}

impl AreaFloor {
    pub fn contains(&self, p: Point) -> bool {
        self.bounds.contains(p) && rings_contain(&self.rings, p)
    }

    /// The distance from `p` to the area, which is 0 inside it.
    pub fn distance(&self, p: Point) -> f64 {
        let edges = self.rings.iter().flat_map(|ring| ring_edges(ring));
        if self.contains(p) {
            0.0
        } else {
            edges.map(|edge| edge.distance(p)).fold(f64::MAX, f64::min)
        }
    }
}

/// Builds the floor of each area, in the order of [`Map::areas`]. Each one's edges have its index
/// as their source.
pub fn area_floors(map: &Map) -> Vec<AreaFloor> {
    let mut rings: Vec<Vec<Point>> = map.areas().flat_map(Area::rings).cloned().collect();
    weld(&mut rings);

    let mut rings = rings.iter();
    let mut floors = Vec::new();
    for (index, area) in map.areas().enumerate() {
        let own = rings.by_ref().take(1 + area.holes.len());
        let mut shapes: Vec<Region> = own
            .map(|ring| Region::polygon(ring, EdgeSource(index as u32)))
            .collect();
        let outline = shapes.remove(0);
        let region = if shapes.is_empty() {
            outline
        } else {
            Region::combine([&outline], &shapes)
        };
        floors.push(AreaFloor {
            name: if area.name.is_empty() {
                area.id.clone()
            } else {
                area.name.clone()
            },
            is_room: index < map.rooms.len(),
            bounds: region.bounds(),
            rings: region.outlines().collect(),
            region,
        });
    }
    floors
}
