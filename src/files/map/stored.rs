//! A map as it is stored, and its conversions to and from the live [`map::Map`].
//!
//! Every name here is part of the format, the structs' too: RON may spell them out.

use serde::{Deserialize, Serialize};

use super::checked;
use crate::files::kind::FileKind;
use crate::files::stored::{convert_all, stored_enum};
use crate::geom::Point;
use crate::map::{self, Rgb};
use crate::params::Value;

/// The whole of a map file.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
pub struct MapFile {
    kind: FileKind,
    pub(super) version: Value,
    #[serde(default)]
    name: String,
    /// This and the picture are new in version 2. They belong to the file, and not to the live map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) preset: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) picture: Option<NamedPicture>,
    #[serde(default)]
    rooms: Vec<Area>,
    #[serde(default)]
    corridors: Vec<Area>,
    #[serde(default)]
    walls: Vec<Wall>,
    #[serde(default)]
    doors: Vec<Door>,
    #[serde(default)]
    consoles: Vec<Console>,
    #[serde(default)]
    tasks: Vec<Task>,
    #[serde(default)]
    vents: Vec<Vent>,
    #[serde(default)]
    cameras: Vec<Camera>,
    #[serde(default)]
    decontamination: Vec<Zone>,
    #[serde(default)]
    button: Option<Point>,
}

/// A reference picture as a map's file names it. What it leaves out is fitted to the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Picture", deny_unknown_fields)]
pub struct NamedPicture {
    pub file: String,
    #[serde(default)]
    pub corner: Option<Point>,
    #[serde(default)]
    pub pixels_per_unit: Option<f64>,
    #[serde(default)]
    pub opacity: Option<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Area {
    id: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    color: Option<Color>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    backdrop: bool,
    #[serde(deserialize_with = "checked::outline")]
    outline: Vec<Point>,
    #[serde(
        default,
        deserialize_with = "checked::outlines",
        skip_serializing_if = "Vec::is_empty"
    )]
    holes: Vec<Vec<Point>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wall {
    id: String,
    #[serde(default)]
    shape: WallShape,
    #[serde(default)]
    blocks: Blocks,
    #[serde(
        default = "usual_thickness",
        deserialize_with = "checked::thickness",
        skip_serializing_if = "is_usual_thickness"
    )]
    thickness: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    color: Option<Color>,
    #[serde(deserialize_with = "checked::wall_points")]
    points: Vec<Point>,
}

stored_enum! {
    #[derive(Default)]
    WallShape for map::WallShape {
        #[default]
        Line = Line,
        Polygon = Polygon,
    }
}

stored_enum! {
    #[derive(Default)]
    Blocks for map::Blocks {
        #[default]
        Both = Both,
        Walking = Walking,
        Sight = Sight,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Door {
    id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    room: Option<String>,
    from: Point,
    to: Point,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Console {
    id: String,
    #[serde(default)]
    kind: ConsoleKind,
    at: Point,
}

stored_enum! {
    #[derive(Default)]
    ConsoleKind for map::ConsoleKind {
        #[default]
        Task = Task,
        Reactor = Reactor,
        Oxygen = Oxygen,
        Lights = Lights,
        Comms = Comms,
        Security = Security,
        Admin = Admin,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Task {
    name: String,
    #[serde(default)]
    kind: TaskKind,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    visual: bool,
    stages: Vec<Stage>,
}

stored_enum! {
    #[derive(Default)]
    TaskKind for map::TaskKind {
        Common = Common,
        Long = Long,
        #[default]
        Short = Short,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stage {
    #[serde(deserialize_with = "checked::stage_seconds")]
    seconds: f64,
    consoles: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Vent {
    id: String,
    at: Point,
    #[serde(default)]
    links: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Camera {
    id: String,
    at: Point,
    #[serde(deserialize_with = "checked::direction")]
    direction: f64,
    #[serde(
        default = "usual_camera_angle",
        deserialize_with = "checked::camera_angle"
    )]
    angle: f64,
    #[serde(
        default = "usual_camera_range",
        deserialize_with = "checked::camera_range"
    )]
    range: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Zone {
    id: String,
    #[serde(deserialize_with = "checked::outline")]
    outline: Vec<Point>,
}

/// A colour, written `"#RRGGBB"`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Color(Rgb);

// What a file means by leaving a value out. These stay as they are when the editor's defaults move.

fn usual_thickness() -> f64 {
    0.5
}

fn is_usual_thickness(thickness: &f64) -> bool {
    *thickness == usual_thickness()
}

fn usual_camera_angle() -> f64 {
    30.0
}

fn usual_camera_range() -> f64 {
    12.0
}

impl From<map::Map> for MapFile {
    fn from(live: map::Map) -> Self {
        Self {
            kind: FileKind::Map,
            version: Value::Whole(1),
            preset: None,
            picture: None,
            name: live.name,
            rooms: convert_all(live.rooms),
            corridors: convert_all(live.corridors),
            walls: convert_all(live.walls),
            doors: convert_all(live.doors),
            consoles: convert_all(live.consoles),
            tasks: convert_all(live.tasks),
            vents: convert_all(live.vents),
            cameras: convert_all(live.cameras),
            decontamination: convert_all(live.decontamination),
            button: live.button,
        }
    }
}

impl From<MapFile> for map::Map {
    fn from(stored: MapFile) -> Self {
        Self {
            name: stored.name,
            rooms: convert_all(stored.rooms),
            corridors: convert_all(stored.corridors),
            walls: convert_all(stored.walls),
            doors: convert_all(stored.doors),
            consoles: convert_all(stored.consoles),
            tasks: convert_all(stored.tasks),
            vents: convert_all(stored.vents),
            cameras: convert_all(stored.cameras),
            decontamination: convert_all(stored.decontamination),
            button: stored.button,
        }
    }
}

impl From<map::Area> for Area {
    fn from(live: map::Area) -> Self {
        Self {
            id: live.id,
            name: live.name,
            color: live.color.map(Color),
            backdrop: live.backdrop,
            outline: live.outline,
            holes: live.holes,
        }
    }
}

impl From<Area> for map::Area {
    fn from(stored: Area) -> Self {
        Self {
            id: stored.id,
            name: stored.name,
            color: stored.color.map(|Color(rgb)| rgb),
            backdrop: stored.backdrop,
            outline: stored.outline,
            holes: stored.holes,
        }
    }
}

impl From<map::Wall> for Wall {
    fn from(live: map::Wall) -> Self {
        Self {
            id: live.id,
            shape: live.shape.into(),
            blocks: live.blocks.into(),
            thickness: live.thickness,
            color: live.color.map(Color),
            points: live.points,
        }
    }
}

impl From<Wall> for map::Wall {
    fn from(stored: Wall) -> Self {
        Self {
            id: stored.id,
            shape: stored.shape.into(),
            blocks: stored.blocks.into(),
            thickness: stored.thickness,
            color: stored.color.map(|Color(rgb)| rgb),
            points: stored.points,
        }
    }
}

impl From<map::Door> for Door {
    fn from(live: map::Door) -> Self {
        Self {
            id: live.id,
            room: live.room,
            from: live.from,
            to: live.to,
        }
    }
}

impl From<Door> for map::Door {
    fn from(stored: Door) -> Self {
        Self {
            id: stored.id,
            room: stored.room,
            from: stored.from,
            to: stored.to,
        }
    }
}

impl From<map::Console> for Console {
    fn from(live: map::Console) -> Self {
        Self {
            id: live.id,
            kind: live.kind.into(),
            at: live.at,
        }
    }
}

impl From<Console> for map::Console {
    fn from(stored: Console) -> Self {
        Self {
            id: stored.id,
            kind: stored.kind.into(),
            at: stored.at,
        }
    }
}

impl From<map::Task> for Task {
    fn from(live: map::Task) -> Self {
        Self {
            name: live.name,
            kind: live.kind.into(),
            visual: live.visual,
            stages: convert_all(live.stages),
        }
    }
}

impl From<Task> for map::Task {
    fn from(stored: Task) -> Self {
        Self {
            name: stored.name,
            kind: stored.kind.into(),
            visual: stored.visual,
            stages: convert_all(stored.stages),
        }
    }
}

impl From<map::TaskStage> for Stage {
    fn from(live: map::TaskStage) -> Self {
        Self {
            seconds: live.seconds,
            consoles: live.consoles,
        }
    }
}

impl From<Stage> for map::TaskStage {
    fn from(stored: Stage) -> Self {
        Self {
            seconds: stored.seconds,
            consoles: stored.consoles,
        }
    }
}

impl From<map::Vent> for Vent {
    fn from(live: map::Vent) -> Self {
        Self {
            id: live.id,
            at: live.at,
            links: live.links,
        }
    }
}

impl From<Vent> for map::Vent {
    fn from(stored: Vent) -> Self {
        Self {
            id: stored.id,
            at: stored.at,
            links: stored.links,
        }
    }
}

impl From<map::SecurityCamera> for Camera {
    fn from(live: map::SecurityCamera) -> Self {
        Self {
            id: live.id,
            at: live.at,
            direction: live.direction,
            angle: live.angle,
            range: live.range,
        }
    }
}

impl From<Camera> for map::SecurityCamera {
    fn from(stored: Camera) -> Self {
        Self {
            id: stored.id,
            at: stored.at,
            direction: stored.direction,
            angle: stored.angle,
            range: stored.range,
        }
    }
}

impl From<map::Zone> for Zone {
    fn from(live: map::Zone) -> Self {
        Self {
            id: live.id,
            outline: live.outline,
        }
    }
}

impl From<Zone> for map::Zone {
    fn from(stored: Zone) -> Self {
        Self {
            id: stored.id,
            outline: stored.outline,
        }
    }
}

impl TryFrom<String> for Color {
    type Error = map::NotAColor;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Rgb::try_from(text).map(Self)
    }
}

impl From<Color> for String {
    fn from(Color(rgb): Color) -> Self {
        rgb.into()
    }
}
