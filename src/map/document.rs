//! The map as people edit it.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::ops::RangeInclusive;

use super::Rgb;
use crate::geom::{Point, Segment, ring_contains, ring_edges};

/// How long a stage takes when it is added with no time of its own.
const USUAL_STAGE_SECONDS: f64 = 8.0;

/// A map as people edit it. Items refer to each other by their text ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub name: String,
    pub rooms: Vec<Area>,
    pub corridors: Vec<Area>,
    pub walls: Vec<Wall>,
    pub doors: Vec<Door>,
    pub consoles: Vec<Console>,
    pub tasks: Vec<Task>,
    pub vents: Vec<Vent>,
    pub cameras: Vec<SecurityCamera>,
    pub decontamination: Vec<Zone>,
    pub button: Option<Point>,
}

/// A room or a corridor. Areas that touch or overlap are one floor.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Area {
    pub id: String,
    pub name: String,
    pub color: Option<Rgb>,
    /// Whether it is only the ground under the walls. Players who can reach the edge of such an
    /// area have got out of the ship.
    pub backdrop: bool,
    pub outline: Vec<Point>,
    pub holes: Vec<Vec<Point>>,
}

impl Area {
    pub(super) fn contains(&self, p: Point) -> bool {
        ring_contains(&self.outline, p) && !self.holes.iter().any(|hole| ring_contains(hole, p))
    }

    /// The outline, and then the holes.
    pub(super) fn rings(&self) -> impl Iterator<Item = &Vec<Point>> {
        std::iter::once(&self.outline).chain(&self.holes)
    }
}

/// What a wall stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blocks {
    #[default]
    Both,
    /// Furniture and windows.
    Walking,
    /// Curtains and smoke.
    Sight,
}

impl Blocks {
    pub fn walking(self) -> bool {
        self != Self::Sight
    }

    pub fn sight(self) -> bool {
        self != Self::Walking
    }
}

/// How a wall's points are to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WallShape {
    /// The points are the centre line of a wall with a thickness.
    #[default]
    Line,
    /// The points are the outline of a solid.
    Polygon,
}

/// An obstacle to walking, sight or both: a wall, a window, furniture or a curtain.
#[derive(Clone, Debug, PartialEq)]
pub struct Wall {
    pub id: String,
    pub shape: WallShape,
    pub blocks: Blocks,
    /// The thickness of a line. A polygon ignores it.
    pub thickness: f64,
    pub color: Option<Rgb>,
    pub points: Vec<Point>,
}

impl Wall {
    pub const USUAL_THICKNESS: f64 = 0.5;

    pub fn new(id: String, shape: WallShape, blocks: Blocks, points: Vec<Point>) -> Self {
        Self {
            id,
            shape,
            blocks,
            thickness: Self::USUAL_THICKNESS,
            color: None,
            points,
        }
    }

    /// Whether it is a line that can be seen through but not passed.
    pub fn is_window(&self) -> bool {
        self.blocks == Blocks::Walking && self.shape == WallShape::Line
    }
}

/// A line that blocks walking and sight while it is closed.
#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    pub id: String,
    /// The room that it locks with. The nearest one if left out.
    pub room: Option<String>,
    pub from: Point,
    pub to: Point,
}

/// What a console is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ConsoleKind {
    #[default]
    Task,
    Reactor,
    Oxygen,
    Lights,
    Comms,
    Security,
    Admin,
}

impl ConsoleKind {
    pub const ALL: [Self; 7] = [
        Self::Task,
        Self::Reactor,
        Self::Oxygen,
        Self::Lights,
        Self::Comms,
        Self::Security,
        Self::Admin,
    ];

    /// How many of this kind a map needs before they are of use.
    pub fn needed(self) -> usize {
        match self {
            Self::Reactor | Self::Oxygen => 2,
            Self::Task | Self::Lights | Self::Comms | Self::Security | Self::Admin => 1,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Task => "task console",
            Self::Reactor => "reactor panel",
            Self::Oxygen => "oxygen keypad",
            Self::Lights => "light panel",
            Self::Comms => "radio",
            Self::Security => "security desk",
            Self::Admin => "admin table",
        }
    }
}

/// A place where a player does a task or a repair, or looks at a screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Console {
    pub id: String,
    pub kind: ConsoleKind,
    pub at: Point,
}

/// The pool that a task is dealt from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TaskKind {
    Common,
    Long,
    #[default]
    Short,
}

/// A job for the crew, done stage by stage at consoles.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub name: String,
    pub kind: TaskKind,
    /// Whether onlookers can tell that it is really being done.
    pub visual: bool,
    pub stages: Vec<TaskStage>,
}

/// One step of a task.
#[derive(Clone, Debug, PartialEq)]
pub struct TaskStage {
    pub seconds: f64,
    /// The ids of the consoles where it can be done. A player is dealt one of them.
    pub consoles: Vec<String>,
}

/// A hatch by which impostors hide and travel.
#[derive(Clone, Debug, PartialEq)]
pub struct Vent {
    pub id: String,
    pub at: Point,
    /// The vents that can be reached from this one.
    pub links: Vec<String>,
}

/// A camera that shows a cone of the map at the security desk.
#[derive(Clone, Debug, PartialEq)]
pub struct SecurityCamera {
    pub id: String,
    pub at: Point,
    /// The way that it faces, in degrees: 0 is right, 90 is down.
    pub direction: f64,
    /// The cone's full width in degrees.
    pub angle: f64,
    pub range: f64,
}

impl SecurityCamera {
    pub const USUAL_ANGLE: f64 = 30.0;
    pub const USUAL_RANGE: f64 = 12.0;
    /// The angles and the ranges that a camera may have.
    pub const ANGLES: RangeInclusive<f64> = 1.0..=360.0;
    pub const RANGES: RangeInclusive<f64> = 0.1..=1000.0;

    pub fn new(id: String, at: Point, direction: f64) -> Self {
        Self {
            id,
            at,
            direction,
            angle: Self::USUAL_ANGLE,
            range: Self::USUAL_RANGE,
        }
    }
}

/// A decontamination zone.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    pub id: String,
    pub outline: Vec<Point>,
}

impl Map {
    /// Rooms, then corridors: the order of [`AreaId`](super::AreaId).
    pub fn areas(&self) -> impl Iterator<Item = &Area> {
        self.rooms.iter().chain(&self.corridors)
    }

    /// The outer edges of the areas that are only the ground under the walls.
    pub(super) fn backdrop_edges(&self) -> impl Iterator<Item = Segment> + '_ {
        self.areas()
            .filter(|area| area.backdrop)
            .flat_map(|area| ring_edges(&area.outline))
    }

    /// Adds a console to the one-stage task of that name, which is created if need be.
    pub fn add_task_console(&mut self, task_name: &str, console: Console) {
        self.give_task(task_name, console.id.clone());
        self.consoles.push(console);
    }

    /// The same for a console that is on the map already.
    pub(super) fn give_task(&mut self, task_name: &str, console: String) {
        let task = self.tasks.iter_mut().find(|task| task.name == task_name);
        match task.and_then(|task| task.stages.first_mut()) {
            Some(stage) => stage.consoles.push(console),
            None => self.tasks.push(Task {
                name: task_name.to_owned(),
                kind: TaskKind::Short,
                visual: false,
                stages: vec![TaskStage {
                    seconds: USUAL_STAGE_SECONDS,
                    consoles: vec![console],
                }],
            }),
        }
    }
}
