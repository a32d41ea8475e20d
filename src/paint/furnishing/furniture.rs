//! The details that make a solid look like a table, an engine or a bed.

use egui::Color32;

use super::RoomKind;
use super::sketch::{Drawing, polar};
use crate::geom::{Bounds, Point, pt, ring_contains, ring_edges};
use crate::map::{AreaFloor, Blocks, Wall, WallShape};
use crate::paint::color::{self, hex};

/// A solid with more corners, or a longer side in units, is part of the building.
const MAX_CORNERS: usize = 40;
const MAX_SIDE: f64 = 12.0;

/// The side of one crate, in units.
const CRATE_SIDE: f64 = 1.2;

/// A row of screens, tanks or plates ends this share of the way to each end of its frame.
const ROW_REACH: f64 = 0.88;

const DARK_METAL: Color32 = hex(0x1E2229);
const STEEL: Color32 = hex(0xA9B2BC);
const SCREEN: Color32 = hex(0x6FE3F0);

/// What a solid is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FurnitureKind {
    Table,
    MapTable,
    Engine,
    Reactor,
    Crates,
    Bed,
    Desk,
    Tanks,
    Machine,
}

impl FurnitureKind {
    /// Guesses the kind from the wall's id, or else from the room that it stands in.
    fn of(wall: &Wall, room: Option<RoomKind>) -> Option<Self> {
        let table = if room == Some(RoomKind::Admin) {
            Self::MapTable
        } else {
            Self::Table
        };
        let words = [
            ("table", table),
            ("engine", Self::Engine),
            ("reactor", Self::Reactor),
            ("crate", Self::Crates),
            ("box", Self::Crates),
            ("bed", Self::Bed),
            ("desk", Self::Desk),
            ("helm", Self::Desk),
            ("tank", Self::Tanks),
            ("barrel", Self::Tanks),
        ];
        let id = wall.id.to_lowercase();
        let is_named = |word: &str| {
            id.split(|c: char| !c.is_alphabetic())
                .any(|own| own.starts_with(word))
        };
        if let Some((_, kind)) = words.into_iter().find(|(word, _)| is_named(word)) {
            return Some(kind);
        }
        match room {
            _ if is_named("wall") && wall.blocks == Blocks::Both => None,
            Some(RoomKind::Cafeteria | RoomKind::Admin) => Some(table),
            Some(RoomKind::Engine) => Some(Self::Engine),
            Some(RoomKind::Reactor) => Some(Self::Reactor),
            Some(RoomKind::Storage) => Some(Self::Crates),
            Some(RoomKind::Medbay) => Some(Self::Bed),
            Some(RoomKind::Oxygen) => Some(Self::Tanks),
            Some(RoomKind::Navigation | RoomKind::Security | RoomKind::Communications) => {
                Some(Self::Desk)
            }
            Some(RoomKind::Weapons | RoomKind::Shields | RoomKind::Electrical) => {
                Some(Self::Machine)
            }
            None => (wall.blocks == Blocks::Walking).then_some(table),
        }
    }
}

/// What to draw over a wall of the colour `paint`. Nothing, unless it is a piece of furniture.
pub fn details(wall: &Wall, paint: Color32, room: Option<&AreaFloor>) -> Vec<Drawing> {
    let bounds = Bounds::of(wall.points.iter().copied());
    let is_furniture = wall.shape == WallShape::Polygon
        && wall.blocks.walking()
        && wall.points.len() <= MAX_CORNERS
        && bounds.size().x.max(bounds.size().y) <= MAX_SIDE;
    let kind = FurnitureKind::of(wall, room.and_then(|room| RoomKind::of(&room.name)));
    let Some(kind) = kind.filter(|_| is_furniture) else {
        return Vec::new();
    };
    if kind == FurnitureKind::Crates {
        return crates(&wall.points, bounds, paint);
    }
    let inward = room.map_or(pt(1.0, 0.0), |room| room.bounds.center() - bounds.center());
    let Some(mut drawing) = frame(&wall.points, inward) else {
        return Vec::new();
    };
    match kind {
        FurnitureKind::Table => table(&mut drawing, paint, wall.points.len() > 7),
        FurnitureKind::MapTable => map_table(&mut drawing),
        FurnitureKind::Engine => engine(&mut drawing, paint),
        FurnitureKind::Reactor => reactor(&mut drawing),
        FurnitureKind::Bed => bed(&mut drawing),
        FurnitureKind::Desk => desk(&mut drawing),
        FurnitureKind::Tanks => tanks(&mut drawing, paint),
        FurnitureKind::Machine | FurnitureKind::Crates => machine(&mut drawing),
    }
    vec![drawing]
}

/// The smallest box around an outline, shrunk until it lies about within it. Its `x` runs along its
/// longer side, toward `inward`. `None` for an outline that no box fits, such as a ring's.
fn frame(outline: &[Point], inward: Point) -> Option<Drawing> {
    let extent =
        |along: Point| Bounds::of(outline.iter().map(|&p| pt(along.dot(p), along.cross(p))));
    let area = |&along: &Point| extent(along).size().x * extent(along).size().y;
    let sides = ring_edges(outline)
        .filter(|side| side.a != side.b)
        .map(|side| side.direction());
    let along = sides.min_by(|a, b| area(a).total_cmp(&area(b)))?;
    let own = extent(along);
    let centre = along * own.center().x + along.perp() * own.center().y;
    let mut long = along * own.size().x / 2.0;
    let mut short = along.perp() * own.size().y / 2.0;
    if long.length() < short.length() {
        std::mem::swap(&mut long, &mut short);
    }
    if long.dot(inward) < 0.0 {
        long = -long;
    }
    let fits = |&share: &f64| {
        let mut rim = (0..8).map(|step| polar(0.9 * share, f64::from(step) / 8.0));
        rim.all(|[x, y]| ring_contains(outline, centre + long * x + short * y))
    };
    let share = [1.0, 0.85, 0.7, 0.55].into_iter().find(fits)?;
    Some(Drawing::new(centre, long * share, short * share))
}

/// Equal cells along a frame.
struct Row {
    middles: Vec<f64>,
    half_length: f64,
}

/// Divides a drawing into a row of cells, each about `cell` times as long as the frame is wide.
fn row(drawing: &Drawing, cell: f64) -> Row {
    let count = (drawing.aspect() / cell).round().clamp(1.0, 8.0);
    let half_length = ROW_REACH / count;
    let middles = (0..count as u8).map(|index| half_length * f64::from(2 * index + 1) - ROW_REACH);
    Row {
        middles: middles.collect(),
        half_length,
    }
}

fn table(drawing: &mut Drawing, paint: Color32, has_round_outline: bool) {
    let top = color::lighten(paint, 0.22);
    let plates: Vec<[f64; 2]> = if has_round_outline && drawing.aspect() < 1.2 {
        drawing.disc([0.0, 0.0], 0.96, color::darken(paint, 0.3));
        drawing.disc([0.0, 0.0], 0.8, top);
        (0..4)
            .map(|seat| polar(0.52, (f64::from(seat) + 0.5) / 4.0))
            .collect()
    } else {
        drawing.rect([-0.85, -0.75], [0.85, 0.75], top);
        row(drawing, 0.6)
            .middles
            .into_iter()
            .flat_map(|x| [[x, -0.38], [x, 0.38]])
            .collect()
    };
    for plate in plates {
        drawing.disc(plate, 0.18, hex(0xF4F6F8));
        drawing.disc(plate, 0.09, hex(0xD98E3C));
    }
}

fn map_table(drawing: &mut Drawing) {
    let glow = hex(0x5CF09A);
    drawing.rect([-0.86, -0.74], [0.86, 0.74], hex(0x0C2418));
    drawing.line(&[[-0.6, 0.0], [0.62, 0.0]], 0.12, glow);
    for [x, y] in [[-0.58, -0.1], [-0.1, -0.26], [-0.05, 0.3], [0.55, 0.0]] {
        drawing.rect([x - 0.14, y - 0.22], [x + 0.14, y + 0.22], glow);
    }
}

/// A flame and a nozzle at the wall, then a ribbed drum and a nose.
fn engine(drawing: &mut Drawing, paint: Color32) {
    drawing.polygon(
        &[[-0.98, -0.86], [-0.55, -0.5], [-0.55, 0.5], [-0.98, 0.86]],
        DARK_METAL,
    );
    drawing.polygon(
        &[[-0.98, -0.6], [-0.62, -0.26], [-0.62, 0.26], [-0.98, 0.6]],
        hex(0xFF8A2A),
    );
    drawing.polygon(&[[-0.98, -0.3], [-0.68, 0.0], [-0.98, 0.3]], hex(0xFFF0A8));
    drawing.rect([-0.55, -0.82], [0.52, 0.82], color::darken(STEEL, 0.25));
    drawing.rect([-0.55, -0.55], [0.52, 0.1], STEEL);
    drawing.polygon(
        &[[0.52, -0.7], [0.9, -0.3], [0.9, 0.3], [0.52, 0.7]],
        color::lighten(paint, 0.3),
    );
    for x in [-0.42, -0.2, 0.42] {
        drawing.rect([x - 0.045, -0.88], [x + 0.045, 0.88], DARK_METAL);
    }
    drawing.disc([0.11, 0.0], 0.27, DARK_METAL);
    drawing.disc([0.11, 0.0], 0.18, SCREEN);
}

fn reactor(drawing: &mut Drawing) {
    let middle = [0.0, 0.0];
    drawing.disc(middle, 0.92, DARK_METAL);
    drawing.disc(middle, 0.74, hex(0x1F8FD8));
    for turns in [0.0, 0.167, 0.333] {
        drawing.line(&[polar(0.85, turns), polar(-0.85, turns)], 0.14, DARK_METAL);
    }
    drawing.disc(middle, 0.48, SCREEN);
    drawing.disc(middle, 0.28, Color32::WHITE);
}

/// The pillow is at the wall.
fn bed(drawing: &mut Drawing) {
    drawing.rect([-0.94, -0.86], [0.94, 0.86], hex(0xB9C9D6));
    drawing.rect([-0.84, -0.62], [-0.42, 0.62], Color32::WHITE);
    drawing.rect([-0.25, -0.86], [0.94, 0.86], hex(0x2F6FC0));
    drawing.rect([-0.25, -0.86], [0.0, 0.86], hex(0x8FC0F5));
}

fn desk(drawing: &mut Drawing) {
    let Row {
        middles,
        half_length: half,
    } = row(drawing, 0.9);
    for x in middles {
        drawing.rect([x - 0.9 * half, -0.72], [x + 0.9 * half, 0.72], DARK_METAL);
        drawing.rect([x - 0.7 * half, -0.48], [x + 0.7 * half, 0.48], SCREEN);
    }
}

fn tanks(drawing: &mut Drawing, paint: Color32) {
    for x in row(drawing, 1.1).middles {
        drawing.disc([x, 0.0], 0.9, color::lighten(paint, 0.6));
        drawing.disc([x, 0.0], 0.4, DARK_METAL);
    }
}

/// A dark casing with a row of lamps.
fn machine(drawing: &mut Drawing) {
    drawing.rect([-0.8, -0.66], [0.8, 0.66], DARK_METAL);
    for x in row(drawing, 1.1).middles {
        drawing.disc([x * 0.85, 0.0], 0.42, hex(0xFFD95C));
    }
}

/// Draws as many braced boxes as fill the outline.
fn crates(outline: &[Point], bounds: Bounds, paint: Color32) -> Vec<Drawing> {
    let [columns, rows] =
        <[f64; 2]>::from(bounds.size() / CRATE_SIDE).map(|count| count.round().max(1.0));
    let half = pt(bounds.size().x / columns, bounds.size().y / rows) / 2.0;
    let mut drawings = Vec::new();
    for (column, row) in
        (0..columns as u8).flat_map(|column| (0..rows as u8).map(move |row| (column, row)))
    {
        let centre = bounds.min
            + pt(
                half.x * f64::from(2 * column + 1),
                half.y * f64::from(2 * row + 1),
            );
        let fits = |&share: &f64| {
            let cell = Bounds {
                min: centre - half * 0.85 * share,
                max: centre + half * 0.85 * share,
            };
            cell.corners()
                .iter()
                .all(|&corner| ring_contains(outline, corner))
        };
        let Some(share) = [1.0, 0.7].into_iter().find(fits) else {
            continue;
        };
        let wood = if (column + row) % 2 == 0 {
            hex(0xB98D55)
        } else {
            color::lighten(paint, 0.3)
        };
        let brace = color::darken(wood, 0.5);
        let mut drawing = Drawing::new(centre, pt(half.x * share, 0.0), pt(0.0, half.y * share));
        drawing.rect([-0.9, -0.9], [0.9, 0.9], brace);
        drawing.rect([-0.72, -0.72], [0.72, 0.72], wood);
        drawing.line(&[[-0.75, -0.75], [0.75, 0.75]], 0.2, brace);
        drawing.line(&[[-0.75, 0.75], [0.75, -0.75]], 0.2, brace);
        drawings.push(drawing);
    }
    drawings
}
