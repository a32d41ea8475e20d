//! Random rooms, walls and doors that overlap at any angle.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::geom::{DoorId, DoorSet, Point, Segment, Sight, pt, ring_contains};
use crate::map::tests::{area, door, line, rectangle, solid};
use crate::map::{Blocks, Level, Map, PLAYER_RADIUS, Wall, WallShape};

pub struct Scatter {
    random: Pcg64Mcg,
    origin: Point,
}

impl Scatter {
    /// Every other map is far from the origin.
    pub fn new(seed: u64) -> Self {
        Self {
            random: Pcg64Mcg::seed_from_u64(seed),
            origin: pt(10_000.0, -10_000.0) * (seed % 2) as f64,
        }
    }

    pub fn point(&mut self) -> Point {
        self.origin
            + pt(
                self.random.random_range(-1.0..21.0),
                self.random.random_range(-1.0..21.0),
            )
    }

    fn star(&mut self, size: f64) -> Vec<Point> {
        let centre = self.point();
        let corners = self.random.random_range(3..8);
        let turn = self.random.random_range(0.0..TAU);
        let directions = (0..corners)
            .map(|corner| Point::from_angle(turn + TAU * f64::from(corner) / f64::from(corners)));
        directions
            .map(|direction| centre + direction * size * self.random.random_range(0.3..1.0))
            .collect()
    }

    pub fn map(&mut self) -> Map {
        let hall = rectangle(2.0, 2.0, 18.0, 18.0)
            .into_iter()
            .map(|corner| corner + self.origin)
            .collect();
        let mut map = Map {
            rooms: vec![area("hall", hall), area("wing", self.star(9.0))],
            ..Map::default()
        };
        for blocks in [Blocks::Both, Blocks::Both, Blocks::Walking, Blocks::Sight] {
            let from = self.point();
            let to = self.point();
            map.walls.push(Wall {
                blocks,
                ..line("line", from, from.lerp(to, 0.5))
            });
            map.walls.push(Wall {
                blocks,
                ..solid("star", self.star(3.0))
            });
            map.doors.push(door("door", to, to.lerp(self.point(), 0.4)));
        }
        map
    }
}

struct BruteForce {
    floors: Vec<Vec<Point>>,
    walls: Vec<Vec<Point>>,
    doors: Vec<[Point; 2]>,
}

fn closed() -> DoorSet {
    [DoorId(0), DoorId(2)].into_iter().collect()
}

/// The share of the way from `a` to `b` at which it meets the segment.
fn intersection(a: Point, b: Point, [c, d]: [Point; 2]) -> Option<f64> {
    let r = b - a;
    let s = d - c;
    let q = c - a;
    let under = r.x * s.y - r.y * s.x;
    let t = (q.x * s.y - q.y * s.x) / under;
    let u = (q.x * r.y - q.y * r.x) / under;
    ((0.0..=1.0).contains(&t) && (0.0..=1.0).contains(&u)).then_some(t)
}

fn sides(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    (0..ring.len()).map(|index| [ring[index], ring[(index + 1) % ring.len()]])
}

/// By the angle that the ring sweeps around the point.
fn encloses(ring: &[Point], p: Point) -> bool {
    sides(ring)
        .map(|[a, b]| (a - p).angle_to(b - p))
        .sum::<f64>()
        .abs()
        > 1.0
}

impl BruteForce {
    fn new(map: &Map, blocks: fn(Blocks) -> bool) -> Self {
        let walls = map
            .walls
            .iter()
            .filter(|wall| blocks(wall.blocks))
            .map(|wall| match (wall.shape, &wall.points[..]) {
                (WallShape::Line, &[a, b]) => {
                    let out = pt(a.y - b.y, b.x - a.x) / a.distance(b) * (wall.thickness / 2.0);
                    vec![a + out, b + out, b - out, a - out]
                }
                _ => wall.points.clone(),
            });
        let doors = closed()
            .iter()
            .map(|id| &map.doors[id.index()])
            .map(|door| [door.from, door.to])
            .collect();
        Self {
            floors: map.areas().map(|area| area.outline.clone()).collect(),
            walls: walls.collect(),
            doors,
        }
    }

    fn on_floor(&self, p: Point) -> bool {
        self.floors.iter().any(|ring| encloses(ring, p))
            && !self.walls.iter().any(|ring| encloses(ring, p))
    }

    /// The share of the way from `a` to `b` that is clear.
    fn reach(&self, a: Point, b: Point) -> f64 {
        let edges = self
            .floors
            .iter()
            .chain(&self.walls)
            .flat_map(|ring| sides(ring));
        let mut cuts: Vec<f64> = edges
            .filter_map(|edge| intersection(a, b, edge))
            .chain([1.0])
            .collect();
        cuts.sort_by(f64::total_cmp);
        let wall = cuts
            .windows(2)
            .find(|cut| !self.on_floor(a.lerp(b, (cut[0] + cut[1]) / 2.0)))
            .map_or(1.0, |cut| cut[0]);
        self.doors
            .iter()
            .filter_map(|&door| intersection(a, b, door))
            .fold(wall, f64::min)
    }
}

#[test]
fn sight_and_vision_agree_with_the_oracle() {
    for seed in 0..40 {
        let mut scatter = Scatter::new(seed);
        let level = Level::compile(scatter.map()).unwrap();
        let oracle = BruteForce::new(&level.map, Blocks::sight);
        for radius in [3.0, 7.0, 7.0, f64::INFINITY, f64::INFINITY] {
            let eye = scatter.point();
            let vision = level.sight.vision(eye, radius, &closed());
            assert_eq!(vision.is_ok(), oracle.on_floor(eye), "seed {seed}: {eye:?}");
            let Ok(vision) = vision else { continue };
            let outline = vision.outline(0.002);
            for target in (0..60).map(|_| scatter.point()) {
                let reach = oracle.reach(eye, target);
                match level.sight.sight(eye, target, &closed()).unwrap() {
                    Sight::Clear => assert_eq!(reach, 1.0, "seed {seed}: {eye:?} to {target:?}"),
                    Sight::Blocked(hit) => {
                        assert!(
                            hit.at.within(1e-6, eye.lerp(target, reach)),
                            "seed {seed}: {hit:?}"
                        )
                    }
                }
                assert_eq!(
                    ring_contains(&outline, target),
                    reach == 1.0 && target.within(radius, eye),
                    "seed {seed}"
                );
            }
            let rays = 720;
            let range = radius.min(50.0);
            let tips = (0..rays)
                .map(|ray| eye + Point::from_angle(TAU * f64::from(ray) / f64::from(rays)) * range);
            let swept = tips
                .map(|tip| oracle.reach(eye, tip) * range)
                .map(|r| r * r / 2.0)
                .sum::<f64>()
                * TAU
                / f64::from(rays);
            assert!(
                (vision.area() / swept - 1.0).abs() < 0.03,
                "seed {seed}: {} against {swept}",
                vision.area()
            );
        }
    }
}

#[test]
fn paths_keep_their_radius_from_walls_and_closed_doors() {
    let mut found = 0;
    for seed in 0..40 {
        let mut scatter = Scatter::new(seed);
        let level = Level::compile(scatter.map()).unwrap();
        let oracle = BruteForce::new(&level.map, Blocks::walking);
        let obstacles = oracle
            .walls
            .iter()
            .flat_map(|ring| sides(ring))
            .chain(oracle.doors.iter().copied());
        let obstacles: Vec<Segment> = obstacles.map(|[a, b]| Segment::new(a, b)).collect();
        for _ in 0..30 {
            let Ok(path) = level
                .router
                .path(scatter.point(), scatter.point(), &closed())
            else {
                continue;
            };
            found += 1;
            for leg in path.legs() {
                assert_eq!(oracle.reach(leg.a, leg.b), 1.0, "seed {seed}: {leg:?}");
                assert!(
                    obstacles
                        .iter()
                        .all(|side| side.gap(leg) > PLAYER_RADIUS - 1e-6),
                    "seed {seed}: {leg:?}"
                );
            }
        }
    }
    assert!(found > 80, "only {found} paths were checked");
}

#[test]
fn answers_do_not_depend_on_earlier_queries() {
    let mut scatter = Scatter::new(3);
    let map = scatter.map();
    let points: Vec<Point> = (0..60).map(|_| scatter.point()).collect();
    let ask = |level: &Level, pair: &[Point]| {
        (
            level.sight.vision(pair[0], 7.0, &closed()),
            level.router.path(pair[0], pair[1], &closed()),
        )
    };
    let forward = Level::compile(map.clone()).unwrap();
    let backward = Level::compile(map).unwrap();
    let mut reversed: Vec<_> = points
        .windows(2)
        .rev()
        .map(|pair| ask(&backward, pair))
        .collect();
    reversed.reverse();
    assert_eq!(
        points
            .windows(2)
            .map(|pair| ask(&forward, pair))
            .collect::<Vec<_>>(),
        reversed
    );
}
