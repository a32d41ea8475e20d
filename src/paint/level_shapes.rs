//! A level's shapes, worked out once in world units.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use egui::Color32;

use super::color::{self, hex};
use crate::geom::{Bounds, Point, Region, Segment, pt, ring_edges};
use crate::map::{Area, Blocks, Level, Wall, WallShape};

/// The radius of a wall's corners.
const CORNER_RADIUS: f64 = 0.2;

/// Radians between the points of a round corner.
const CORNER_STEP: f64 = 0.55;

/// How far the shade of each kind of solid reaches over the floor, in units.
const TALL_SHADOW: f64 = 0.5;
const LOW_SHADOW: f64 = 0.25;
const STRUCTURE_SHADOW: f64 = 0.55;

const MOST_GRID_LINES: f64 = 250.0;

const CORRIDOR: Color32 = hex(0x666D77);

/// A room with no colour of its own takes the one that its name suggests, or else the next of these.
const ROOM_COLORS: [(&str, u32); 13] = [
    ("cafeteria", 0xB0B0B0),
    ("weapons", 0x2B4C7E),
    ("shields", 0xD4C04A),
    ("navigation", 0x3A5F7D),
    ("o2", 0x6B9BD1),
    ("admin", 0xA89968),
    ("storage", 0xC17A3A),
    ("electrical", 0xE0C341),
    ("security", 0x7D7D7D),
    ("reactor", 0x5A9B8E),
    ("medbay", 0x4DBDBD),
    ("engine", 0xD17A3D),
    ("communications", 0x7BA3D0),
];

/// A region of one colour, ready to be filled and outlined.
pub struct Patch {
    pub triangles: Vec<[Point; 3]>,
    /// The inside is on the left.
    pub rings: Vec<Vec<Point>>,
    pub bounds: Bounds,
    pub color: Color32,
}

impl Patch {
    fn new(region: &Region, color: Color32) -> Self {
        Self {
            triangles: region.triangles(),
            rings: region.outlines().collect(),
            bounds: region.bounds(),
            color,
        }
    }
}

/// A wall that is drawn by itself, such as furniture or a window.
pub struct Fitting {
    pub patch: Patch,
    pub wall: Wall,
}

pub struct LevelShapes {
    pub level: Arc<Level>,
    pub hull_thickness: f64,
    /// All that the ship covers.
    pub hull: Patch,
    /// All rooms and corridors as one.
    pub deck: Patch,
    /// By area.
    pub floors: Vec<Patch>,
    pub grid: Vec<Segment>,
    /// The hull's rim and the plain walls as one shape, with round corners.
    pub structure: Patch,
    /// The deck less the structure.
    pub open: Patch,
    /// Around each solid: its corners, and how far their shade reaches over the floor.
    pub shadows: Vec<Vec<Segment>>,

    pub fittings: Vec<Fitting>,
}

impl LevelShapes {
    pub fn new(level: Arc<Level>, hull_thickness: f64) -> Self {
        let deck = Region::combine(level.floors.iter().map(|floor| &floor.region), []);
        let corner_radius = CORNER_RADIUS.min(hull_thickness * 0.45);
        let hull = deck.inset(corner_radius - hull_thickness, FRAC_PI_2).inset(-corner_radius, CORNER_STEP);
        let is_plain = |wall: &Wall| {
            wall.shape == WallShape::Line
                && wall.blocks == Blocks::Both
                && wall.color.is_none()
                && wall.thickness > 2.2 * corner_radius
        };
        let (plain, fittings): (Vec<_>, Vec<_>) =
            level.walls.iter().zip(&level.map.walls).partition(|(_, wall)| is_plain(wall));
        let rim = hull.minus(&deck);
        let structure = Region::combine(plain.iter().map(|(shape, _)| *shape).chain([&rim]), []);
        // Pieces that overlap cast one shadow.
        let joined = |is_meant: fn(&Wall) -> bool| -> Vec<Vec<Point>> {
            let shapes = fittings.iter().filter(|(_, wall)| is_meant(wall)).map(|(shape, _)| *shape);
            Region::combine(shapes, []).outlines().collect()
        };
        let tall = joined(|wall| wall.blocks == Blocks::Both);
        let low = joined(|wall| wall.blocks == Blocks::Walking && wall.shape == WallShape::Polygon);
        let fittings = fittings
            .into_iter()
            .map(|(shape, wall)| Fitting { patch: Patch::new(shape, wall_color(wall)), wall: wall.clone() });
        let floors = level.floors.iter().zip(level.map.areas()).enumerate();
        let floors = floors
            .map(|(index, (floor, area))| Patch::new(&floor.region, floor_color(area, floor.is_room, index)));
        let fittings: Vec<Fitting> = fittings.collect();
        let structure = structure.inset(corner_radius, FRAC_PI_2).inset(-corner_radius, CORNER_STEP);
        let open = Patch::new(&deck.minus(&structure), CORRIDOR);
        let structure = Patch::new(&structure, color::WALL);
        let rings = [(&tall, TALL_SHADOW), (&low, LOW_SHADOW), (&structure.rings, STRUCTURE_SHADOW)]
            .into_iter()
            .flat_map(|(rings, width)| rings.iter().map(move |ring| (ring, width)));
        let deck = Patch::new(&deck, CORRIDOR);
        Self {
            hull_thickness,
            hull: Patch::new(&hull, color::WALL),
            floors: floors.collect(),
            grid: grid(&deck),
            shadows: rings.map(|(ring, width)| shadow(&level, ring, width)).collect(),
            deck,
            open,
            structure,
            fittings,
            level,
        }
    }
}

/// For each corner of a ring, the line from it to the edge of its shade. Off the floor that has no length.
fn shadow(level: &Level, ring: &[Point], width: f64) -> Vec<Segment> {
    let outward = |edge: Segment| -(edge.b - edge.a).unit().perp();
    let corners =
        ring_edges(ring).zip(ring_edges(ring).chain(ring_edges(ring)).skip(1)).map(|(before, after)| {
            let corner = after.a;
            let before = outward(before);
            let after = outward(after);
            let reach = (before + after) / (1.0 + before.dot(after)).max(0.7);
            let on_floor = level.sight.contains(corner + reach * 0.15);
            Segment::new(corner, corner + reach * if on_floor { width } else { 0.0 })
        });
    corners.collect()
}

pub fn floor_color(area: &Area, is_room: bool, index: usize) -> Color32 {
    let name = area.name.to_lowercase().replace(' ', "");
    let (_, usual) = ROOM_COLORS
        .iter()
        .find(|(word, _)| name.contains(word))
        .unwrap_or(&ROOM_COLORS[(index * 5 + 4) % ROOM_COLORS.len()]);
    area.color.map_or(if is_room { hex(*usual) } else { CORRIDOR }, Color32::from)
}

pub fn wall_color(wall: &Wall) -> Color32 {
    let usual = match (wall.blocks, wall.shape) {
        (Blocks::Both, _) => color::WALL,
        (Blocks::Walking, WallShape::Polygon) => hex(0x4C7FA6),
        (Blocks::Walking, WallShape::Line) => hex(0xA9E2FF),
        (Blocks::Sight, _) => hex(0x5B3F7A),
    };
    wall.color.map_or(usual, Color32::from)
}

/// Lines a unit apart, or wider on a huge map, cut to the deck.
fn grid(deck: &Patch) -> Vec<Segment> {
    let size = deck.bounds.size();
    let step = (size.x.max(size.y) / MOST_GRID_LINES).ceil().max(1.0);
    let mut lines = Vec::new();
    // Level lines first, and then upright ones, as level lines of the map with its axes swapped.
    for turn in [|p: Point| p, |p: Point| pt(p.y, p.x)] {
        let edges: Vec<_> = deck
            .rings
            .iter()
            .flat_map(|ring| ring_edges(ring))
            .map(|edge| (turn(edge.a), turn(edge.b)))
            .collect();
        let first = (turn(deck.bounds.min).y / step).ceil();
        let count = (turn(size).y / step) as u32;
        for y in (0..=count).map(|line| (first + f64::from(line)) * step) {
            let crossing = edges.iter().filter(|(a, b)| (a.y > y) != (b.y > y));
            let mut cuts: Vec<f64> =
                crossing.map(|(a, b)| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x)).collect();
            cuts.sort_by(f64::total_cmp);
            lines.extend(
                cuts.as_chunks().0.iter().map(|&[from, to]| Segment::new(turn(pt(from, y)), turn(pt(to, y)))),
            );
        }
    }
    lines
}
