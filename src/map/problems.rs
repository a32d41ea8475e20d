//! What is wrong with a map, in words for the person who drew it.

use std::collections::BTreeSet;

use super::layout_problems::{NEAR, NearTouch};
use super::{AreaId, ConsoleId, ConsoleKind, Cure, Item, Level, VentId};
use crate::geom::{Bounds, DoorId, DoorSet, Point, count_crossings};

/// A door that ends further than this from a wall or another door leaves a gap.
const DOOR_GAP_TOLERANCE: f64 = 0.02;

/// A door is divided into this many steps to find whether it crosses any floor.
const DOOR_STEPS: u32 = 20;

/// A point this near to a wall is on it.
const ON_WALL: f64 = 1e-6;

/// A cure that takes a search of the whole map is worked out for this many problems of its kind.
const MAX_CURES: usize = 20;

/// How much a problem matters, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Almost surely a mistake.
    Warning,
    /// The map works, but lacks a feature.
    Note,
}

/// One thing that is wrong with a map, with the item or the place to show for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    pub item: Option<Item>,
    pub at: Option<Point>,
    pub cure: Option<Cure>,
}

/// Every problem, the worst first. None of them keeps a map from being opened.
pub fn problems(level: &Level) -> Vec<Problem> {
    let mut found = ProblemFinder {
        level,
        problems: Vec::new(),
    };
    if let Err(reason) = level.play_area.check_playable() {
        found.general(
            Severity::Warning,
            format!("no game can be played: {reason}"),
        );
        found.offer(level.has_floor().then_some(Cure::MakePlayable));
    }
    if let Some(message) = level.shut_in_warning() {
        found.problems.push(Problem {
            severity: Severity::Warning,
            message,
            item: None,
            at: Some(level.play_area.hub),
            cure: Some(Cure::MakePlayable),
        });
    }
    found.shapes();
    found.layout();
    found.references();
    found.tasks_never_dealt();
    if level.play_area.part.is_some() {
        found.out_of_reach();
        found.gaps();
    }
    let faulty_doors = found.doors();
    found.unsealed_rooms(&faulty_doors);
    found.equipment();
    found.problems.sort_by_key(|problem| problem.severity);
    found.problems
}

struct ProblemFinder<'a> {
    level: &'a Level,
    problems: Vec<Problem>,
}

impl ProblemFinder<'_> {
    /// A problem of the map as a whole.
    fn general(&mut self, severity: Severity, message: String) {
        self.problems.push(Problem {
            severity,
            message,
            item: None,
            at: None,
            cure: None,
        });
    }

    fn warn(&mut self, item: Item, what: &str) {
        let message = format!("{} {what}", self.level.map.title(item));
        let at = Some(Bounds::of(self.level.map.points(item)).center());
        self.problems.push(Problem {
            severity: Severity::Warning,
            message,
            item: Some(item),
            at,
            cure: None,
        });
    }

    /// Gives the last problem its cure.
    fn offer(&mut self, cure: impl Into<Option<Cure>>) {
        if let Some(problem) = self.problems.last_mut() {
            problem.cure = cure.into();
        }
    }

    /// Warns of floors that nearly touch, and notes dead ends.
    fn layout(&mut self) {
        let level = self.level;
        let map = &level.map;
        let item = |area: AreaId| match area.index().checked_sub(map.rooms.len()) {
            Some(corridor) => Item::Corridor(corridor),
            None => Item::Room(area.index()),
        };
        for (index, NearTouch { own, other, at }) in level.near_touches().into_iter().enumerate() {
            let cure = match item(own) {
                _ if index >= MAX_CURES => None,
                Item::Corridor(corridor) if map.would_join(corridor, NEAR) => {
                    Some(Cure::JoinCorridor {
                        corridor,
                        reach: NEAR,
                    })
                }
                _ => map.doorway_at(at, at).ok().map(Cure::Cut),
            };
            let message = format!(
                "{} nearly touches {}, but nobody can pass",
                map.title(item(own)),
                map.title(item(other))
            );
            self.problems.push(Problem {
                severity: Severity::Warning,
                message,
                item: Some(item(own)),
                at: Some(at),
                cure,
            });
        }
        for area in level.dead_ends() {
            let message = format!("{} is a dead end with nothing in it", map.title(item(area)));
            self.problems.push(Problem {
                severity: Severity::Note,
                message,
                item: Some(item(area)),
                at: level.play_area.middle(area),
                cure: None,
            });
        }
    }

    fn shapes(&mut self) {
        let map = &self.level.map;
        let mut ids = BTreeSet::new();
        for item in map.items() {
            if !ids.insert((item.kind(), map.id(item))) {
                self.warn(item, "has the same id as an earlier one");
                self.offer(Cure::FreshId(item));
            }
            if map.is_closed(item) && count_crossings(&map.edges(item), 1) > 0 {
                self.warn(item, "has an outline that crosses itself");
            }
        }
        for (index, _) in self
            .level
            .walls
            .iter()
            .enumerate()
            .filter(|(_, shape)| shape.is_empty())
        {
            self.warn(Item::Wall(index), "covers no area, so it blocks nothing");
            self.offer(Cure::Remove(Item::Wall(index)));
        }
    }

    fn references(&mut self) {
        let map = &self.level.map;
        let vents: BTreeSet<&str> = map.vents.iter().map(|vent| &*vent.id).collect();
        let links = map.vents.iter().flat_map(|vent| {
            vent.links
                .iter()
                .map(|link| (vent.id.as_str(), link.as_str()))
        });
        let links: BTreeSet<(&str, &str)> = links.collect();
        for (index, vent) in map.vents.iter().enumerate() {
            for link in &vent.links {
                if !vents.contains(link.as_str()) {
                    self.warn(
                        Item::Vent(index),
                        &format!("links to {link}, which does not exist"),
                    );
                    self.offer(Cure::DropDanglingReferences);
                } else if !links.contains(&(link, &vent.id)) {
                    self.warn(
                        Item::Vent(index),
                        &format!("links to {link}, which does not link back"),
                    );
                    self.offer(
                        map.vents
                            .iter()
                            .position(|other| other.id == *link)
                            .map(|other| Cure::LinkVents(index, other)),
                    );
                }
            }
            if vent.links.is_empty() {
                self.warn(Item::Vent(index), "links to no other vent");
                let searched = if self.problems.len() <= MAX_CURES {
                    map.vents.len()
                } else {
                    0
                };
                let others = (0..searched).filter(|&other| other != index);
                let nearest =
                    others.min_by_key(|&other| map.vents[other].at.distance(vent.at).to_bits());
                self.offer(nearest.map(|other| Cure::LinkVents(index, other)));
            }
        }
        for (index, door) in map.doors.iter().enumerate() {
            if let Some(room) = door
                .room
                .as_ref()
                .filter(|room| map.areas().all(|area| area.id != **room))
            {
                self.warn(
                    Item::Door(index),
                    &format!("belongs to {room}, which does not exist"),
                );
                self.offer(Cure::DropDanglingReferences);
            }
        }
        let consoles: BTreeSet<&str> = map.consoles.iter().map(|console| &*console.id).collect();
        for task in &map.tasks {
            let used = task.stages.iter().flat_map(|stage| &stage.consoles);
            for id in used.filter(|id| !consoles.contains(id.as_str())) {
                let message = format!("task {} uses console {id}, which does not exist", task.name);
                self.general(Severity::Warning, message);
                self.offer(Cure::DropDanglingReferences);
            }
        }
    }

    /// Warns of tasks with no stage, or a stage with no console. A stage whose consoles are missing
    /// or out of reach has the same effect, and is named through those.
    fn tasks_never_dealt(&mut self) {
        for (index, task) in self.level.map.tasks.iter().enumerate() {
            let reason = match task
                .stages
                .iter()
                .position(|stage| stage.consoles.is_empty())
            {
                Some(stage) => format!("its stage {} has no console", stage + 1),
                None if task.stages.is_empty() => "it has no stage".to_owned(),
                None => continue,
            };
            self.general(
                Severity::Warning,
                format!("task {} is never dealt: {reason}", task.name),
            );
            self.offer(
                task.stages
                    .iter()
                    .all(|stage| stage.consoles.is_empty())
                    .then_some(Cure::RemoveTask(index)),
            );
        }
    }

    fn out_of_reach(&mut self) {
        let level = self.level;
        let Level { map, play_area, .. } = level;
        let unreachable = "cannot be reached from where the players start";
        for (id, _) in AreaId::each(&map.rooms) {
            if play_area.middle(id).is_none() {
                self.warn(Item::Room(id.index()), unreachable);
            }
        }
        let consoles = ConsoleId::each(&map.consoles).map(|(id, console)| {
            (
                Item::Console(id.index()),
                console.at,
                play_area.console(id).is_some(),
            )
        });
        let vents = VentId::each(&map.vents).map(|(id, vent)| {
            (
                Item::Vent(id.index()),
                vent.at,
                play_area.vent(id).is_some(),
            )
        });
        for (item, at, is_reached) in consoles.chain(vents) {
            // The level's index settles nearly all, so few are held against every area.
            let is_outside =
                || level.area_at(at).is_none() && !map.areas().any(|area| area.touches(at));
            if !is_reached {
                self.warn(item, unreachable);
            } else if is_outside() {
                self.warn(item, "is outside every room and corridor");
            }
        }
    }

    fn gaps(&mut self) {
        let level = self.level;
        let mut found = |severity, at: Point, what: String, cure: Option<Cure>| {
            let message = format!(
                "{what} at ({:.2}, {:.2}) in {}",
                at.x,
                at.y,
                level.place_name(at)
            );
            self.problems.push(Problem {
                severity,
                message,
                item: None,
                at: Some(at),
                cure,
            });
        };
        // Without walls there is no hull but the floor's edge.
        if let Some(at) = level.hull_breach().filter(|_| !level.map.walls.is_empty()) {
            found(
                Severity::Warning,
                at,
                "players can leave the ship through a gap in its hull".to_owned(),
                level.opening_at(at).map(Cure::AddWall),
            );
        }
        for narrow_gap in level.narrow_gaps() {
            let at = narrow_gap.gap.middle();
            let width = narrow_gap.gap.length();
            let width = if width < 0.01 {
                "under 0.01".to_owned()
            } else {
                format!("{width:.2}")
            };
            if narrow_gap.cuts_off {
                found(
                    Severity::Warning,
                    at,
                    format!(
                        "a passage of {width} units is too narrow for a player, and cuts off floor"
                    ),
                    None,
                );
            } else {
                found(
                    Severity::Note,
                    at,
                    format!("a gap of {width} units is too narrow for a player"),
                    None,
                );
            }
        }
    }

    /// Warns of the doors that seal nothing, and gives them.
    fn doors(&mut self) -> DoorSet {
        let level = self.level;
        let mut faulty = DoorSet::NONE;
        for (id, door) in DoorId::each(&level.doors) {
            let gap = |end: Point| {
                if !level.walk.contains(end) {
                    return 0.0;
                }
                let others = DoorId::each(&level.doors).filter(|(other, _)| *other != id);
                others
                    .map(|(_, other)| other.distance(end))
                    .fold(level.walk.clearance(end), f64::min)
            };
            let widest = gap(door.a).max(gap(door.b));
            let mut along = (1..DOOR_STEPS)
                .map(|step| door.a.lerp(door.b, f64::from(step) / f64::from(DOOR_STEPS)));
            let fault =
                if !along.any(|p| level.walk.contains(p) && level.walk.clearance(p) > ON_WALL) {
                    "it is not across any floor".to_owned()
                } else if widest > DOOR_GAP_TOLERANCE {
                    format!("it ends {widest:.2} units short of a wall")
                } else {
                    continue;
                };
            self.warn(Item::Door(id.index()), &format!("seals nothing: {fault}"));
            let opening = level
                .span(door.middle(), door.direction())
                .or_else(|| level.opening_at(door.middle()));
            self.offer(
                opening.map_or(Cure::Remove(Item::Door(id.index())), |opening| {
                    Cure::FitDoor(id.index(), opening)
                }),
            );
            faulty.set(id, true);
        }
        faulty
    }

    /// Warns of rooms that can still be left when all their doors are closed.
    fn unsealed_rooms(&mut self, faulty_doors: &DoorSet) {
        let level = self.level;
        for lock in &level.play_area.locks {
            let has_faulty_door = lock.doors.iter().any(|door| faulty_doors.contains(door));
            if has_faulty_door || !level.floors[lock.room.index()].is_room {
                continue;
            }
            if let Some(at) = level.doorless_opening(lock.room, &lock.doors) {
                let item = Item::Room(lock.room.index());
                let message = format!(
                    "{} cannot be sealed: it has doors, but none across the opening at ({:.2}, {:.2})",
                    level.map.title(item),
                    at.x,
                    at.y
                );
                self.problems.push(Problem {
                    severity: Severity::Warning,
                    message,
                    item: Some(item),
                    at: Some(at),
                    cure: level.opening_at(at).map(|across| Cure::AddDoor {
                        room: lock.room.index(),
                        across,
                    }),
                });
            }
        }
    }

    fn equipment(&mut self) {
        let play_area = &self.level.play_area;
        let completion = self.level.has_floor().then_some(Cure::MakePlayable);
        let used: BTreeSet<&String> = self
            .level
            .map
            .tasks
            .iter()
            .flat_map(|task| &task.stages)
            .flat_map(|stage| &stage.consoles)
            .collect();
        if play_area.button.is_none() {
            self.general(
                Severity::Note,
                "no button: nobody can call an emergency meeting".to_owned(),
            );
            self.offer(completion.clone());
        }
        for (index, console) in self
            .level
            .map
            .consoles
            .iter()
            .enumerate()
            .filter(|(_, console)| console.kind == ConsoleKind::Task)
        {
            if !used.contains(&console.id) {
                let message = format!(
                    "{} is part of no task",
                    self.level.map.title(Item::Console(index))
                );
                self.problems.push(Problem {
                    severity: Severity::Note,
                    message,
                    item: None,
                    at: Some(console.at),
                    cure: Some(Cure::GiveTask(index)),
                });
            }
        }
        for (kind, lost) in [
            (ConsoleKind::Reactor, "the reactor cannot be sabotaged"),
            (ConsoleKind::Oxygen, "the oxygen cannot be sabotaged"),
            (ConsoleKind::Lights, "the lights cannot be sabotaged"),
            (ConsoleKind::Comms, "communications cannot be sabotaged"),
            (ConsoleKind::Security, "nobody can watch cameras"),
            (ConsoleKind::Admin, "nobody can count heads"),
        ] {
            match play_area.equipment(kind).count() {
                0 => self.general(Severity::Note, format!("no {}: {lost}", kind.name())),
                count if count < kind.needed() => {
                    self.general(Severity::Note, format!("only one {}: {lost}", kind.name()))
                }
                _ => continue,
            }
            self.offer(completion.clone());
        }
    }
}
