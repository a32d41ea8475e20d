//! A level as the plain shapes that an engine builds it from. `docs/projects.md` lists the fields, whose names are public.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_4;

use egui::Color32;
use serde::{Serialize, Serializer};

use crate::geom::{Point, Region};
use crate::map::{Level, PLAYER_RADIUS, Rgb};
use crate::paint::{floor_color, wall_color, wall_opacity};

/// How many players a kit's game has.
pub const CREW: usize = 4;

/// The pixels to a unit in a kit.
pub const PIXELS_PER_UNIT: f64 = 32.0;

/// Places are rounded to this many parts of a unit, which an engine's 32-bit floats hold exactly.
const PRECISION: f64 = 1024.0;

/// How far paths keep from walls. It covers the rounding of their corners to whole pixels.
const CLEARANCE: f64 = PLAYER_RADIUS + 0.025;

/// All shapes of a level, in map units.
#[derive(Serialize)]
pub struct Shapes {
    /// From the bottom up.
    pub(super) floors: Vec<Patch>,
    pub(super) walls: Vec<Patch>,
    /// The outlines of where one can walk, and of where sight passes.
    pub(super) colliders: Vec<Vec<Point>>,
    pub(super) occluders: Vec<Vec<Point>>,
    pub(super) navigation: Navigation,
    pub(super) doors: Vec<Door>,
    pub(super) markers: Vec<Marker>,
}

/// An area of one colour, with no hole.
#[derive(Serialize)]
pub(super) struct Patch {
    pub name: String,
    #[serde(serialize_with = "as_text")]
    pub color: Rgb,
    pub opacity: f64,
    pub outline: Vec<Point>,
}

fn as_text<S: Serializer>(color: &Rgb, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(&String::from(*color))
}

/// The triangles in which a player's centre can be.
#[derive(Default, Serialize)]
pub(super) struct Navigation {
    pub vertices: Vec<Point>,
    pub triangles: Vec<[usize; 3]>,
}

#[derive(Serialize)]
pub(super) struct Door {
    pub id: String,
    pub from: Point,
    pub to: Point,
}

/// A named place.
#[derive(Serialize)]
pub(super) struct Marker {
    pub kind: &'static str,
    pub name: String,
    pub at: Point,
}

/// Rounds outlines, and leaves out those that then enclose nothing.
fn rounded(outlines: impl IntoIterator<Item = Vec<Point>>) -> Vec<Vec<Point>> {
    let round = |outline: Vec<Point>| {
        let mut corners: Vec<Point> = outline
            .into_iter()
            .map(|corner| corner.rounded(PRECISION))
            .collect();
        corners.dedup();
        let first = corners.first().copied();
        corners.pop_if(|last| Some(*last) == first);
        corners
    };
    outlines
        .into_iter()
        .map(round)
        .filter(|corners| corners.len() > 2)
        .collect()
}

fn patches(
    name: &str,
    region: &Region,
    color: Color32,
    opacity: f64,
) -> impl Iterator<Item = Patch> {
    let color = Rgb([color.r(), color.g(), color.b()]);
    let patch = move |outline| Patch {
        name: name.to_owned(),
        color,
        opacity,
        outline,
    };
    rounded(region.solid_outlines()).into_iter().map(patch)
}

impl Navigation {
    /// Its corners are on whole pixels, since Godot takes two that are nearer for one.
    fn of(level: &Level) -> Self {
        let mut navigation = Self::default();
        let mut known = BTreeMap::new();
        for triangle in level.walk_region.inset(CLEARANCE, FRAC_PI_4).triangles() {
            let [a, b, c] = triangle.map(|corner| {
                let corner = corner.rounded(PIXELS_PER_UNIT);
                let pixel = [corner.x, corner.y].map(|along| (along * PIXELS_PER_UNIT) as i64);
                *known.entry(pixel).or_insert_with(|| {
                    navigation.vertices.push(corner);
                    navigation.vertices.len() - 1
                })
            });
            if a != b && b != c && c != a {
                navigation.triangles.push([a, b, c]);
            }
        }
        navigation
    }
}

fn markers(level: &Level) -> Vec<Marker> {
    let map = &level.map;
    let play_area = &level.play_area;
    let marker = |kind, name: &str, at: Point| Marker {
        kind,
        name: name.to_owned(),
        at: at.rounded(PRECISION),
    };
    let middles: BTreeMap<usize, Point> = play_area
        .middles
        .iter()
        .map(|middle| (middle.area.index(), middle.at))
        .collect();
    let rooms = level
        .floors
        .iter()
        .enumerate()
        .filter(|(_, floor)| floor.is_room && !floor.region.is_empty());
    let rooms = rooms.map(|(index, room)| {
        marker(
            "room",
            &room.name,
            middles.get(&index).copied().unwrap_or(room.bounds.center()),
        )
    });
    let starts = (0..CREW).map(|seat| {
        marker(
            "start",
            &format!("Start {}", seat + 1),
            play_area.seat(&level.router, seat, CREW, 0),
        )
    });
    rooms
        .chain(
            map.consoles
                .iter()
                .map(|console| marker("console", &console.id, console.at)),
        )
        .chain(
            map.vents
                .iter()
                .map(|vent| marker("vent", &vent.id, vent.at)),
        )
        .chain(map.button.map(|at| marker("button", "Button", at)))
        .chain(starts)
        .collect()
}

impl Shapes {
    pub fn of(level: &Level) -> Self {
        let map = &level.map;
        // Rooms come first in a map, and lie over its corridors.
        let areas: Vec<_> = level.floors.iter().zip(map.areas()).enumerate().collect();
        let floors = areas.iter().rev().flat_map(|&(index, (floor, area))| {
            patches(
                &floor.name,
                &floor.region,
                floor_color(area, floor.is_room, index),
                1.0,
            )
        });
        let walls = || level.walls.iter().zip(&map.walls);
        let opaque = walls()
            .filter(|(_, wall)| wall.blocks.sight())
            .map(|(shape, _)| shape);
        let in_sight = Region::combine(level.floors.iter().map(|floor| &floor.region), opaque);
        let door = |door: &crate::map::Door| Door {
            id: door.id.clone(),
            from: door.from,
            to: door.to,
        };
        Self {
            floors: floors.collect(),
            walls: walls()
                .flat_map(|(shape, wall)| {
                    patches(&wall.id, shape, wall_color(wall), wall_opacity(wall))
                })
                .collect(),
            colliders: rounded(level.walk_region.outlines()),
            occluders: rounded(in_sight.outlines()),
            navigation: Navigation::of(level),
            doors: map.doors.iter().map(door).collect(),
            markers: markers(level),
        }
    }
}
