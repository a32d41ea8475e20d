//! Vision, sight and paths, beside brute force and `polyanya`. `GHOSTLIGHT_BENCH_MAP` adds a map file.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Duration;

use criterion::Criterion;
use ghostlight::Point;
use ghostlight::bench::MapQueries;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};

const RADIUS: f64 = 7.0;

/// The sum of the lengths of 180 rays, each tried against every wall.
fn rays(eye: Point, directions: &[(f64, f64)], walls: &[[Point; 2]]) -> f64 {
    let length = |&(dx, dy): &(f64, f64)| {
        walls.iter().fold(RADIUS, |nearest, [a, b]| {
            let wall = Point::new(b.x - a.x, b.y - a.y);
            let offset = Point::new(a.x - eye.x, a.y - eye.y);
            let across = dx * wall.y - dy * wall.x;
            let along_ray = (offset.x * wall.y - offset.y * wall.x) / across;
            let along_wall = (offset.x * dy - offset.y * dx) / across;
            if (0.0..nearest).contains(&along_ray) && (0.0..=1.0).contains(&along_wall) {
                along_ray
            } else {
                nearest
            }
        })
    };
    directions.iter().map(length).sum()
}

/// Baked, and with its triangles `merged` or not: either can be the faster.
fn polyanya(
    queries: &MapQueries,
    merged: bool,
) -> impl Fn(Point, Point) -> Option<polyanya::Path> + use<> {
    let shrunk = queries
        .walking_floor()
        .outline(&OutlineStyle::new(-0.4).line_join(LineJoin::Round(0.4)));
    let rings = shrunk
        .into_iter()
        .max_by_key(|rings| rings.concat().len())
        .unwrap();
    let vector = |p: [f64; 2]| p.map(|v| v as f32).into();
    let ring = |ring: &Vec<[f64; 2]>| ring.iter().copied().map(vector).collect::<Vec<_>>();
    let mut floor = polyanya::Triangulation::from_outer_edges(&ring(&rings[0]));
    for hole in &rings[1..] {
        floor.add_obstacle(ring(hole));
    }
    let mut mesh = floor.as_navmesh();
    while merged && mesh.merge_polygons() {}
    mesh.bake();
    move |from, to| mesh.path(vector(from.into()), vector(to.into()))
}

fn measure(criterion: &mut Criterion, name: &str, mut queries: MapQueries, with_paths: bool) {
    println!("{name}: {} vertices", queries.vertices());
    let near = queries.pairs(2_000, RADIUS);
    let far = queries.pairs(500, f64::MAX);
    let mut near = near.iter().copied().cycle();
    let mut far = far.iter().copied().cycle();
    let mut group = criterion.benchmark_group(name);
    let mut time = |name: &str,
                    pairs: &mut dyn Iterator<Item = [Point; 2]>,
                    work: &mut dyn FnMut([Point; 2])| {
        group.bench_function(name, |bencher| bencher.iter(|| work(pairs.next().unwrap())));
    };
    time("vision", &mut near, &mut |[eye, _]| {
        _ = black_box(queries.vision(eye, RADIUS))
    });
    time("vision with outline", &mut near, &mut |[eye, _]| {
        _ = black_box((queries.vision(eye, RADIUS), queries.outline(5.0)))
    });
    time("sight", &mut near, &mut |[from, to]| {
        _ = black_box(queries.sees(from, to))
    });
    if with_paths {
        let directions: Vec<_> = (0..180)
            .map(|ray| libm::sincos(f64::from(ray * 2).to_radians()))
            .collect();
        let walls = queries.sight_walls();
        time("180 rays", &mut near, &mut |[eye, _]| {
            _ = black_box(rays(eye, &directions, &walls))
        });
        time("path", &mut far, &mut |[from, to]| {
            _ = black_box(queries.path(from, to).unwrap())
        });
        for (name, merged) in [("polyanya", false), ("polyanya merged", true)] {
            let peer = polyanya(&queries, merged);
            let found = far
                .by_ref()
                .take(500)
                .filter(|&[from, to]| peer(from, to).is_some())
                .count();
            println!("{name} finds {found} of 500 paths");
            time(name, &mut far, &mut |[from, to]| {
                _ = black_box(peer(from, to))
            });
        }
    }
}

fn main() {
    let criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(2));
    let mut criterion = criterion.configure_from_args();
    measure(
        &mut criterion,
        "skeld",
        MapQueries::load("skeld".as_ref()),
        true,
    );
    if let Some(path) = std::env::var_os("GHOSTLIGHT_BENCH_MAP").map(PathBuf::from) {
        measure(&mut criterion, "own map", MapQueries::load(&path), true);
    }
    let file = tempfile::Builder::new()
        .suffix(".ron")
        .tempfile()
        .unwrap()
        .into_temp_path();
    for (name, columns, rows) in [("14 skelds", 2, 7), ("126 skelds", 9, 14)] {
        MapQueries::generate(columns, rows, &file);
        measure(&mut criterion, name, MapQueries::load(&file), columns == 2);
    }
    criterion.final_summary();
}
