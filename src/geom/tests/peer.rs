//! Paths for a walker of some width, against `polyanya`.

use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use polyanya::Triangulation;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::OPEN;
use crate::geom::{Point, pt};
use crate::map::PLAYER_RADIUS;
use crate::map::tests::bundled;

#[test]
fn player_paths_are_within_a_percent_of_polyanya() {
    for name in ["skeld", "vision-lab"] {
        let level = bundled(name);
        // Its own offset loses floor on a hull this concave, so it gets the floor shrunk by another library.
        let rings = level.walk_region.shapes().max_by_key(Vec::len).unwrap();
        let rings: Vec<Vec<[f64; 2]>> = rings
            .iter()
            .map(|ring| ring.iter().map(|&p| p.into()).collect())
            .collect();
        let shrunk =
            rings.outline(&OutlineStyle::new(-PLAYER_RADIUS).line_join(LineJoin::Round(0.3)));
        let shrunk = shrunk.into_iter().max_by_key(Vec::len).unwrap();
        let vector = |p: &Point| [p.x as f32, p.y as f32].into();
        let ring = |ring: &Vec<[f64; 2]>| {
            ring.iter()
                .map(|&[x, y]| vector(&pt(x, y)))
                .collect::<Vec<_>>()
        };
        let mut floor = Triangulation::from_outer_edges(&ring(&shrunk[0]));
        for hole in &shrunk[1..] {
            floor.add_obstacle(ring(hole));
        }
        let mesh = floor.as_navmesh();

        let mut random = Pcg64Mcg::seed_from_u64(1);
        let size = level.bounds.size();
        let anywhere = std::iter::repeat_with(|| {
            level.bounds.min
                + pt(
                    size.x * random.random::<f64>(),
                    size.y * random.random::<f64>(),
                )
        });
        let clear = |&p: &Point| level.can_stand(p, &OPEN) && level.walk.clearance(p) > 0.45;
        for pair in anywhere
            .filter(clear)
            .take(150)
            .collect::<Vec<_>>()
            .windows(2)
        {
            let ours = level.router.path(pair[0], pair[1], &OPEN).unwrap().length();
            let theirs = f64::from(
                mesh.path(vector(&pair[0]), vector(&pair[1]))
                    .unwrap()
                    .length,
            );
            assert!(
                (ours / theirs - 1.0).abs() < 0.01,
                "{name}: {pair:?} is {ours}, against {theirs}"
            );
        }
    }
}
