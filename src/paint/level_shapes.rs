//! A level's shapes, worked out once in world units.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use egui::Color32;

use super::color::{self, hex};
use crate::geom::{Bounds, Point, Region, Segment, pt, ring_edges};
use crate::map::{Area, Blocks, Level, Wall, WallShape};

/// The radius of a wall's corners.
const CAP: f64 = 0.2;
const CAP_BEND: f64 = 0.55;

const CORRIDOR: Color32 = hex(0x666D77);

/// A room with no colour of its own takes the one that its name suggests, or else the next of these.
const ROOMS: [(&str, u32); 13] = [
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
    /// Furniture, windows and other walls that are drawn by themselves.
    pub fittings: Vec<(Patch, Wall)>,
}

impl LevelShapes {
    pub fn new(level: Arc<Level>, hull_thickness: f64) -> Self {
        let deck = Region::combine(level.floors.iter().map(|floor| &floor.region), []);
        let cap = CAP.min(hull_thickness * 0.45);
        let hull = deck.inset(cap - hull_thickness, FRAC_PI_2).inset(-cap, CAP_BEND);
        let is_plain = |wall: &Wall| {
            wall.shape == WallShape::Line
                && wall.blocks == Blocks::Both
                && wall.color.is_none()
                && wall.thickness > 2.2 * cap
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
        let low = joined(|wall| (wall.blocks, wall.shape) == (Blocks::Walking, WallShape::Polygon));
        let fittings =
            fittings.into_iter().map(|(shape, wall)| (Patch::new(shape, wall_color(wall)), wall.clone()));
        let floors = level.floors.iter().zip(level.map.areas()).enumerate();
        let floors = floors
            .map(|(index, (floor, area))| Patch::new(&floor.region, floor_color(area, floor.is_room, index)));
        let fittings: Vec<(Patch, Wall)> = fittings.collect();
        let structure = structure.inset(cap, FRAC_PI_2).inset(-cap, CAP_BEND);
        let (open, structure) =
            (Patch::new(&deck.minus(&structure), CORRIDOR), Patch::new(&structure, color::WALL));
        let rings = [(&tall, 0.5), (&low, 0.25), (&structure.rings, 0.55)]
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

fn shadow(level: &Level, ring: &[Point], width: f64) -> Vec<Segment> {
    let outward = |edge: Segment| -(edge.b - edge.a).unit().perp();
    let corners =
        ring_edges(ring).zip(ring_edges(ring).chain(ring_edges(ring)).skip(1)).map(|(before, after)| {
            let (corner, before, after) = (after.a, outward(before), outward(after));
            let reach = (before + after) / (1.0 + before.dot(after)).max(0.7);
            let on_floor = level.sight.contains(corner + reach * 0.15);
            Segment::new(corner, corner + reach * if on_floor { width } else { 0.0 })
        });
    corners.collect()
}

pub fn floor_color(area: &Area, is_room: bool, index: usize) -> Color32 {
    let name = area.name.to_lowercase().replace(' ', "");
    let (_, usual) =
        ROOMS.iter().find(|(word, _)| name.contains(word)).unwrap_or(&ROOMS[(index * 5 + 4) % ROOMS.len()]);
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
    let step = (size.x.max(size.y) / 250.0).ceil().max(1.0);
    let mut lines = Vec::new();
    for turn in [|p: Point| p, |p: Point| pt(p.y, p.x)] {
        let edges: Vec<_> =
            deck.rings.iter().flat_map(|ring| ring_edges(ring)).map(|e| (turn(e.a), turn(e.b))).collect();
        let (first, count) = ((turn(deck.bounds.min).y / step).ceil(), (turn(size).y / step) as u32);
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
