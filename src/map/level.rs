//! A map compiled for play.

use std::sync::{Arc, OnceLock};

use super::floor::{AreaFloor, area_floors};
use super::{AreaId, Blocks, DistanceTable, Item, Map, PlayArea, Wall, WallShape};
use crate::geom::{
    Blocker, Bounds, BoxIndex, DoorId, DoorSet, EdgeSource, MAX_COORDINATE, MAX_DOORS, Mesh, NoPath, PathEnd,
    Point, Region, Router, Segment, TangledEdges, count_crossings,
};
use crate::params::did_you_mean;

/// Every living player collides as a circle of this radius.
pub const PLAYER_RADIUS: f64 = 0.4;

pub const MAX_VERTICES: usize = 50_000;

/// [`Level::settle`] tries this many circles around a point, this far apart, in this many directions.
const SETTLE_CIRCLES: u32 = 40;
const SETTLE_STEP: f64 = 0.05;
const SETTLE_DIRECTIONS: u32 = 24;

/// [`Level::seat`] tries this many places. One that is out of sight may be this many units further to walk to.
const SEAT_TRIES: u32 = 16;
const SEAT_DETOUR: f64 = 2.0;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MapError {
    #[error("the map is past the limit of 50,000 vertices, counting one for each crossing of two edges")]
    TooManyVertices,
    #[error("the map is past the limit of {MAX_DOORS} doors")]
    TooManyDoors,
    #[error(transparent)]
    TangledEdges(#[from] TangledEdges),
}

/// A compiled map. It never changes, so games and threads share it.
pub struct Level {
    pub map: Arc<Map>,
    /// By [`AreaId`].
    pub floors: Vec<AreaFloor>,
    floor_index: BoxIndex,
    /// The shape of each of the map's walls.
    pub walls: Vec<Region>,
    pub doors: Vec<Segment>,
    /// The middle lines of the walls that can be seen through but not passed. Furniture is low, and is none.
    windows: Vec<Segment>,
    pub bounds: Bounds,
    /// All rooms and corridors, less what blocks sight.
    pub sight: Mesh,
    /// All rooms and corridors, less what blocks walking.
    pub walk: Arc<Mesh>,
    pub walk_region: Region,
    /// For walkers of [`PLAYER_RADIUS`].
    pub router: Router,
    pub play_area: PlayArea,
    /// Built on first use.
    distances: OnceLock<DistanceTable>,
}

impl Level {
    pub fn compile(map: impl Into<Arc<Map>>) -> Result<Self, MapError> {
        let map = map.into();
        check_limits(&map)?;
        Self::compile_within_limits(map)
    }

    /// For a map that [`check_limits`] has passed.
    pub fn compile_within_limits(map: Arc<Map>) -> Result<Self, MapError> {
        let floors = area_floors(&map);
        let walls = wall_regions(&map);
        let floor_without = |blocks: fn(&Wall) -> bool| {
            let blocking =
                walls.iter().zip(&map.walls).filter(|(_, wall)| blocks(wall)).map(|(shape, _)| shape);
            Region::combine(floors.iter().map(|floor| &floor.region), blocking)
        };
        let doors: Vec<Segment> = map.doors.iter().map(|door| Segment::new(door.from, door.to)).collect();
        let sight = Mesh::new(&floor_without(|wall| wall.blocks.sight()), &doors)?;
        let walk_region = floor_without(|wall| wall.blocks.walking());
        let walk = Arc::new(Mesh::new(&walk_region, &[])?);
        let mut router = Router::new(&walk_region, walk.clone(), &doors, PLAYER_RADIUS)?;
        let play_area = PlayArea::survey(&map, &floors, &sight, &router);
        router.expect_paths_to(play_area.stops());
        let bounds = if floors.iter().all(|floor| floor.rings.is_empty()) {
            Bounds::of([Point::ZERO])
        } else {
            Bounds::of(floors.iter().flat_map(|floor| floor.rings.iter().flatten().copied()))
        };
        let distances = OnceLock::new();
        let glass =
            map.walls.iter().filter(|wall| wall.blocks == Blocks::Walking && wall.shape == WallShape::Line);
        let windows = glass
            .flat_map(|wall| wall.points.windows(2))
            .map(|ends| Segment::new(ends[0], ends[1]))
            .collect();
        Ok(Self {
            map,
            floor_index: BoxIndex::new(floors.iter().map(|floor| floor.bounds)),
            floors,
            walls,
            doors,
            windows,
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
        Router::new(&self.walk_region, self.walk.clone(), &self.doors, radius.min(2.0 * MAX_COORDINATE))
    }

    /// Every door with one of these ids.
    pub fn doors_named<'a>(&self, ids: impl Iterator<Item = &'a str>) -> Result<DoorSet, String> {
        let doors = &self.map.doors;
        let mut named = DoorSet::NONE;
        for id in ids {
            if doors.iter().all(|door| door.id != id) {
                let suggestion = did_you_mean(id, doors.iter().map(|door| &*door.id));
                return Err(format!("unknown door `{id}`{suggestion}"));
            }
            for (index, door) in (0..=u8::MAX).zip(doors) {
                if door.id == id {
                    named.set(DoorId(index), true);
                }
            }
        }
        Ok(named)
    }

    /// Its size, and how many it has of each kind of item.
    pub fn summary(&self) -> String {
        let map = &self.map;
        let counts = [
            ("rooms", map.rooms.len()),
            ("corridors", map.corridors.len()),
            ("walls", map.walls.len()),
            ("doors", map.doors.len()),
            ("consoles", map.consoles.len()),
            ("vents", map.vents.len()),
            ("cameras", map.cameras.len()),
        ];
        let counts = counts.map(|(what, count)| format!("{what} {count}")).join(", ");
        let size = self.bounds.size();
        format!("{:.1} x {:.1} units; {counts}", size.x, size.y)
    }

    pub fn has_floor(&self) -> bool {
        self.floors.iter().any(|floor| !floor.region.is_empty())
    }

    pub fn travel(&self) -> &DistanceTable {
        self.distances.get_or_init(|| DistanceTable::new(self.bounds, &self.play_area, &self.router))
    }

    /// Roughly how far a player walks from one point to another. Cheapest when `from` repeats.
    pub fn walking_distance(&self, from: Point, to: Point) -> f64 {
        self.travel().estimate(&self.router, from, to)
    }

    /// The room that `p` is in, or else the corridor.
    pub fn area_at(&self, p: Point) -> Option<AreaId> {
        let holding = self.floor_index.at(p).filter(|&index| self.floors[index].contains(p));
        holding.min().map(|index| AreaId(index as u16))
    }

    pub fn area_name(&self, area: AreaId) -> &str {
        self.floors.get(area.index()).map_or("a removed room", |floor| &floor.name)
    }

    /// The area at `p`, or else the nearest one.
    pub fn nearest_area(&self, p: Point) -> Option<AreaId> {
        let nearest = || AreaId::each(&self.floors).min_by_key(|(_, floor)| floor.distance(p).to_bits());
        self.area_at(p).or_else(|| nearest().map(|(id, _)| id))
    }

    pub fn place_name(&self, p: Point) -> &str {
        self.nearest_area(p).map_or("space", |area| self.area_name(area))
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

    /// "door storage-west", or "edge of room admin".
    pub fn describe(&self, blocker: Blocker) -> String {
        match self.item_of(blocker) {
            item @ (Item::Room(_) | Item::Corridor(_)) => format!("edge of {}", self.map.describe(item)),
            item => self.map.describe(item),
        }
    }

    /// Why a walker of that radius has no path, in words.
    pub fn explain(&self, reason: NoPath, radius: f64) -> String {
        let name = |end| if end == PathEnd::Start { "the start" } else { "the goal" };
        match reason {
            NoPath::OffFloor(end) => format!("{} is not on walkable floor", name(end)),
            NoPath::NearWall(end) => format!("{} is closer than the radius {radius} to a wall", name(end)),
            NoPath::NearDoor(end, door) => {
                let door = self.describe(Blocker::Door(door));
                format!("{} is closer than the radius {radius} to the closed {door}", name(end))
            }
            NoPath::Locked(doors) => {
                let names: Vec<String> =
                    doors.iter().map(|door| self.describe(Blocker::Door(door))).collect();
                format!("every way is shut; the shortest is blocked by the closed {}", names.join(" and "))
            }
            NoPath::TooNarrow => format!("every way is too narrow for the radius {radius}"),
            NoPath::Disconnected => "no floor connects the start and the goal".to_owned(),
        }
    }

    pub fn has_glass(&self) -> bool {
        !self.windows.is_empty()
    }

    pub fn has_glass_between(&self, a: Point, b: Point) -> bool {
        self.windows.iter().any(|window| window.gap(Segment::new(a, b)) == 0.0)
    }

    /// Where player `seat` of `seats` stands at the start and after a meeting: on a circle round the button, or
    /// where a wall cuts that off, elsewhere on the button's side.
    pub fn seat(&self, seat: usize, seats: usize) -> Point {
        let play_area = &self.play_area;
        let is_open = |a, b| self.sight.sees(a, b, &DoorSet::NONE) && !self.has_glass_between(a, b);
        let nearest = play_area.nearest_in_play(&self.router, play_area.hub);
        // A button on something tall has no line to anywhere.
        let anchor = if self.sight.contains(play_area.hub) { play_area.hub } else { nearest };
        let around_it = std::f64::consts::PI * anchor.distance(nearest) + SEAT_DETOUR;
        let is_near = |at: Point| {
            let path = || self.router.path(nearest, at, &DoorSet::NONE);
            is_open(anchor, at)
                || anchor == nearest
                    && path().is_ok_and(|path| path.length() < nearest.distance(at) + around_it)
        };
        let mut places = (0..SEAT_TRIES).map(|tries| play_area.seat(&self.router, seat, seats, tries));
        places.find(|&at| is_near(at)).unwrap_or(nearest)
    }

    /// Whether a living player can stand at `p` while `closed` are closed.
    pub fn can_stand(&self, p: Point, closed: &DoorSet) -> bool {
        self.router.free_space().part_at(p).is_some_and(|part| Some(part) == self.play_area.part)
            && self.router.doors_at(p, closed).next().is_none()
    }

    /// The nearest place to `p` where a living player can stand, on `p`'s own side of any closed door.
    pub fn settle(&self, p: Point, closed: &DoorSet) -> Point {
        let p = self.play_area.nearest_in_play(&self.router, p);
        let distances = (0..SETTLE_CIRCLES).map(|circle| f64::from(circle) * SETTLE_STEP);
        let directions = || {
            (0..SETTLE_DIRECTIONS).map(|step| {
                Point::from_angle(f64::from(step) * std::f64::consts::PI / f64::from(SETTLE_DIRECTIONS / 2))
            })
        };
        let mut candidates = distances.flat_map(|distance| directions().map(move |d| p + d * distance));
        let crosses_door =
            |q| closed.iter().any(|door| self.doors[door.index()].gap(Segment::new(p, q)) == 0.0);
        let reachable = |&q: &Point| self.can_stand(q, closed) && self.walk.sees(p, q, &DoorSet::NONE);
        let own_side = candidates.clone().filter(reachable).find(|&q| !crosses_door(q));
        own_side.or_else(|| candidates.find(reachable)).unwrap_or(p)
    }
}

/// The shape of each of the map's walls.
pub fn wall_regions(map: &Map) -> Vec<Region> {
    // The walls' sources follow the areas'; `item_of` relies on it.
    let sources = (map.areas().count() as u32..).map(EdgeSource);
    map.walls.iter().zip(sources).map(|(wall, source)| wall.region(source)).collect()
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
    let spare = MAX_VERTICES.checked_sub(map.vertices()).ok_or(MapError::TooManyVertices)?;
    let edges: Vec<Segment> = map.items().flat_map(|item| map.edges(item)).collect();
    if count_crossings(&edges, spare + 1) > spare { Err(MapError::TooManyVertices) } else { Ok(()) }
}
