//! Maps of whole cells, queried at cell corners: nearly every line grazes a wall or meets a vertex.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::OPEN;
use crate::geom::{Point, pt};
use crate::map::tests::{area, rectangle, solid};
use crate::map::{Level, Map};

const SIDE: i32 = 7;

type CellCorner = (i32, i32);

struct Cells(Vec<bool>);

impl Cells {
    fn new(seed: u64) -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        Self((0..SIDE * SIDE).map(|_| random.random_bool(0.72)).collect())
    }

    fn is_free(&self, x: i32, y: i32) -> bool {
        (0..SIDE).contains(&x) && (0..SIDE).contains(&y) && self.0[(y * SIDE + x) as usize]
    }

    fn level(&self) -> Level {
        let cells = (0..SIDE * SIDE)
            .map(|index| (index % SIDE, index / SIDE))
            .filter(|&(x, y)| !self.is_free(x, y));
        let walls = cells.map(|(x, y)| {
            solid(
                "cell",
                rectangle(x.into(), y.into(), (x + 1).into(), (y + 1).into()),
            )
        });
        let rooms = vec![area("room", rectangle(0.0, 0.0, SIDE.into(), SIDE.into()))];
        Level::compile(Map {
            rooms,
            walls: walls.collect(),
            ..Map::default()
        })
        .unwrap()
    }

    fn around(&self, (x, y): CellCorner) -> [bool; 4] {
        [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)].map(|(x, y)| self.is_free(x, y))
    }

    /// Two free cells that touch at this corner alone.
    fn is_pinch(&self, corner: CellCorner) -> bool {
        matches!(
            self.around(corner),
            [true, false, true, false] | [false, true, false, true]
        )
    }

    fn corners(&self) -> Vec<CellCorner> {
        let all = (0..=SIDE).flat_map(|x| (0..=SIDE).map(move |y| (x, y)));
        all.filter(|&corner| self.around(corner).contains(&true))
            .collect()
    }

    /// Steps along the line in whole numbers, finely enough to stop in every cell and at every corner.
    fn sees(&self, a: CellCorner, b: CellCorner) -> bool {
        let dx = b.0 - a.0;
        let dy = b.1 - a.1;
        let steps = 2 * dx.abs().max(1) * dy.abs().max(1);
        (1..steps).filter(|_| a != b).all(|step| {
            let x = a.0 * steps + dx * step;
            let y = a.1 * steps + dy * step;
            let touching = |v: i32| [(v - 1).div_euclid(steps), v.div_euclid(steps)];
            let on_floor = touching(x)
                .iter()
                .any(|&cx| touching(y).iter().any(|&cy| self.is_free(cx, cy)));
            on_floor && !(x % steps == 0 && y % steps == 0 && self.is_pinch((x / steps, y / steps)))
        })
    }
}

fn point((x, y): CellCorner) -> Point {
    pt(x.into(), y.into())
}

#[test]
fn grazing_lines_are_clear_and_gaps_of_no_width_block() {
    for seed in 0..25 {
        let cells = Cells::new(seed);
        let level = cells.level();
        let corners = cells.corners();
        for (&a, &b) in corners
            .iter()
            .flat_map(|a| corners.iter().map(move |b| (a, b)))
        {
            assert_eq!(
                level.sight.sees(point(a), point(b), &OPEN),
                cells.sees(a, b),
                "seed {seed}: {a:?} to {b:?}"
            );
        }
    }
}

#[test]
fn vision_from_a_corner_has_the_area_that_sight_finds() {
    for seed in 0..6 {
        let cells = Cells::new(seed);
        let level = cells.level();
        for eye in cells.corners().into_iter().map(point) {
            let samples = (0..70 * 70).map(|index| {
                pt(f64::from(index % 70) + 0.437, f64::from(index / 70) + 0.561) * 0.1
            });
            let counted = samples
                .filter(|&sample| level.sight.sees(eye, sample, &OPEN))
                .count() as f64
                * 0.01;
            let area = level
                .sight
                .vision(eye, f64::INFINITY, &OPEN)
                .unwrap()
                .area();
            assert!(
                (area - counted).abs() < 0.5,
                "seed {seed}: {eye:?} sees {area}, against {counted}"
            );
        }
    }
}

#[test]
fn paths_of_no_width_are_the_shortest() {
    for seed in 0..12 {
        let cells = Cells::new(seed);
        let router = cells.level().router_for(0.0).unwrap();
        let corners: Vec<CellCorner> = cells
            .corners()
            .into_iter()
            .filter(|&corner| !cells.is_pinch(corner))
            .collect();
        let step = |a, b| {
            if cells.sees(a, b) {
                point(a).distance(point(b))
            } else {
                f64::INFINITY
            }
        };
        let mut best: Vec<Vec<f64>> = corners
            .iter()
            .map(|&a| corners.iter().map(|&b| step(a, b)).collect())
            .collect();
        let pairs = || (0..corners.len()).flat_map(|a| (0..corners.len()).map(move |b| (a, b)));
        // Floyd and Warshall: every way through every corner.
        for via in 0..corners.len() {
            for (a, b) in pairs() {
                best[a][b] = best[a][b].min(best[a][via] + best[via][b]);
            }
        }
        for (a, b) in pairs() {
            let length = router
                .path(point(corners[a]), point(corners[b]), &OPEN)
                .map_or(f64::INFINITY, |path| path.length());
            assert!(
                length == best[a][b] || (length - best[a][b]).abs() < 1e-9,
                "seed {seed}: {:?} to {:?}: {length}",
                corners[a],
                corners[b]
            );
        }
    }
}
