//! The obvious cures for a map's problems.

use super::cutting::Doorway;
use super::{Blocks, Door, Item, Map, Wall, WallShape};
use crate::geom::Segment;

/// A change that mends one problem. Its indices are those of the map that had the problem.
#[derive(Clone, Debug, PartialEq)]
pub enum Cure {
    /// This one is no change that [`Cure::apply`] can make: see `make_playable`.
    MakePlayable,
    Remove(Item),
    RemoveTask(usize),
    FreshId(Item),
    LinkVents(usize, usize),
    /// Drops every reference to a vent, a room or a console that does not exist.
    DropDanglingReferences,
    FitDoor(usize, Segment),
    AddDoor {
        room: usize,
        across: Segment,
    },
    AddWall(Segment),
    GiveTask(usize),
    JoinCorridor {
        corridor: usize,
        reach: f64,
    },
    Cut(Doorway),
}

impl Cure {
    /// What its button says.
    pub fn title(&self) -> &'static str {
        match self {
            Self::MakePlayable => "Add what is missing",
            Self::Remove(_) | Self::RemoveTask(_) => "Delete it",
            Self::FreshId(_) => "Give it a new id",
            Self::LinkVents(..) => "Link it",
            Self::DropDanglingReferences => "Drop the reference",
            Self::FitDoor(..) => "Fit it to the opening",
            Self::AddDoor { .. } => "Add a door",
            Self::AddWall(_) => "Wall it up",
            Self::GiveTask(_) => "Give it a task",
            Self::JoinCorridor { .. } | Self::Cut(_) => "Join them",
        }
    }

    pub fn apply(&self, map: &mut Map) {
        match *self {
            Self::MakePlayable => {}
            Self::Remove(item) => map.remove(item),
            Self::RemoveTask(index) => _ = map.tasks.remove(index),
            Self::FreshId(item) => map.rename(item, &map.fresh_id(map.id(item))),
            Self::LinkVents(a, b) => map.link_vents(a, b, true),
            Self::DropDanglingReferences => map.drop_dangling_references(),
            Self::FitDoor(index, Segment { a, b }) => {
                map.doors[index].from = a.on_grid();
                map.doors[index].to = b.on_grid();
            }
            Self::AddDoor { room, across } => map.doors.push(Door {
                id: map.fresh_id("door"),
                room: Some(map.rooms[room].id.clone()),
                from: across.a.on_grid(),
                to: across.b.on_grid(),
            }),
            Self::AddWall(Segment { a, b }) => {
                map.walls.push(Wall::new(
                    map.fresh_id("wall"),
                    WallShape::Line,
                    Blocks::Both,
                    vec![a.on_grid(), b.on_grid()],
                ));
            }
            Self::GiveTask(index) => {
                map.give_task(&map.fresh_task_name(), map.consoles[index].id.clone())
            }
            Self::JoinCorridor { corridor, reach } => map.join_corridor(corridor, reach),
            Self::Cut(doorway) => map.cut(doorway),
        }
    }
}

impl Map {
    /// "Task N", for the lowest `N` that no task has.
    pub fn fresh_task_name(&self) -> String {
        let mut names = (1..).map(|number| format!("Task {number}"));
        names
            .find(|name| self.tasks.iter().all(|task| task.name != *name))
            .unwrap_or_default()
    }

    fn drop_dangling_references(&mut self) {
        let before = self.clone();
        for vent in &mut self.vents {
            vent.links
                .retain(|link| before.vents.iter().any(|other| other.id == *link));
        }
        for door in &mut self.doors {
            door.room
                .take_if(|room| before.areas().all(|area| area.id != *room));
        }
        for stage in self.tasks.iter_mut().flat_map(|task| &mut task.stages) {
            stage
                .consoles
                .retain(|id| before.consoles.iter().any(|console| console.id == *id));
        }
    }
}
