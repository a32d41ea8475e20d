use std::sync::{Arc, OnceLock};

use super::{AreaId, DistanceTable, Item, Map, PlayArea, Wall, WallShape};
use crate::geom::{
    Blocker, Bounds, DoorId, DoorSet, EdgeSource, MAX_COORDINATE, MAX_DOORS, Mesh, NoPath, PathEnd, Point,
    Region, Router, Segment, TangledEdges, count_crossings, ring_contains, weld,
};
use crate::params::did_you_mean;

/// Every living player collides as a circle of this radius.
pub const PLAYER_RADIUS: f64 = 0.4;

pub const MAX_VERTICES: usize = 50_000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MapError {
    #[error("the map is past the limit of 50,000 vertices, counting one for each crossing of two edges")]
    TooManyVertices,
    #[error("the map is past the limit of {MAX_DOORS} doors")]
    TooManyDoors,
    #[error(transparent)]
    TangledEdges(#[from] TangledEdges),
}

/// A room's or a corridor's own piece of the floor.
pub struct AreaFloor {
    pub name: String,
    pub is_room: bool,
    pub region: Region,
    pub bounds: Bounds,
    rings: Vec<Vec<Point>>,
}

impl AreaFloor {
    pub fn contains(&self, p: Point) -> bool {
        self.bounds.contains(p) && self.rings.iter().filter(|ring| ring_contains(ring, p)).count() % 2 == 1
    }

    pub fn distance(&self, p: Point) -> f64 {
        let edges = self.rings.iter().flat_map(|ring| crate::geom::ring_edges(ring));
        if self.contains(p) { 0.0 } else { edges.map(|edge| edge.distance(p)).fold(f64::MAX, f64::min) }
    }
}

/// A compiled map. It never changes, so games and threads share it.
pub struct Level {
    pub map: Arc<Map>,
    /// By [`AreaId`].
    pub floors: Vec<AreaFloor>,
    /// The shape of each of the map's walls.
    pub walls: Vec<Region>,
    pub doors: Vec<Segment>,
    pub bounds: Bounds,
    /// All rooms and corridors, less what blocks sight.
    pub sight: Mesh,
    /// All rooms and corridors, less what blocks walking.
    pub walk: Arc<Mesh>,
    pub walk_region: Region,
    /// For walkers of [`PLAYER_RADIUS`].
    pub router: Router,
    pub play_area: PlayArea,
    travel: OnceLock<DistanceTable>,
}

impl Level {
    pub fn compile(map: impl Into<Arc<Map>>) -> Result<Self, MapError> {
        let map = map.into();
        check_limits(&map)?;
        let floors = floors(&map);
        let sources = (floors.len() as u32..).map(EdgeSource);
        let walls: Vec<Region> =
            map.walls.iter().zip(sources).map(|(wall, source)| wall.region(source)).collect();
        let floor_without = |blocks: fn(&Wall) -> bool| {
            let blocking =
                walls.iter().zip(&map.walls).filter(|(_, wall)| blocks(wall)).map(|(shape, _)| shape);
            Region::combine(floors.iter().map(|floor| &floor.region), blocking)
        };
        let doors: Vec<Segment> = map.doors.iter().map(|door| Segment::new(door.from, door.to)).collect();
        let sight = Mesh::new(&floor_without(|wall| wall.blocks.sight()), &doors)?;
        let walk_region = floor_without(|wall| wall.blocks.walking());
        let walk = Arc::new(Mesh::new(&walk_region, &[])?);
        let router = Router::new(&walk_region, walk.clone(), &doors, PLAYER_RADIUS)?;
        let play_area = PlayArea::survey(&map, &floors, &sight, &router);
        let corners = floors.iter().flat_map(|floor| floor.rings.iter().flatten().copied());
        let bounds =
            Bounds::of(corners.chain(floors.iter().all(|f| f.rings.is_empty()).then_some(Point::ZERO)));
        let travel = OnceLock::new();
        Ok(Self { map, floors, walls, doors, bounds, sight, walk, walk_region, router, play_area, travel })
    }

    /// A router for walkers of another size than the players'.
    pub fn router_for(&self, radius: f64) -> Result<Router, TangledEdges> {
        Router::new(&self.walk_region, self.walk.clone(), &self.doors, radius.min(2.0 * MAX_COORDINATE))
    }

    /// Every door with one of these ids.
    pub fn doors_named<'a>(&self, ids: impl Iterator<Item = &'a str>) -> Result<DoorSet, String> {
        let (doors, mut named) = (&self.map.doors, DoorSet::NONE);
        for id in ids {
            let mut found = (0..=u8::MAX).zip(doors).filter(|(_, door)| door.id == id).peekable();
            found.peek().ok_or_else(|| {
                format!("unknown door `{id}`{}", did_you_mean(id, doors.iter().map(|door| &*door.id)))
            })?;
            found.for_each(|(index, _)| named.set(DoorId(index), true));
        }
        Ok(named)
    }

    pub fn has_floor(&self) -> bool {
        self.floors.iter().any(|floor| !floor.region.is_empty())
    }

    pub fn travel(&self) -> &DistanceTable {
        self.travel.get_or_init(|| DistanceTable::new(self))
    }

    /// The room that `p` is in, or else the corridor.
    pub fn area_at(&self, p: Point) -> Option<AreaId> {
        AreaId::each(&self.floors).find(|(_, floor)| floor.contains(p)).map(|(id, _)| id)
    }

    pub fn area_name(&self, area: AreaId) -> &str {
        self.floors.get(area.index()).map_or("a removed room", |floor| &floor.name)
    }

    /// The name of the area at `p`, or of the nearest one.
    pub fn place_name(&self, p: Point) -> &str {
        let nearest = || self.floors.iter().min_by(|a, b| a.distance(p).total_cmp(&b.distance(p)));
        self.floors
            .iter()
            .find(|floor| floor.contains(p))
            .or_else(nearest)
            .map_or("space", |floor| &floor.name)
    }

    pub fn item_of(&self, blocker: Blocker) -> Item {
        let (rooms, areas) = (self.map.rooms.len(), self.floors.len());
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

    /// Whether a living player can stand at `p` while `closed` are closed.
    pub fn can_stand(&self, p: Point, closed: &DoorSet) -> bool {
        self.router.free_space().part_at(p).is_some_and(|part| Some(part) == self.play_area.part)
            && self.router.doors_at(p, closed).next().is_none()
    }

    /// The nearest place to `p` where a living player can stand, on `p`'s own side of any closed door.
    pub fn settle(&self, p: Point, closed: &DoorSet) -> Point {
        let p = self.play_area.nearest_in_play(&self.router, p);
        let rings = (0..40).map(|ring| f64::from(ring) * 0.05);
        let directions =
            || (0..24).map(|step| Point::from_angle(f64::from(step) * std::f64::consts::PI / 12.0));
        let mut candidates = rings.flat_map(|distance| directions().map(move |d| p + d * distance));
        let crosses_door =
            |q| closed.iter().any(|door| self.doors[door.index()].gap(Segment::new(p, q)) == 0.0);
        let reachable = |&q: &Point| self.can_stand(q, closed) && self.walk.sees(p, q, &DoorSet::NONE);
        let own_side = candidates.clone().filter(reachable).find(|&q| !crosses_door(q));
        own_side.or_else(|| candidates.find(reachable)).unwrap_or(p)
    }
}

impl Wall {
    fn region(&self, source: EdgeSource) -> Region {
        match self.shape {
            WallShape::Line => Region::stroke(&self.points, self.thickness, source),
            WallShape::Polygon => Region::polygon(&self.points, source),
        }
    }
}

pub fn check_limits(map: &Map) -> Result<(), MapError> {
    if map.doors.len() > MAX_DOORS {
        return Err(MapError::TooManyDoors);
    }
    let spare = MAX_VERTICES.checked_sub(map.vertices()).ok_or(MapError::TooManyVertices)?;
    let edges: Vec<Segment> = map.items().flat_map(|item| map.edges(item)).collect();
    if count_crossings(&edges, spare + 1) > spare { Err(MapError::TooManyVertices) } else { Ok(()) }
}

fn floors(map: &Map) -> Vec<AreaFloor> {
    let mut rings: Vec<Vec<Point>> =
        map.areas().flat_map(|area| std::iter::once(&area.outline).chain(&area.holes).cloned()).collect();
    weld(&mut rings);
    let mut rings = rings.iter();
    let floors = map.areas().enumerate().map(|(index, area)| {
        let own = rings.by_ref().take(1 + area.holes.len());
        let mut shapes: Vec<Region> =
            own.map(|ring| Region::polygon(ring, EdgeSource(index as u32))).collect();
        let region = if area.holes.is_empty() {
            shapes.remove(0)
        } else {
            Region::combine(&shapes[..1], &shapes[1..])
        };
        AreaFloor {
            name: if area.name.is_empty() { &area.id } else { &area.name }.clone(),
            is_room: index < map.rooms.len(),
            bounds: region.bounds(),
            rings: region.outlines().collect(),
            region,
        }
    });
    floors.collect()
}
