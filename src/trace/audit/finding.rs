//! What the audit finds, and how it is put into words.

use serde::Serialize;
use strum::VariantArray;

use crate::game::History;
use crate::geom::{Blocker, DoorSet, Mesh, Point, Segment, Sight};
use crate::map::{Item, Level};
use crate::sim::PlayerId;
use crate::trace::builder::FrameTime;

/// A kind of fault. The names are public, as `audit --json` prints them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    SightThroughWall,
    SightPastRadius,
    SightMissed,
    GhostSeen,
    InsideWall,
    WalkThroughWall,
    KillThroughWall,
    KillOutOfRange,
}

impl FindingKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::SightThroughWall => "Sight through a wall",
            Self::SightPastRadius => "Sight past the radius",
            Self::SightMissed => "Sight missed",
            Self::GhostSeen => "Ghost seen",
            Self::InsideWall => "Inside a wall",
            Self::WalkThroughWall => "Walk through a wall",
            Self::KillThroughWall => "Kill through a wall",
            Self::KillOutOfRange => "Kill out of range",
        }
    }

    /// Whether it is about what a player sees, so that its exact vision explains it.
    pub fn is_about_sight(self) -> bool {
        matches!(
            self,
            Self::SightThroughWall | Self::SightPastRadius | Self::SightMissed | Self::GhostSeen
        )
    }
}

/// The wall or door that is in the way.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    /// As `probe` names it, such as "edge of room storage".
    pub item: String,
    /// As a sentence names it, such as "the east wall of Storage".
    pub words: String,
    pub edge: Segment,
    /// Where the line meets it.
    pub at: Point,
}

impl Obstacle {
    /// The first thing on `floor` that stops a line, if any does.
    pub(super) fn on(line: Segment, level: &Level, floor: &Mesh, closed: &DoorSet) -> Option<Self> {
        match floor.sight(floor.nearest(line.a)?, line.b, closed).ok()? {
            Sight::Blocked(hit) => Some(Self::new(level, floor, hit.by, hit.at, line.b - line.a)),
            Sight::Clear => None,
        }
    }

    /// The wall that a place off the floor is behind.
    pub(super) fn around(place: Point, level: &Level) -> Option<Self> {
        let (edge, by) = level
            .walk
            .walls()
            .min_by_key(|(edge, _)| edge.distance(place).to_bits())?;
        let at = edge.nearest(place);
        Some(Self::new(level, &level.walk, by, at, place - at))
    }

    /// `way` is the direction in which the obstacle is entered.
    pub(super) fn new(level: &Level, floor: &Mesh, by: Blocker, at: Point, way: Point) -> Self {
        let own_edges = floor
            .walls()
            .filter(|&(_, other)| other == by)
            .map(|(edge, _)| edge);
        let edge = match by {
            Blocker::Door(door) => level.doors[door.index()],
            Blocker::Wall(_) => own_edges
                .min_by_key(|edge| edge.distance(at).to_bits())
                .unwrap_or(Segment::new(at, at)),
        };
        let item = level.item_of(by);
        let words = match item {
            Item::Room(_) | Item::Corridor(_) => {
                let normal = (edge.b - edge.a).perp();
                let outward = if normal.dot(way) < 0.0 {
                    -normal
                } else {
                    normal
                };
                format!(
                    "the {} wall of {}",
                    compass(outward),
                    level.place_name(at - outward.unit() * 1e-3)
                )
            }
            Item::Door(_) => format!("the closed {}", level.map.describe(item)),
            Item::Wall(index) if !level.map.walls[index].blocks.sight() => {
                format!(
                    "the obstacle {} in {}",
                    level.map.id(item),
                    level.place_name(at)
                )
            }
            _ => format!(
                "the {} in {}",
                level.map.describe(item),
                level.place_name(at)
            ),
        };
        Self {
            item: level.describe(by),
            words,
            edge,
            at,
        }
    }
}

/// The nearest of the four directions, with north at the top of the canvas.
fn compass(way: Point) -> &'static str {
    match (way.x.abs() >= way.y.abs(), way.x > 0.0, way.y > 0.0) {
        (true, true, _) => "east",
        (true, false, _) => "west",
        (false, _, true) => "south",
        (false, _, false) => "north",
    }
}

/// One unbroken stretch of one fault. Its geometry is that of its first frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: FindingKind,
    pub player: PlayerId,
    pub target: Option<PlayerId>,
    pub from: FrameTime,
    pub to: FrameTime,
    /// From the player to its target, or along its step.
    pub line: Segment,
    pub obstacle: Option<Obstacle>,
    /// The radius or range that it is measured against.
    pub limit: Option<f64>,
}

impl Finding {
    /// The finding as one sentence.
    pub fn describe(&self, history: &History) -> String {
        let player = history.roster.name(self.player);
        let target = self.target.map_or("", |target| history.roster.name(target));
        let obstacle = self
            .obstacle
            .as_ref()
            .map_or("a wall", |obstacle| &obstacle.words);
        let (distance, limit) = (self.line.length(), self.limit.unwrap_or_default());
        let what = match self.kind {
            FindingKind::SightThroughWall => format!("saw {target} through {obstacle}"),
            FindingKind::SightPastRadius => {
                format!("saw {target} {distance:.1} units away, past a radius of {limit:.1}")
            }
            FindingKind::SightMissed => {
                format!("did not see {target}, in plain view {distance:.1} units away")
            }
            FindingKind::GhostSeen => format!("was alive and saw the ghost of {target}"),
            FindingKind::InsideWall => format!("was inside {obstacle}"),
            FindingKind::WalkThroughWall => format!("walked through {obstacle}"),
            FindingKind::KillThroughWall => format!("killed {target} through {obstacle}"),
            FindingKind::KillOutOfRange => {
                format!("killed {target} from {distance:.1} units away, past a range of {limit:.1}")
            }
        };
        let (from, to) = (self.from.tick.to_string(), self.to.tick.to_string());
        if from == to {
            format!("{player} {what}, at {from}")
        } else {
            format!("{player} {what}, from {from} to {to}")
        }
    }
}
