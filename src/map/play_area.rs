//! What a map offers to a game: where players start, and the equipment that they can reach from there.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::glass::Glass;
use super::{AreaFloor, AreaId, ConsoleId, ConsoleKind, Map, TaskId, TaskStage, VentId};
use crate::geom::{Bounds, DoorId, DoorSet, FloorPart, Mesh, Point, Router};

/// Equipment further than this from any place to stand is out of play.
const MAX_REACH: f64 = 1.5;

/// A scrap of floor smaller than this, such as a gap between chairs, is no place to start.
const MIN_START_AREA: f64 = 2.0;

/// Players start on a circle at least this wide in radius, and this far outside a table in its middle.
const MIN_SEAT_RADIUS: f64 = 2.0;
const SEAT_CLEARANCE: f64 = 0.6;

/// Each further try for a seat goes on by this share of a turn, which is golden and so never repeats a place.
const RETRY_TURN: f64 = 0.382;

/// The first few further tries also widen the circle, each by a player's width.
const WIDENING_TRIES: u32 = 2;
const RETRY_WIDENING: f64 = 0.8;

/// Why no game can be played on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    #[error("the map has no floor wide enough to start on")]
    NoFloor,
    #[error("no task can be reached from where the players start")]
    NoTask,
}

/// A piece of equipment that players can get to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Station {
    pub at: Point,
    /// Its nearest point that can be seen: `at`, unless that is in a wall.
    pub face: Point,
    /// The nearest place to stand with a clear line to `face`, and no glass on it.
    pub stand: Point,
}

/// A console in reach that is for something other than tasks.
struct Equipment {
    kind: ConsoleKind,
    console: ConsoleId,
}

/// A task that can be finished.
pub struct PlayableTask {
    pub id: TaskId,
    /// For each stage, its consoles that are in reach. None of the lists is empty.
    pub stages: Vec<Vec<ConsoleId>>,
}

/// The doors that close together when a room is locked.
#[derive(Clone, Copy)]
pub struct RoomDoors {
    pub room: AreaId,
    pub doors: DoorSet,
}

/// A place to stand near the middle of an area.
#[derive(Clone, Copy)]
pub struct AreaMiddle {
    pub area: AreaId,
    pub at: Point,
}

/// The floor that players can walk to from where they start, and all that they can use there.
pub struct PlayArea {
    /// The piece of the players' free space that is in play.
    pub part: Option<FloorPart>,
    /// Players start around this point.
    pub hub: Point,
    pub button: Option<Station>,
    /// Each console's station by its id, or `None` if it is out of reach.
    consoles: Vec<Option<Station>>,
    vents: Vec<Option<Station>>,
    vent_links: Vec<Vec<VentId>>,
    equipment: Vec<Equipment>,
    pub tasks: Vec<PlayableTask>,
    /// The rooms that have doors.
    pub locks: Vec<RoomDoors>,
    /// The middle of each area in play, in order of id.
    pub middles: Vec<AreaMiddle>,
    /// Where each camera looks from, moved out of the wall that it hangs on.
    pub camera_eyes: Vec<Option<Point>>,
}

impl PlayArea {
    /// Finds where players start, and which equipment they can reach from there.
    pub(super) fn survey(
        map: &Map,
        floors: &[AreaFloor],
        sight: &Mesh,
        glass: &Glass,
        router: &Router,
    ) -> Self {
        let free = router.free_space();
        let start = find_start(map.button, free);
        let part = start.map(|start| start.part);
        let station = |at: Point| {
            let face = sight.nearest(at)?;
            let mut near =
                standing_places(free, part, at).take_while(|stand| stand.within(MAX_REACH, at));
            let stand = near.find(|&stand| {
                sight.sees(stand, face, &DoorSet::NONE) && !glass.separates(stand, face)
            })?;
            Some(Station { at, face, stand })
        };
        let button = |at: Point| {
            let places = || standing_places(free, part, at);
            // Players start around the button, so it has a place to stand even under a glass case.
            let stand = places()
                .find(|&stand| !glass.separates(stand, at))
                .or_else(|| places().next())?;
            Some(Station {
                at,
                face: at,
                stand,
            })
        };
        let middle = |(area, floor): (AreaId, &AreaFloor)| {
            let centre = floor.bounds.center();
            let reach = floor.bounds.size().length();
            let mut near = standing_places(free, part, centre)
                .take_while(|p| !floor.region.is_empty() && p.within(reach, centre));
            Some(AreaMiddle {
                area,
                at: near.find(|&p| floor.contains(p))?,
            })
        };
        let consoles: Vec<_> = map
            .consoles
            .iter()
            .map(|console| station(console.at))
            .collect();
        let vents: Vec<_> = map.vents.iter().map(|vent| station(vent.at)).collect();
        Self {
            part,
            hub: start.map_or(Point::ZERO, |start| start.hub),
            button: map.button.and_then(button),
            equipment: equipment(map, &consoles),
            tasks: playable_tasks(map, &consoles),
            vent_links: vent_links(map, &vents),
            locks: locks(map, floors),
            middles: AreaId::each(floors).filter_map(middle).collect(),
            camera_eyes: map
                .cameras
                .iter()
                .map(|camera| sight.nearest(camera.at))
                .collect(),
            consoles,
            vents,
        }
    }

    /// The places that goals lead to.
    pub(super) fn stops(&self) -> impl Iterator<Item = Point> + '_ {
        let stations = self
            .consoles
            .iter()
            .chain(&self.vents)
            .chain([&self.button])
            .flatten();
        stations
            .map(|station| station.stand)
            .chain(self.middles.iter().map(|middle| middle.at))
    }

    /// Where players stand to use each console that is in reach.
    pub(super) fn console_stands(&self) -> impl Iterator<Item = Point> + '_ {
        self.consoles.iter().flatten().map(|station| station.stand)
    }

    /// Refuses a map with no floor to start on, or no task in reach.
    pub fn check_playable(&self) -> Result<(), Unplayable> {
        if self.part.is_none() {
            return Err(Unplayable::NoFloor);
        }
        if self.tasks.is_empty() {
            Err(Unplayable::NoTask)
        } else {
            Ok(())
        }
    }

    /// Where a console is used from. `None` if it is out of reach.
    pub fn console(&self, id: ConsoleId) -> Option<Station> {
        self.consoles.get(id.index()).copied().flatten()
    }

    /// Where a vent is used from. `None` if it is out of reach.
    pub fn vent(&self, id: VentId) -> Option<Station> {
        self.vents.get(id.index()).copied().flatten()
    }

    /// The vents that are in reach.
    pub fn vents(&self) -> impl Iterator<Item = (VentId, Station)> + '_ {
        VentId::each(&self.vents).filter_map(|(id, station)| Some((id, (*station)?)))
    }

    /// The vents in reach that this one leads to.
    pub fn vent_links(&self, id: VentId) -> &[VentId] {
        self.vent_links.get(id.index()).map_or(&[], Vec::as_slice)
    }

    /// The consoles in reach that are of a kind other than [`ConsoleKind::Task`].
    pub fn equipment(&self, kind: ConsoleKind) -> impl Iterator<Item = ConsoleId> + '_ {
        self.equipment
            .iter()
            .filter(move |own| own.kind == kind)
            .map(|own| own.console)
    }

    /// The doors that close when a room is locked. `None` if it has none.
    pub fn doors_of(&self, room: AreaId) -> Option<DoorSet> {
        self.locks
            .iter()
            .find(|lock| lock.room == room)
            .map(|lock| lock.doors)
    }

    /// A place to stand near the middle of an area. `None` if the area is not in play.
    pub fn middle(&self, area: AreaId) -> Option<Point> {
        self.middles
            .binary_search_by_key(&area, |middle| middle.area)
            .ok()
            .map(|index| self.middles[index].at)
    }

    /// The nearest place to `p` where a player can stand, or `p` if there is none.
    pub(super) fn nearest_in_play(&self, router: &Router, p: Point) -> Point {
        standing_places(router.free_space(), self.part, p)
            .next()
            .unwrap_or(p)
    }

    /// The place of player `seat` of `seats` on a circle round the button. Each further try turns on, and widens it.
    pub fn seat(&self, router: &Router, seat: usize, seats: usize, tries: u32) -> Point {
        let clear = self.nearest_in_play(router, self.hub).distance(self.hub);
        // The first seat is a quarter turn back from the right, at the top.
        let turns = seat as f64 / seats as f64 - 0.25 + f64::from(tries) * RETRY_TURN;
        let radius = (clear + SEAT_CLEARANCE).max(MIN_SEAT_RADIUS)
            + f64::from(tries.min(WIDENING_TRIES)) * RETRY_WIDENING;
        self.nearest_in_play(router, self.hub + Point::from_angle(TAU * turns) * radius)
    }
}

/// Places in `part` where a player can stand, the nearest to `p` first.
pub(super) fn standing_places(
    free: &Mesh,
    part: Option<FloorPart>,
    p: Point,
) -> impl Iterator<Item = Point> + '_ {
    let own = (part.is_some() && free.part_at(p) == part).then_some(p);
    // Lazily, so that the walls are not searched when `p` itself will do.
    let along_walls = part
        .into_iter()
        .flat_map(move |part| free.wall_points_of(part, p));
    own.into_iter()
        .chain(along_walls.filter(|&q| free.contains(q)))
}

/// Where a game starts.
#[derive(Clone, Copy)]
struct StartingPoint {
    part: FloorPart,
    hub: Point,
}

struct PartSize {
    area: f64,
    bounds: Bounds,
}

/// The part nearest the button, or with no button the largest, and the point to gather around.
fn find_start(button: Option<Point>, free: &Mesh) -> Option<StartingPoint> {
    let mut sizes: BTreeMap<FloorPart, PartSize> = BTreeMap::new();
    for ([a, b, c], part) in free.triangles() {
        let size = sizes.entry(part).or_insert(PartSize {
            area: 0.0,
            bounds: Bounds::of([a]),
        });
        size.area += (b - a).cross(c - a) / 2.0;
        size.bounds = Bounds::of([size.bounds.min, size.bounds.max, a, b, c]);
    }
    let (&largest_part, largest) = sizes
        .iter()
        .max_by(|(_, a), (_, b)| a.area.total_cmp(&b.area))?;
    let Some(button) = button else {
        let hub = standing_places(free, Some(largest_part), largest.bounds.center()).next()?;
        return Some(StartingPoint {
            part: largest_part,
            hub,
        });
    };
    let is_roomy = |part: &FloorPart| sizes[part].area >= MIN_START_AREA.min(largest.area);
    let mut by_distance = free.wall_points(button).map(|(_, part)| part);
    let part = free
        .part_at(button)
        .filter(is_roomy)
        .or_else(|| by_distance.find(is_roomy))?;
    Some(StartingPoint { part, hub: button })
}

/// The consoles in reach that are not for tasks. `stations` has an entry for each of the map's
/// consoles.
fn equipment(map: &Map, stations: &[Option<Station>]) -> Vec<Equipment> {
    ConsoleId::each(&map.consoles)
        .filter(|(id, console)| console.kind != ConsoleKind::Task && stations[id.index()].is_some())
        .map(|(id, console)| Equipment {
            kind: console.kind,
            console: id,
        })
        .collect()
}

/// The tasks whose every stage has a console in reach. `stations` has an entry for each of the
/// map's consoles.
fn playable_tasks(map: &Map, stations: &[Option<Station>]) -> Vec<PlayableTask> {
    // Of two consoles with one id, the first counts.
    let mut in_reach: BTreeMap<&str, ConsoleId> = BTreeMap::new();
    for (id, console) in ConsoleId::each(&map.consoles) {
        if stations[id.index()].is_some() {
            in_reach.entry(&console.id).or_insert(id);
        }
    }
    let consoles_of = |stage: &TaskStage| -> Vec<ConsoleId> {
        stage
            .consoles
            .iter()
            .filter_map(|id| in_reach.get(id.as_str()).copied())
            .collect()
    };
    let mut tasks = Vec::new();
    for (id, task) in TaskId::each(&map.tasks) {
        let stages: Vec<Vec<ConsoleId>> = task.stages.iter().map(consoles_of).collect();
        if !stages.is_empty() && stages.iter().all(|consoles| !consoles.is_empty()) {
            tasks.push(PlayableTask { id, stages });
        }
    }
    tasks
}

/// For each vent, the others in reach that it leads to. `stations` has an entry for each vent.
fn vent_links(map: &Map, stations: &[Option<Station>]) -> Vec<Vec<VentId>> {
    let in_reach: BTreeMap<&str, VentId> = VentId::each(&map.vents)
        .filter(|(id, _)| stations[id.index()].is_some())
        .map(|(id, vent)| (vent.id.as_str(), id))
        .collect();
    let mut links = Vec::new();
    for (own, vent) in VentId::each(&map.vents) {
        let targets = vent
            .links
            .iter()
            .filter_map(|link| in_reach.get(link.as_str()).copied());
        links.push(targets.filter(|&target| target != own).collect());
    }
    links
}

/// Groups the doors by room. A door belongs to the room that it names, or else to the nearest, with
/// rooms before corridors.
fn locks(map: &Map, floors: &[AreaFloor]) -> Vec<RoomDoors> {
    let mut locks: BTreeMap<AreaId, DoorSet> = BTreeMap::new();
    for (id, door) in DoorId::each(&map.doors) {
        let named =
            AreaId::each(map.areas()).find(|(_, area)| Some(&area.id) == door.room.as_ref());
        let rank = |floor: &AreaFloor| {
            (
                !floor.is_room,
                floor.distance(door.from.lerp(door.to, 0.5)).to_bits(),
            )
        };
        let nearest = || {
            AreaId::each(floors)
                .min_by_key(|(_, floor)| rank(floor))
                .map(|(area, _)| area)
        };
        if let Some(area) = named.map(|(area, _)| area).or_else(nearest) {
            locks.entry(area).or_default().set(id, true);
        }
    }
    locks
        .into_iter()
        .map(|(room, doors)| RoomDoors { room, doors })
        .collect()
}
