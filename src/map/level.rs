//! A map compiled for play.

use std::sync::{Arc, OnceLock};

use super::floor::{AreaFloor, area_floors};
use super::glass::Glass;
use super::{AreaId, DistanceTable, Item, Map, PlayArea, Wall, WallShape};
#[cfg(feature = "paint")]
use crate::geom::Fan;
#[cfg(feature = "paint")]
use crate::geom::OffFloor;
use crate::geom::{
    Blocker, Bounds, BoxIndex, DoorId, DoorSet, EdgeSource, MAX_COORDINATE, MAX_DOORS, Mesh, Point,
    PointError, Region, Router, Segment, TangledEdges, count_crossings,
};
#[cfg(feature = "paint")]
use crate::params::VisionParams;
use crate::params::did_you_mean;

/// Every living player collides as a circle of this radius.
pub const PLAYER_RADIUS: f64 = 0.4;

/// The most vertices that a map may have, counting one for each crossing of two edges.
pub const MAX_VERTICES: usize = 50_000;

/// Why a map cannot be compiled.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MapError {
    #[error(
        "the map is past the limit of 50,000 vertices, counting one for each crossing of two edges"
    )]
    TooManyVertices,
    #[error("the map is past the limit of {MAX_DOORS} doors")]
    TooManyDoors,
    #[error(transparent)]
    TooFar(#[from] PointError),
    #[error(transparent)]
    TangledEdges(#[from] TangledEdges),
}

/// A query named a door that the map does not have.
#[derive(Debug, thiserror::Error)]
#[error("unknown door `{id}`{suggestion}")]
pub struct UnknownDoor {
    id: String,
    /// The "did you mean" that follows the id, or nothing.
    suggestion: String,
}

/// A compiled map. It never changes, so games and threads share it.
pub struct Level {
    pub map: Arc<Map>,
    /// The floor of each room and corridor, by [`AreaId`].
    pub floors: Vec<AreaFloor>,
    floor_index: BoxIndex,
    /// The shape of each of the map's walls.
    #[cfg_attr(
        not(feature = "paint"),
        allow(dead_code, reason = "only painting reads it")
    )]
    pub walls: Vec<Region>,
    pub doors: Vec<Segment>,
    pub glass: Glass,
    pub bounds: Bounds,
    /// All rooms and corridors, less what blocks sight.
    pub sight: Mesh,
    /// All rooms and corridors, less what blocks walking.
    pub walk: Arc<Mesh>,
    pub walk_region: Region,
    /// The path finder for walkers of [`PLAYER_RADIUS`].
    pub router: Router,
    pub play_area: PlayArea,
    /// The table of walking distances, built on first use.
    distances: OnceLock<DistanceTable>,
}

impl Level {
    /// Checks a map's limits, and builds its floors, meshes, paths and play area.
    pub fn compile(map: impl Into<Arc<Map>>) -> Result<Self, MapError> {
        let map = map.into();
        check_limits(&map)?;
        Self::compile_within_limits(map)
    }

    /// Compiles a map that [`check_limits`] has passed.
    pub fn compile_within_limits(map: Arc<Map>) -> Result<Self, MapError> {
        let floors = area_floors(&map);
        let walls = wall_regions(&map);
        let floor_without = |blocks: fn(&Wall) -> bool| {
            let blocking = walls
                .iter()
                .zip(&map.walls)
                .filter(|(_, wall)| blocks(wall))
                .map(|(shape, _)| shape);
            Region::combine(floors.iter().map(|floor| &floor.region), blocking)
        };
        let doors: Vec<Segment> = map
            .doors
            .iter()
            .map(|door| Segment::new(door.from, door.to))
            .collect();
        let sight = Mesh::new(&floor_without(|wall| wall.blocks.sight()), &doors)?;
        let walk_region = floor_without(|wall| wall.blocks.walking());
        let walk = Arc::new(Mesh::new(&walk_region, &[])?);
        let mut router = Router::new(&walk_region, walk.clone(), &doors, PLAYER_RADIUS)?;
        let glass = Glass::of(&map);
        let play_area = PlayArea::survey(&map, &floors, &sight, &glass, &router);
        router.expect_paths_to(play_area.stops());
        let bounds = if floors.iter().all(|floor| floor.rings.is_empty()) {
            Bounds::of([Point::ZERO])
        } else {
            Bounds::of(
                floors
                    .iter()
                    .flat_map(|floor| floor.rings.iter().flatten().copied()),
            )
        };
        let distances = OnceLock::new();
        Ok(Self {
            map,
            floor_index: BoxIndex::new(floors.iter().map(|floor| floor.bounds)),
            floors,
            walls,
            doors,
            glass,
            bounds,
            sight,
            walk,
            walk_region,
            router,
            play_area,
            distances,
        })
    }

    /// A router for walkers of another size than the players'.
    pub fn router_for(&self, radius: f64) -> Result<Router, TangledEdges> {
        Router::new(
            &self.walk_region,
            self.walk.clone(),
            &self.doors,
            radius.min(2.0 * MAX_COORDINATE),
        )
    }

    /// Sampled vision, with the rays that the tunables ask for.
    #[cfg(feature = "paint")]
    pub fn sampled_fan(
        &self,
        eye: Point,
        radius: f64,
        closed: &DoorSet,
        vision: &VisionParams,
    ) -> Result<Fan, OffFloor> {
        self.sight.sampled_fan(
            eye,
            radius,
            closed,
            vision.ray_step.to_radians(),
            vision.corner_offset.to_radians(),
        )
    }

    /// Every door with one of these ids.
    pub fn doors_named<'a>(
        &self,
        ids: impl Iterator<Item = &'a str>,
    ) -> Result<DoorSet, UnknownDoor> {
        let doors = &self.map.doors;
        let mut named = DoorSet::NONE;
        for id in ids {
            if doors.iter().all(|door| door.id != id) {
                let suggestion = did_you_mean(id, doors.iter().map(|door| &*door.id));
                return Err(UnknownDoor {
                    id: id.to_owned(),
                    suggestion,
                });
            }
            for (own, door) in DoorId::each(doors) {
                if door.id == id {
                    named.set(own, true);
                }
            }
        }
        Ok(named)
    }

    pub fn has_floor(&self) -> bool {
        self.floors.iter().any(|floor| !floor.region.is_empty())
    }

    /// The table behind [`Self::walking_distance`], which is built on first use.
    pub fn distance_table(&self) -> &DistanceTable {
        self.distances
            .get_or_init(|| DistanceTable::new(self.bounds, &self.play_area, &self.router))
    }

    /// Roughly how far a player walks from one point to another. Cheapest when `from` repeats.
    pub fn walking_distance(&self, from: Point, to: Point) -> f64 {
        self.distance_table().estimate(&self.router, from, to)
    }

    /// Whether the walk from one point to another is roughly shorter than `units`.
    pub fn is_within_walk(&self, from: Point, to: Point, units: f64) -> bool {
        from.within(units, to) && self.walking_distance(from, to) < units
    }

    /// The room that `p` is in, or else the corridor.
    pub fn area_at(&self, p: Point) -> Option<AreaId> {
        let holding = self
            .floor_index
            .at(p)
            .filter(|&index| self.floors[index].contains(p));
        holding.min().map(|index| AreaId(index as u16))
    }

    /// The floors whose boxes touch `bounds`.
    #[cfg(feature = "app")]
    pub(super) fn floors_near(&self, bounds: Bounds) -> impl Iterator<Item = &AreaFloor> {
        self.floor_index
            .overlapping(bounds)
            .into_iter()
            .map(|index| &self.floors[index])
    }

    pub fn area_name(&self, area: AreaId) -> &str {
        self.floors
            .get(area.index())
            .map_or("a removed room", |floor| &floor.name)
    }

    /// The area at `p`, or else the nearest one.
    pub fn nearest_area(&self, p: Point) -> Option<AreaId> {
        let nearest =
            || AreaId::each(&self.floors).min_by_key(|(_, floor)| floor.distance(p).to_bits());
        self.area_at(p).or_else(|| nearest().map(|(id, _)| id))
    }

    /// The name of the area at `p`, or else of the nearest.
    pub fn place_name(&self, p: Point) -> &str {
        self.nearest_area(p)
            .map_or("space", |area| self.area_name(area))
    }

    /// The map's item that an edge comes from.
    pub fn item_of(&self, blocker: Blocker) -> Item {
        let rooms = self.map.rooms.len();
        let areas = self.floors.len();
        match blocker {
            Blocker::Door(door) => Item::Door(door.index()),
            Blocker::Wall(EdgeSource(source)) => match source as usize {
                index if index < rooms => Item::Room(index),
                index if index < areas => Item::Corridor(index - rooms),
                index => Item::Wall(index - areas),
            },
        }
    }

    /// Whether a living player can stand at `p` while `closed` are closed.
    pub fn can_stand(&self, p: Point, closed: &DoorSet) -> bool {
        self.router
            .free_space()
            .part_at(p)
            .is_some_and(|part| Some(part) == self.play_area.part)
            && self.router.doors_at(p, closed).next().is_none()
    }
}

/// The shape of each of the map's walls.
pub fn wall_regions(map: &Map) -> Vec<Region> {
    // The walls' sources follow the areas'; `item_of` relies on it.
    let sources = (map.areas().count() as u32..).map(EdgeSource);
    map.walls
        .iter()
        .zip(sources)
        .map(|(wall, source)| wall.region(source))
        .collect()
}

impl Wall {
    fn region(&self, source: EdgeSource) -> Region {
        match self.shape {
            WallShape::Line => Region::stroke(&self.points, self.thickness, source),
            WallShape::Polygon => Region::polygon(&self.points, source),
        }
    }
}

/// Refuses a map that is too large to compile.
pub fn check_limits(map: &Map) -> Result<(), MapError> {
    if map.doors.len() > MAX_DOORS {
        return Err(MapError::TooManyDoors);
    }
    let spare = MAX_VERTICES
        .checked_sub(map.vertex_count())
        .ok_or(MapError::TooManyVertices)?;
    for point in map.items().flat_map(|item| map.points(item)) {
        Point::try_from([point.x, point.y])?;
    }
    let edges: Vec<Segment> = map.items().flat_map(|item| map.edges(item)).collect();
    if count_crossings(&edges, spare + 1) > spare {
        Err(MapError::TooManyVertices)
    } else {
        Ok(())
    }
}
