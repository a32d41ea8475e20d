use serde::{Deserialize, Deserializer, Serialize, de};

use super::Rgb;
use crate::geom::Point;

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub id: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<Rgb>,
    /// It is only the ground under the walls, so players who can reach its edge have got out of the ship.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub backdrop: bool,
    #[serde(deserialize_with = "ring")]
    pub outline: Vec<Point>,
    #[serde(default, deserialize_with = "rings", skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<Vec<Point>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WallShape {
    /// The points are the centre line of a wall with a thickness.
    #[default]
    Line,
    /// The points are the outline of a solid.
    Polygon,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wall {
    pub id: String,
    #[serde(default)]
    pub shape: WallShape,
    #[serde(default)]
    pub blocks: Blocks,
    /// Only a line has one.
    #[serde(
        default = "Wall::usual_thickness",
        deserialize_with = "thickness",
        skip_serializing_if = "is_usual"
    )]
    pub thickness: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<Rgb>,
    #[serde(deserialize_with = "line")]
    pub points: Vec<Point>,
}

impl Wall {
    pub fn new(id: String, shape: WallShape, blocks: Blocks, points: Vec<Point>) -> Self {
        Self { id, shape, blocks, thickness: Self::usual_thickness(), color: None, points }
    }

    pub fn usual_thickness() -> f64 {
        0.5
    }
}

fn is_usual(thickness: &f64) -> bool {
    *thickness == Wall::usual_thickness()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Door {
    pub id: String,
    /// The room that it locks with. The nearest one if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    pub from: Point,
    pub to: Point,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    pub const ALL: [Self; 7] =
        [Self::Task, Self::Reactor, Self::Oxygen, Self::Lights, Self::Comms, Self::Security, Self::Admin];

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Console {
    pub id: String,
    #[serde(default)]
    pub kind: ConsoleKind,
    pub at: Point,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TaskKind {
    Common,
    Long,
    #[default]
    Short,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    pub name: String,
    #[serde(default)]
    pub kind: TaskKind,
    /// Onlookers can tell that it is really being done.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub visual: bool,
    pub stages: Vec<TaskStage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TaskStage {
    #[serde(deserialize_with = "seconds")]
    pub seconds: f64,
    /// A player is dealt one of these.
    pub consoles: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vent {
    pub id: String,
    pub at: Point,
    /// The vents that can be reached from this one.
    #[serde(default)]
    pub links: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SecurityCamera {
    pub id: String,
    pub at: Point,
    /// Degrees: 0 is right, 90 is down.
    #[serde(deserialize_with = "direction")]
    pub direction: f64,
    /// The cone's full width in degrees.
    #[serde(default = "SecurityCamera::usual_angle", deserialize_with = "cone")]
    pub angle: f64,
    #[serde(default = "SecurityCamera::usual_range", deserialize_with = "range")]
    pub range: f64,
}

impl SecurityCamera {
    pub fn new(id: String, at: Point, direction: f64) -> Self {
        Self { id, at, direction, angle: Self::usual_angle(), range: Self::usual_range() }
    }

    pub fn usual_angle() -> f64 {
        30.0
    }

    pub fn usual_range() -> f64 {
        12.0
    }
}

/// A decontamination zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub id: String,
    #[serde(deserialize_with = "ring")]
    pub outline: Vec<Point>,
}

impl Map {
    /// Rooms, then corridors: the order of [`AreaId`](super::AreaId).
    pub fn areas(&self) -> impl Iterator<Item = &Area> {
        self.rooms.iter().chain(&self.corridors)
    }

    /// Adds a console to the one-stage task of that name, which is created if need be.
    pub fn add_task_console(&mut self, task_name: &str, console: Console) {
        match self.tasks.iter_mut().find(|task| task.name == task_name).and_then(|t| t.stages.first_mut()) {
            Some(stage) => stage.consoles.push(console.id.clone()),
            None => self.tasks.push(Task {
                name: task_name.to_owned(),
                kind: TaskKind::Short,
                visual: false,
                stages: vec![TaskStage { seconds: 8.0, consoles: vec![console.id.clone()] }],
            }),
        }
        self.consoles.push(console);
    }
}

// Values are checked while they are read, so that a refusal can name its line.

macro_rules! ranged {
    ($($name:ident: $what:literal, $min:literal, $max:literal;)*) => {$(
        fn $name<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
            let value = f64::deserialize(input)?;
            let refusal = || format!("{value} is out of range: {} is from {} to {}", $what, $min, $max);
            ($min..=$max).contains(&value).then_some(value).ok_or_else(|| de::Error::custom(refusal()))
        }
    )*};
}

ranged! {
    thickness: "a wall's thickness", 0.001, 100.0;
    seconds: "a stage's time in seconds", 0.0, 600.0;
    direction: "a direction in degrees", -360.0, 360.0;
    cone: "a camera's angle in degrees", 1.0, 360.0;
    range: "a camera's range", 0.1, 1000.0;
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<Point>")]
struct Ring(Vec<Point>);

impl TryFrom<Vec<Point>> for Ring {
    type Error = &'static str;

    fn try_from(mut points: Vec<Point>) -> Result<Self, Self::Error> {
        if points.len() > 3 && points.first() == points.last() {
            points.pop();
        }
        if points.len() < 3 { Err("an outline needs at least 3 points") } else { Ok(Self(points)) }
    }
}

fn ring<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Point>, D::Error> {
    Ring::deserialize(input).map(|ring| ring.0)
}

fn rings<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Vec<Point>>, D::Error> {
    Ok(Vec::<Ring>::deserialize(input)?.into_iter().map(|ring| ring.0).collect())
}

fn line<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Point>, D::Error> {
    let points = Vec::deserialize(input)?;
    if points.len() < 2 { Err(de::Error::custom("a wall needs at least 2 points")) } else { Ok(points) }
}
