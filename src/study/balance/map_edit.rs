//! The changes to a map that advice may offer.

use serde::{Deserialize, Serialize};

use super::baseline::{Baseline, PlaceFigures};
use crate::geom::{DoorSet, Point, Sight, pt};
use crate::map::{
    AreaId, Blocks, ConsoleKind, Item, Level, Map, Severity, Vent, Wall, WallShape, problems,
};

/// The length of a screen, in units.
const SCREEN_LENGTH: f64 = 3.0;

/// How far from its wall a console stands, and a vent.
const CONSOLE_INSET: f64 = 0.3;
const VENT_INSET: f64 = 1.2;

/// One change to a map. Its indices are those of the report's map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MapEdit {
    RemoveVent(usize),
    AddVent { at: Point, linked_to: usize },
    MoveConsole { console: usize, to: Point },
    AddScreen { from: Point, to: Point },
}

impl MapEdit {
    /// Edits that should help one side, each with the level that it gives. None adds a problem to the map.
    pub(super) fn candidates(
        level: &Level,
        baseline: &Baseline,
        is_for_crew: bool,
    ) -> Vec<(Self, Level)> {
        let edits = if is_for_crew {
            [
                remove_vent(level, baseline),
                move_panel(level, true),
                move_task(level, true),
            ]
        } else {
            [
                add_screen(level, baseline),
                add_vent(level, baseline),
                move_panel(level, false).or_else(|| move_task(level, false)),
            ]
        };
        let warnings = |level: &Level| {
            problems(level)
                .iter()
                .filter(|problem| problem.severity == Severity::Warning)
                .count()
        };
        let warnings_before = warnings(level);
        let compiled = |edit: Self| Some((edit, Level::compile(edit.applied(&level.map)?).ok()?));
        edits
            .into_iter()
            .flatten()
            .filter_map(compiled)
            .filter(|(_, edited)| warnings(edited) <= warnings_before)
            .collect()
    }

    /// The map with this edit. `None` if it lacks what the edit is about.
    pub fn applied(self, map: &Map) -> Option<Map> {
        let mut map = map.clone();
        match self {
            Self::RemoveVent(vent) => {
                // Its neighbours stay joined to each other, so that none is left without a link.
                let links = &map.vents.get(vent)?.links;
                let neighbours: Vec<usize> = (0..map.vents.len())
                    .filter(|&index| links.contains(&map.vents[index].id))
                    .collect();
                for pair in neighbours.windows(2) {
                    map.link_vents(pair[0], pair[1], true);
                }
                map.remove(Item::Vent(vent));
                if let [only] = neighbours[..]
                    && let index = only - usize::from(only > vent)
                    && map.vents.get(index)?.links.is_empty()
                {
                    map.remove(Item::Vent(index));
                }
            }
            Self::AddVent { at, linked_to } => {
                map.vents.get(linked_to)?;
                map.vents.push(Vent {
                    id: map.fresh_id("vent"),
                    at,
                    links: Vec::new(),
                });
                map.link_vents(linked_to, map.vents.len() - 1, true);
            }
            Self::MoveConsole { console, to } => map.consoles.get_mut(console)?.at = to,
            Self::AddScreen { from, to } => map.walls.push(Wall::new(
                map.fresh_id("screen"),
                WallShape::Line,
                Blocks::Both,
                vec![from, to],
            )),
        }
        Some(map)
    }

    /// Where it happens: one place, or the two ends of a line. Empty if the map lacks what the edit is about.
    pub fn places(self, map: &Map) -> Vec<Point> {
        let vent = |index: usize| map.vents.get(index).map(|vent| vent.at);
        match self {
            Self::RemoveVent(index) => vent(index).map(|at| vec![at]),
            Self::AddVent { at, linked_to } => vent(linked_to).map(|other| vec![other, at]),
            Self::MoveConsole { console, to } => map
                .consoles
                .get(console)
                .map(|console| vec![console.at, to]),
            Self::AddScreen { from, to } => Some(vec![from, to]),
        }
        .unwrap_or_default()
    }

    /// The edit as an instruction: "Remove the vent in Storage".
    pub fn words(self, level: &Level) -> String {
        let places = self.places(&level.map);
        let [from, to] = [places.first(), places.last()]
            .map(|place| place.map_or("", |&at| level.place_name(at)));
        match self {
            Self::RemoveVent(_)
                if self
                    .applied(&level.map)
                    .is_some_and(|map| map.vents.len() + 1 < level.map.vents.len()) =>
            {
                format!("Remove the vent in {to}, and the one that it leads to")
            }
            Self::RemoveVent(_) => format!("Remove the vent in {to}"),
            Self::AddVent { .. } => format!("Add a vent in {to}, linked to the one in {from}"),
            Self::MoveConsole { console, .. } => format!(
                "Move “{}” from {from} to {to}",
                level.map.name(Item::Console(console))
            ),
            Self::AddScreen { .. } => format!("Put up a screen in {to}, where kills are seen most"),
        }
    }
}

/// The rooms, with those first that have most of what is counted.
fn rooms_by(
    level: &Level,
    baseline: &Baseline,
    count: impl Fn(&PlaceFigures) -> u64,
) -> Vec<AreaId> {
    let mut rooms: Vec<_> = baseline
        .places
        .iter()
        .filter(|(area, place)| level.floors[area.index()].is_room && count(place) > 0)
        .collect();
    rooms.sort_by_key(|(_, place)| std::cmp::Reverse(count(place)));
    rooms.into_iter().map(|(&area, _)| area).collect()
}

fn vent_in(level: &Level, area: AreaId) -> Option<usize> {
    level
        .map
        .vents
        .iter()
        .position(|vent| level.area_at(vent.at) == Some(area))
}

/// A free place in an area that is `inset` from a wall, straight up, down, left or right from its middle.
fn by_a_wall(level: &Level, area: AreaId, inset: f64) -> Option<Point> {
    let middle = level.play_area.middle(area)?;
    let map = &level.map;
    let is_free = |&at: &Point| {
        let mut others = map
            .consoles
            .iter()
            .map(|own| own.at)
            .chain(map.vents.iter().map(|own| own.at));
        level.area_at(at) == Some(area) && others.all(|other| !other.within(1.0, at))
    };
    let span = level.floors[area.index()].bounds.size().length();
    let before_wall =
        |way: Point| match level
            .walk
            .sight(middle, middle + way * span, &DoorSet::NONE)
        {
            Ok(Sight::Blocked(hit)) => Some((hit.at - way * inset).rounded(10.0)),
            _ => None,
        };
    let ways = [pt(0.0, -1.0), pt(-1.0, 0.0), pt(1.0, 0.0), pt(0.0, 1.0)];
    ways.into_iter()
        .filter_map(before_wall)
        .chain([middle])
        .find(is_free)
}

/// The vent of the room in which most kills go unseen.
fn remove_vent(level: &Level, baseline: &Baseline) -> Option<MapEdit> {
    let rooms = rooms_by(level, baseline, |place| place.unseen.count);
    rooms
        .into_iter()
        .find_map(|room| vent_in(level, room))
        .map(MapEdit::RemoveVent)
}

/// A vent in the room with most kills that has none, which leads as far away as any can.
fn add_vent(level: &Level, baseline: &Baseline) -> Option<MapEdit> {
    let rooms = rooms_by(level, baseline, |place| place.kills.count);
    let room = rooms
        .into_iter()
        .find(|&room| vent_in(level, room).is_none())?;
    let at = by_a_wall(level, room, VENT_INSET)?;
    let (vent, _) = level
        .play_area
        .vents()
        .max_by_key(|(_, vent)| level.walking_distance(at, vent.stand).to_bits())?;
    Some(MapEdit::AddVent {
        at,
        linked_to: vent.index(),
    })
}

/// A wall across the middle of the room in which most kills are seen.
fn add_screen(level: &Level, baseline: &Baseline) -> Option<MapEdit> {
    let room = *rooms_by(level, baseline, |place| {
        place.kills.count - place.unseen.count
    })
    .first()?;
    let middle = level.play_area.middle(room)?.rounded(2.0);
    let size = level.floors[room.index()].bounds.size();
    let half = if size.x > size.y {
        pt(0.0, 0.5)
    } else {
        pt(0.5, 0.0)
    } * SCREEN_LENGTH;
    Some(MapEdit::AddScreen {
        from: middle - half,
        to: middle + half,
    })
}

/// Moves a console to the area nearest to the start, or to the one furthest from it.
fn move_console(level: &Level, console: usize, is_to_start: bool) -> Option<MapEdit> {
    let mut middles = level.play_area.middles.clone();
    middles.sort_by_key(|middle| {
        level
            .walking_distance(level.play_area.hub, middle.at)
            .to_bits()
    });
    let area = if is_to_start {
        level.area_at(level.play_area.hub)?
    } else {
        middles.last()?.area
    };
    let to = by_a_wall(level, area, CONSOLE_INSET)?;
    let from = level.map.consoles[console].at;
    (level.area_at(from) != Some(area) && !from.within(SCREEN_LENGTH, to))
        .then_some(MapEdit::MoveConsole { console, to })
}

/// The light panel decides how long the dark lasts.
fn move_panel(level: &Level, is_to_start: bool) -> Option<MapEdit> {
    move_console(
        level,
        level
            .play_area
            .equipment(ConsoleKind::Lights)
            .next()?
            .index(),
        is_to_start,
    )
}

/// The task furthest from the start comes to it, or the nearest goes far away.
fn move_task(level: &Level, is_to_start: bool) -> Option<MapEdit> {
    let mut consoles: Vec<usize> = level
        .play_area
        .tasks
        .iter()
        .flat_map(|task| task.stages.iter().flatten())
        .map(|id| id.index())
        .collect();
    consoles.sort_by_key(|&index| {
        level
            .walking_distance(level.play_area.hub, level.map.consoles[index].at)
            .to_bits()
    });
    move_console(
        level,
        *if is_to_start {
            consoles.last()
        } else {
            consoles.first()
        }?,
        is_to_start,
    )
}
