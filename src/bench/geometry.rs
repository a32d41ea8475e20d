use std::path::Path;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::skeld;
use crate::files;
use crate::geom::{DoorSet, Point, Vision, pt};
use crate::map::{Area, Level, Map};
use crate::paint::LevelShapes;
use crate::params::Params;

/// From one Skeld to the next in a grid of them.
const SKELD_SPACING: Point = pt(78.0, 46.0);

/// Queries keep a little more than a player's radius from walls, so that other libraries take them too.
const QUERY_CLEARANCE: f64 = 0.45;

/// Each call moves a vertex of the Skeld and compiles it; `with_scenery` adds the shapes that are drawn.
pub fn recompile(with_scenery: bool) -> impl FnMut() {
    let mut map = Map::clone(&skeld().map);
    let hull_thickness = Params::default().look.hull_thickness;
    move || {
        // Mirrored about a line beside it, the vertex goes back and forth.
        map.rooms[0].outline[0].x = 55.5 - map.rooms[0].outline[0].x;
        if with_scenery {
            std::hint::black_box(
                LevelShapes::compile(map.clone().into(), hull_thickness)
                    .expect("the edit is sound"),
            );
        } else {
            std::hint::black_box(Level::compile(map.clone()).expect("the edit is sound"));
        }
    }
}

/// All that the window does to show a map file or a foreign map, and to start a game on it.
pub fn open_map(path: &Path) {
    let level = if files::is_foreign(path) {
        files::read_foreign(path)
            .and_then(|map| map.convert(None, &Default::default()))
            .map(|map| map.level)
    } else {
        files::load_map(path)
    };
    let level = Arc::new(level.expect("the map is valid"));
    std::hint::black_box((level.distance_table(), crate::map::problems(&level)));
    std::hint::black_box(LevelShapes::new(
        level,
        Params::default().look.hull_thickness,
    ));
}

/// A level, and buffers for its queries.
pub struct MapQueries {
    level: Level,
    vision: Vision,
    outline: Vec<Point>,
}

impl MapQueries {
    pub fn load(name_or_path: &Path) -> Self {
        Self {
            level: files::load_map(name_or_path).expect("the map is valid"),
            vision: Vision::default(),
            outline: Vec::new(),
        }
    }

    /// Saves a grid of Skelds, joined by corridors. Only the first has equipment.
    pub fn generate(columns: u32, rows: u32, path: &Path) {
        let mut map = Map::clone(&skeld().map);
        let hull = Map {
            rooms: map.rooms.clone(),
            corridors: map.corridors.clone(),
            walls: map.walls.clone(),
            ..Map::default()
        };
        let link = |a: Point, b: Point| Area {
            id: "link".to_owned(),
            outline: crate::geom::Bounds { min: a, max: b }.corners().to_vec(),
            ..Area::default()
        };
        for (column, row) in (0..columns)
            .flat_map(|column| (0..rows).map(move |row| (column, row)))
            .skip(1)
        {
            let mut tile = hull.clone();
            if column > 0 {
                tile.corridors.push(link(pt(-10.0, 8.0), pt(3.0, 10.0)));
            }
            if row > 0 {
                tile.corridors.push(link(pt(34.0, -13.0), pt(36.0, -2.0)));
            }
            tile.translate(
                &tile.items().collect::<Vec<_>>(),
                pt(
                    SKELD_SPACING.x * f64::from(column),
                    SKELD_SPACING.y * f64::from(row),
                ),
            );
            map.merge(tile);
        }
        files::save_map(path, &map).expect("the folder is writable");
    }

    pub fn vertices(&self) -> usize {
        self.level.map.vertex_count()
    }

    /// Seeded places where a player can stand, each with another within `range`.
    pub fn pairs(&self, count: usize, range: f64) -> Vec<[Point; 2]> {
        let level = &self.level;
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let mut place = |min: Point, size: Point, wanted: &dyn Fn(Point) -> bool| loop {
            let p = min
                + pt(
                    size.x * random.random::<f64>(),
                    size.y * random.random::<f64>(),
                );
            if wanted(p)
                && level.can_stand(p, &DoorSet::NONE)
                && level.walk.clearance(p) > QUERY_CLEARANCE
            {
                return p;
            }
        };
        let pair = |_| {
            let from = place(level.bounds.min, level.bounds.size(), &|_| true);
            let [min, max] = [-range, range].map(|by| level.bounds.clamp(from + pt(by, by)));
            [from, place(min, max - min, &|to| to.within(range, from))]
        };
        (0..count).map(pair).collect()
    }

    /// Gives the number of wedges.
    pub fn vision(&mut self, eye: Point, radius: f64) -> usize {
        self.level
            .sight
            .vision_into(eye, radius, &DoorSet::NONE, &mut self.vision)
            .map_or(0, |()| self.vision.wedges.len())
    }

    /// Of the last vision, with a vertex at least every `degrees` of an arc.
    pub fn outline(&mut self, degrees: f64) -> usize {
        self.vision
            .outline_into(degrees.to_radians(), &mut self.outline);
        self.outline.len()
    }

    pub fn sees(&self, from: Point, to: Point) -> bool {
        self.level.sight.sees(from, to, &DoorSet::NONE)
    }

    pub fn path(&self, from: Point, to: Point) -> Option<f64> {
        self.level
            .router
            .path(from, to, &DoorSet::NONE)
            .ok()
            .map(|path| path.length())
    }

    pub fn sight_walls(&self) -> Vec<[Point; 2]> {
        self.level
            .sight
            .walls()
            .map(|(wall, _)| [wall.a, wall.b])
            .collect()
    }

    /// The outline and holes of the largest piece of walkable floor.
    pub fn walking_floor(&self) -> Vec<Vec<[f64; 2]>> {
        let rings = self
            .level
            .walk_region
            .shapes()
            .max_by_key(|rings| rings.concat().len())
            .unwrap_or_default();
        rings
            .iter()
            .map(|ring| ring.iter().map(|&p| p.into()).collect())
            .collect()
    }
}
