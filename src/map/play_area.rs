//! What a map offers to a game: where players start, and the equipment that they can reach from there.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::{AreaFloor, AreaId, ConsoleId, ConsoleKind, Map, TaskId, VentId};
use crate::geom::{Bounds, DoorId, DoorSet, FloorPart, Mesh, Point, Router};

/// Equipment further than this from any place to stand is out of play.
const FURTHEST_REACH: f64 = 1.5;

/// A scrap of floor smaller than this, such as a gap between chairs, is no place to start.
const SMALLEST_START: f64 = 2.0;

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
    /// The nearest place to stand with a clear line to `face`.
    pub stand: Point,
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

pub struct PlayArea {
    /// The piece of the players' free space that is in play.
    pub part: Option<FloorPart>,
    /// Players start around this point.
    pub hub: Point,
    pub button: Option<Station>,
    /// By id; `None` if out of reach.
    consoles: Vec<Option<Station>>,
    vents: Vec<Option<Station>>,
    vent_links: Vec<Vec<VentId>>,
    equipment: Vec<(ConsoleKind, ConsoleId)>,
    pub tasks: Vec<PlayableTask>,
    /// The rooms that have doors.
    pub locks: Vec<RoomDoors>,
    /// One for each area in play, in order of id.
    pub middles: Vec<AreaMiddle>,
    /// Where each camera looks from, moved out of the wall that it hangs on.
    pub camera_eyes: Vec<Option<Point>>,
}

impl PlayArea {
    pub(super) fn survey(map: &Map, floors: &[AreaFloor], sight: &Mesh, router: &Router) -> Self {
        let free = router.free_space();
        let (part, hub) =
            start(map.button, free).map_or((None, Point::ZERO), |(part, hub)| (Some(part), hub));
        let station = |at: Point| {
            let face = sight.nearest(at)?;
            let mut near = places(free, part, at).take_while(|stand| stand.within(FURTHEST_REACH, at));
            near.find(|&stand| sight.sees(stand, face, &DoorSet::NONE)).map(|stand| Station {
                at,
                face,
                stand,
            })
        };
        let consoles: Vec<_> = map.consoles.iter().map(|console| station(console.at)).collect();
        let vents: Vec<_> = map.vents.iter().map(|vent| station(vent.at)).collect();

        let usable = ConsoleId::each(&map.consoles).filter(|(id, _)| consoles[id.index()].is_some());
        let usable: Vec<_> = usable.collect();
        let console_ids: BTreeMap<&str, ConsoleId> =
            usable.iter().rev().map(|(id, c)| (&*c.id, *id)).collect();
        let tasks = TaskId::each(&map.tasks).filter_map(|(id, task)| {
            let in_reach =
                |ids: &[String]| ids.iter().filter_map(|id| console_ids.get(&**id).copied()).collect();
            let stages: Vec<Vec<ConsoleId>> =
                task.stages.iter().map(|stage| in_reach(&stage.consoles)).collect();
            (!stages.is_empty() && stages.iter().all(|stage| !stage.is_empty()))
                .then_some(PlayableTask { id, stages })
        });
        let open_vents = VentId::each(&map.vents).filter(|(id, _)| vents[id.index()].is_some());
        let vent_ids: BTreeMap<&str, VentId> = open_vents.map(|(id, vent)| (&*vent.id, id)).collect();
        let vent_links = VentId::each(&map.vents).map(|(own, vent)| {
            vent.links
                .iter()
                .filter_map(|link| vent_ids.get(&**link).copied())
                .filter(|&to| to != own)
                .collect()
        });
        let middles = AreaId::each(floors).filter_map(|(id, floor)| {
            let reach = floor.bounds.size().length();
            let near = places(free, part, floor.bounds.center());
            let mut near =
                near.take_while(|p| !floor.region.is_empty() && p.within(reach, floor.bounds.center()));
            near.find(|&p| floor.contains(p)).map(|at| AreaMiddle { area: id, at })
        });
        Self {
            part,
            hub,
            button: map
                .button
                .and_then(|at| Some(Station { at, face: at, stand: places(free, part, at).next()? })),
            equipment: usable
                .iter()
                .map(|(id, c)| (c.kind, *id))
                .filter(|e| e.0 != ConsoleKind::Task)
                .collect(),
            tasks: tasks.collect(),
            vent_links: vent_links.collect(),
            locks: locks(map, floors),
            middles: middles.collect(),
            camera_eyes: map.cameras.iter().map(|camera| sight.nearest(camera.at)).collect(),
            consoles,
            vents,
        }
    }

    pub fn check_playable(&self) -> Result<(), Unplayable> {
        self.part.ok_or(Unplayable::NoFloor)?;
        if self.tasks.is_empty() { Err(Unplayable::NoTask) } else { Ok(()) }
    }

    pub fn console(&self, id: ConsoleId) -> Option<Station> {
        self.consoles.get(id.index()).copied().flatten()
    }

    pub fn vent(&self, id: VentId) -> Option<Station> {
        self.vents.get(id.index()).copied().flatten()
    }

    pub fn vents(&self) -> impl Iterator<Item = (VentId, Station)> + '_ {
        VentId::each(&self.vents).filter_map(|(id, station)| Some((id, (*station)?)))
    }

    pub fn vent_links(&self, id: VentId) -> &[VentId] {
        self.vent_links.get(id.index()).map_or(&[], Vec::as_slice)
    }

    /// The consoles in reach that are of a kind other than [`ConsoleKind::Task`].
    pub fn equipment(&self, kind: ConsoleKind) -> impl Iterator<Item = ConsoleId> + '_ {
        self.equipment.iter().filter(move |(own, _)| *own == kind).map(|(_, id)| *id)
    }

    /// `None` if the room has no doors.
    pub fn doors_of(&self, room: AreaId) -> Option<DoorSet> {
        self.locks.iter().find(|lock| lock.room == room).map(|lock| lock.doors)
    }

    pub fn middle(&self, area: AreaId) -> Option<Point> {
        self.middles
            .binary_search_by_key(&area, |middle| middle.area)
            .ok()
            .map(|index| self.middles[index].at)
    }

    pub(super) fn nearest_in_play(&self, router: &Router, p: Point) -> Point {
        places(router.free_space(), self.part, p).next().unwrap_or(p)
    }

    /// Where player `seat` of `seats` stands at the start and after a meeting.
    pub fn seat(&self, router: &Router, seat: usize, seats: usize) -> Point {
        let clear = self.nearest_in_play(router, self.hub).distance(self.hub);
        let around = Point::from_angle(TAU * (seat as f64 / seats as f64 - 0.25));
        self.nearest_in_play(router, self.hub + around * (clear + 0.6).max(2.0))
    }
}

/// HudLayout in `part` where a player can stand, the nearest to `p` first.
fn places(free: &Mesh, part: Option<FloorPart>, p: Point) -> impl Iterator<Item = Point> + '_ {
    let own = (part.is_some() && free.part_at(p) == part).then_some(p);
    let along_walls = std::iter::once(()).flat_map(move |()| free.wall_points(p));
    own.into_iter()
        .chain(along_walls.filter(move |&(q, of)| Some(of) == part && free.contains(q)).map(|(q, _)| q))
}

/// The part nearest the button, or with no button the largest, and the point to gather around.
fn start(button: Option<Point>, free: &Mesh) -> Option<(FloorPart, Point)> {
    let mut parts: BTreeMap<FloorPart, (f64, Bounds)> = BTreeMap::new();
    for ([a, b, c], part) in free.triangles() {
        let (area, bounds) = parts.entry(part).or_insert((0.0, Bounds::of([a])));
        *area += (b - a).cross(c - a) / 2.0;
        *bounds = Bounds::of([bounds.min, bounds.max, a, b, c]);
    }
    let (&largest, &(most, bounds)) = parts.iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    let Some(button) = button else {
        return Some((largest, places(free, Some(largest), bounds.center()).next()?));
    };
    let mut near = free.part_at(button).into_iter().chain(free.wall_points(button).map(|(_, part)| part));
    near.find(|part| parts[part].0 >= SMALLEST_START.min(most)).map(|part| (part, button))
}

fn locks(map: &Map, floors: &[AreaFloor]) -> Vec<RoomDoors> {
    let mut locks: BTreeMap<AreaId, DoorSet> = BTreeMap::new();
    for (id, door) in (0..=u8::MAX).map(DoorId).zip(&map.doors) {
        let named = AreaId::each(map.areas()).find(|(_, area)| Some(&area.id) == door.room.as_ref());
        let rank =
            |floor: &AreaFloor| (!floor.is_room, floor.distance(door.from.lerp(door.to, 0.5)).to_bits());
        let nearest = || AreaId::each(floors).min_by_key(|(_, floor)| rank(floor)).map(|(area, _)| area);
        if let Some(area) = named.map(|(area, _)| area).or_else(nearest) {
            locks.entry(area).or_default().set(id, true);
        }
    }
    locks.into_iter().map(|(room, doors)| RoomDoors { room, doors }).collect()
}
