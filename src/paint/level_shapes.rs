//! A level's shapes, worked out once in world units.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use egui::Color32;
use strum::VariantArray;

use super::color::{self, hex};
use super::furnishing::{self, Drawing, RoomKind};
use crate::geom::{
    Bounds, BoxIndex, Point, Region, Segment, horizontal_chords, ring_corners, ring_edges,
};
#[cfg(feature = "app")]
use crate::host;
use crate::map::{Area, AreaFloor, Blocks, Level, Map, Wall, WallShape};
#[cfg(feature = "app")]
use crate::map::{MapError, area_floors, check_limits, wall_regions};

/// The radius of a wall's corners.
const CORNER_RADIUS: f64 = 0.2;

/// Radians between the points of a round corner.
const CORNER_STEP: f64 = 0.55;

/// How far the shade of each kind of solid reaches over the floor, in units.
const TALL_SHADOW: f64 = 0.5;
const LOW_SHADOW: f64 = 0.25;
const STRUCTURE_SHADOW: f64 = 0.55;

const MAX_GRID_LINES: f64 = 250.0;

const CORRIDOR: Color32 = hex(0x666D77);

/// The contrast that floor in sight is lit to, against the same floor under the default fog.
const SEEN_CONTRAST: f32 = 2.5;
const USUAL_FOG: f32 = 0.5;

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
    pub details: Vec<Drawing>,
}

/// The line around a fitting, or around several that touch.
pub struct Rim {
    pub ring: Vec<Point>,
    pub bounds: Bounds,
    /// The fittings' colour, or `None` for full walls, which all have the same rim.
    pub fill: Option<Color32>,
}

/// What a room or corridor has besides its floor.
pub struct Decor {
    /// What is added to the floor's colour where it is seen. Only dark floors need any.
    pub light: Option<Color32>,
    pub emblem: Option<Drawing>,
    /// What a room's name had better not cover.
    pub obstacles: Vec<Bounds>,
}

/// The shapes of a level's hull, floors, walls and furniture, ready to draw.
pub struct LevelShapes {
    pub level: Arc<Level>,
    pub hull_thickness: f64,
    /// The whole area that the ship covers.
    pub hull: Patch,
    /// The rooms and corridors as one shape.
    pub deck: Patch,
    /// The floor of each area.
    pub floors: Vec<Patch>,
    /// The decoration of each area.
    pub decor: Vec<Decor>,
    pub grid: Vec<Segment>,
    /// The hull's rim and the plain walls as one shape, with round corners.
    pub structure: Patch,
    /// The deck less the structure.
    pub open: Patch,
    /// The shade around each solid: its corners, and how far their shade reaches over the floor.
    pub shadows: Vec<Vec<Segment>>,
    pub fittings: Vec<Fitting>,
    /// The outlines of the fittings. Those of one kind and colour that touch share one, so that no seam shows.
    pub rims: Vec<Rim>,
}

/// The shapes that take longest, which need only the map and not its level.
struct HullShapes {
    hull: Patch,
    deck: Patch,
    structure: Patch,
    open: Patch,
}

impl HullShapes {
    /// Works out the hull's shapes. `walls` are the shapes of the map's walls.
    fn new(map: &Map, floors: &[AreaFloor], walls: &[Region], hull_thickness: f64) -> Self {
        let deck = Region::combine(floors.iter().map(|floor| &floor.region), []);
        let corner_radius = corner_radius(hull_thickness);
        let hull = deck
            .inset(corner_radius - hull_thickness, FRAC_PI_2)
            .inset(-corner_radius, CORNER_STEP);
        let plain = walls
            .iter()
            .zip(&map.walls)
            .filter(|(_, wall)| is_plain(wall, hull_thickness));
        let rim = hull.minus(&deck);
        let structure = Region::combine(plain.map(|(shape, _)| shape).chain([&rim]), []);
        let structure = structure
            .inset(corner_radius, FRAC_PI_2)
            .inset(-corner_radius, CORNER_STEP);
        Self {
            hull: Patch::new(&hull, color::WALL),
            open: Patch::new(&deck.minus(&structure), CORRIDOR),
            deck: Patch::new(&deck, CORRIDOR),
            structure: Patch::new(&structure, color::WALL),
        }
    }
}

fn corner_radius(hull_thickness: f64) -> f64 {
    CORNER_RADIUS.min(hull_thickness * 0.45)
}

/// Whether a wall is drawn as one with the hull.
fn is_plain(wall: &Wall, hull_thickness: f64) -> bool {
    wall.shape == WallShape::Line
        && wall.blocks == Blocks::Both
        && wall.color.is_none()
        && wall.thickness > 2.2 * corner_radius(hull_thickness)
}

impl LevelShapes {
    pub fn new(level: Arc<Level>, hull_thickness: f64) -> Self {
        let hull_shapes = HullShapes::new(&level.map, &level.floors, &level.walls, hull_thickness);
        Self::around(level, hull_thickness, || hull_shapes)
    }

    /// Compiles a map's level on this thread, while another works out the shapes that need no level.
    #[cfg(feature = "app")]
    pub fn compile(map: Arc<Map>, hull_thickness: f64) -> Result<Self, MapError> {
        if !host::CAN.start_threads {
            return Ok(Self::new(Level::compile(map)?.into(), hull_thickness));
        }
        check_limits(&map)?;
        std::thread::scope(|scope| {
            let hull_shapes = scope.spawn(|| {
                HullShapes::new(
                    &map,
                    &area_floors(&map),
                    &wall_regions(&map),
                    hull_thickness,
                )
            });
            let level = Level::compile_within_limits(map.clone())?;
            let wait_for_hull = || {
                hull_shapes
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            Ok(Self::around(level.into(), hull_thickness, wait_for_hull))
        })
    }

    /// The hull's shapes are asked for last.
    fn around(
        level: Arc<Level>,
        hull_thickness: f64,
        hull_shapes: impl FnOnce() -> HullShapes,
    ) -> Self {
        let fittings: Vec<_> = level
            .walls
            .iter()
            .zip(&level.map.walls)
            .filter(|(_, wall)| !is_plain(wall, hull_thickness))
            .collect();
        // Pieces that overlap cast one shadow.
        let joined = |is_meant: fn(&Wall) -> bool| -> Vec<Vec<Point>> {
            let shapes = fittings
                .iter()
                .filter(|(_, wall)| is_meant(wall))
                .map(|(shape, _)| *shape);
            Region::combine(shapes, []).outlines().collect()
        };
        let tall = joined(|wall| wall.blocks == Blocks::Both);
        let low = joined(|wall| wall.blocks == Blocks::Walking && wall.shape == WallShape::Polygon);
        let mut by_color: BTreeMap<[u8; 4], Vec<&Region>> = BTreeMap::new();
        for (shape, wall) in fittings
            .iter()
            .filter(|(_, wall)| wall.blocks != Blocks::Both)
        {
            by_color
                .entry(wall_color(wall).to_array())
                .or_default()
                .push(shape);
        }
        let rim = |ring: Vec<Point>, fill| Rim {
            bounds: Bounds::of(ring.iter().copied()),
            ring,
            fill,
        };
        let mut rims: Vec<Rim> = tall.iter().map(|ring| rim(ring.clone(), None)).collect();
        for ([r, g, b, _], shapes) in by_color {
            rims.extend(
                Region::combine(shapes, [])
                    .outlines()
                    .map(|ring| rim(ring, Some(Color32::from_rgb(r, g, b)))),
            );
        }
        let fittings = fittings.into_iter().map(|(shape, wall)| {
            let patch = Patch::new(shape, wall_color(wall));
            let area = level.area_at(patch.bounds.center());
            let room = area
                .map(|area| &level.floors[area.index()])
                .filter(|floor| floor.is_room);
            Fitting {
                details: furnishing::details(wall, patch.color, room),
                patch,
                wall: wall.clone(),
            }
        });
        let floors = level.floors.iter().zip(level.map.areas()).enumerate();
        let floors = floors.map(|(index, (floor, area))| {
            Patch::new(&floor.region, floor_color(area, floor.is_room, index))
        });
        let floors: Vec<Patch> = floors.collect();
        let fittings: Vec<Fitting> = fittings.collect();
        let decor = decor(&level, &floors);
        let HullShapes {
            hull,
            deck,
            structure,
            open,
        } = hull_shapes();
        let rings = [
            (&tall, TALL_SHADOW),
            (&low, LOW_SHADOW),
            (&structure.rings, STRUCTURE_SHADOW),
        ]
        .into_iter()
        .flat_map(|(rings, width)| rings.iter().map(move |ring| (ring, width)));
        Self {
            hull_thickness,
            hull,
            decor,
            floors,
            grid: grid(&deck),
            shadows: rings
                .map(|(ring, width)| shadow(&level, ring, width))
                .collect(),
            deck,
            open,
            structure,
            fittings,
            rims,
            level,
        }
    }
}

/// The shade along a ring: for each corner, the line from it to the edge of its shade. Off the
/// floor that has no length.
fn shadow(level: &Level, ring: &[Point], width: f64) -> Vec<Segment> {
    let outward = |edge: Segment| -edge.direction().perp();
    let corners = ring_corners(ring).map(|[before, after]| {
        let corner = after.a;
        let before = outward(before);
        let after = outward(after);
        // A mitre, which is cut short at a sharp corner.
        let reach = (before + after) / (1.0 + before.dot(after)).max(0.7);
        let is_on_floor = level.sight.contains(corner + reach * 0.15);
        let width = if is_on_floor { width } else { 0.0 };
        Segment::new(corner, corner + reach * width)
    });
    corners.collect()
}

/// Works out the decoration of each area.
fn decor(level: &Level, floors: &[Patch]) -> Vec<Decor> {
    let walls: Vec<(Bounds, Vec<Vec<Point>>)> = level
        .walls
        .iter()
        .map(|shape| (shape.bounds(), shape.outlines().collect()))
        .collect();
    let index = BoxIndex::new(walls.iter().map(|(bounds, _)| *bounds));
    let decor = level.floors.iter().zip(floors).map(|(floor, patch)| {
        let light = floor_light(patch.color);
        if !floor.is_room {
            return Decor {
                light,
                emblem: None,
                obstacles: Vec::new(),
            };
        }
        let inside: Vec<_> = index
            .overlapping(floor.bounds)
            .into_iter()
            .map(|wall| &walls[wall])
            .collect();
        let outlines: Vec<&[Point]> = inside
            .iter()
            .flat_map(|(_, rings)| rings)
            .map(Vec::as_slice)
            .collect();
        let emblem = furnishing::emblem(floor, patch.color, &outlines);
        let obstacles = inside
            .iter()
            .map(|(bounds, _)| *bounds)
            .chain(emblem.as_ref().map(Drawing::bounds));
        Decor {
            light,
            obstacles: obstacles.collect(),
            emblem,
        }
    });
    decor.collect()
}

/// The faintest light in the floor's own hue that sets it off from the same floor in fog.
fn floor_light(floor: Color32) -> Option<Color32> {
    let unseen = color::darken(floor, USUAL_FOG);
    let hue = color::lighten(floor, 0.3);
    let mut lights = (0..=50_u8).map(|step| hue.gamma_multiply(f32::from(step) / 25.0).additive());
    let light = lights.find(|&light| color::contrast(floor + light, unseen) >= SEEN_CONTRAST)?;
    (light != Color32::TRANSPARENT).then_some(light)
}

/// A room with no colour of its own takes the one that its name suggests, or else that of some other kind.
pub fn floor_color(area: &Area, is_room: bool, index: usize) -> Color32 {
    let some_kind = RoomKind::VARIANTS[(index * 5 + 4) % RoomKind::VARIANTS.len()];
    let usual = if is_room {
        RoomKind::of(&area.name).unwrap_or(some_kind).floor_color()
    } else {
        CORRIDOR
    };
    area.color.map_or(usual, Color32::from)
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

/// Glass and curtains show the floor under them.
pub fn wall_opacity(wall: &Wall) -> f64 {
    match (wall.blocks, wall.shape) {
        (Blocks::Walking, WallShape::Line) => 0.45,
        (Blocks::Sight, _) => 0.75,
        _ => 1.0,
    }
}

/// Lines a unit apart, or wider on a huge map, cut to the deck.
fn grid(deck: &Patch) -> Vec<Segment> {
    let size = deck.bounds.size();
    let step = (size.x.max(size.y) / MAX_GRID_LINES).ceil().max(1.0);
    let horizontal = |edges: &[Segment], top: f64, height: f64| -> Vec<Segment> {
        let first = (top / step).ceil();
        let count = (height / step) as u32;
        (0..=count)
            .flat_map(|line| horizontal_chords(edges, (first + f64::from(line)) * step))
            .collect()
    };
    let edges: Vec<Segment> = deck
        .rings
        .iter()
        .flat_map(|ring| ring_edges(ring))
        .collect();
    let mut lines = horizontal(&edges, deck.bounds.min.y, size.y);
    // With the axes swapped, the upright lines are horizontal.
    let transposed: Vec<Segment> = edges.into_iter().map(Segment::transposed).collect();
    lines.extend(
        horizontal(&transposed, deck.bounds.min.x, size.x)
            .into_iter()
            .map(Segment::transposed),
    );
    lines
}
