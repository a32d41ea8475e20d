//! Each way of saving work gives what the long way gives.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::OPEN;
use super::scattered::Scatter;
use crate::geom::{Bounds, EdgeSource, Point, Region, Segment, Sight, count_crossings, pt};
use crate::map::tests::{bundled, rectangle, solid, square};
use crate::map::{Item, Level, PLAYER_RADIUS};

#[test]
fn a_path_to_an_expected_place_is_the_one_that_a_plain_search_finds() {
    for level in ["skeld", "vision-lab"].map(bundled) {
        let plain = level.router_for(PLAYER_RADIUS).unwrap();
        let places: Vec<Point> = level
            .play_area
            .middles
            .iter()
            .map(|middle| middle.at)
            .collect();
        for &to in &places {
            assert!(level.router.destination(to).is_some());
            for &from in &places {
                assert_eq!(
                    level.router.path(from, to, &OPEN),
                    plain.path(from, to, &OPEN)
                );
            }
        }
    }
}

#[test]
fn sees_agrees_with_sight_for_targets_on_slanted_walls() {
    for seed in 0..10 {
        let mut scatter = Scatter::new(seed);
        let mesh = Level::compile(scatter.map()).unwrap().sight;
        for eye in (0..20)
            .map(|_| scatter.point())
            .filter(|&eye| mesh.contains(eye))
        {
            for target in mesh
                .walls()
                .flat_map(|(wall, _)| [wall.a, wall.a.lerp(wall.b, 0.3)])
            {
                let is_clear = mesh.sight(eye, target, &OPEN) == Ok(Sight::Clear);
                assert_eq!(
                    mesh.sees(eye, target, &OPEN),
                    is_clear,
                    "{eye:?} to {target:?}"
                );
            }
        }
    }
}

#[test]
fn crossings_are_counted_for_every_pair_however_the_segments_overlap() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut point = || {
        pt(
            random.random_range(0..5_u8).into(),
            random.random_range(0..5_u8).into(),
        )
    };
    let segments: Vec<Segment> = (0..300).map(|_| Segment::new(point(), point())).collect();
    let straddles = |s: &Segment, t: &Segment| {
        (s.b - s.a).cross(t.a - s.a) * (s.b - s.a).cross(t.b - s.a) < 0.0
    };
    let crossed_by = |s| {
        segments
            .iter()
            .filter(|t| straddles(s, t) && straddles(t, s))
            .count()
    };
    let pairs = segments.iter().map(crossed_by).sum::<usize>() / 2;
    assert_eq!(count_crossings(&segments, usize::MAX), pairs);
    assert_eq!(count_crossings(&segments, 7), 7);
}

#[test]
fn a_stack_of_walls_blocks_what_its_widest_does_and_the_last_is_named() {
    let wall = |index| {
        solid(
            "wall",
            rectangle(2.0, 2.0, 4.0 + f64::from(index) / 128.0, 4.0),
        )
    };
    let level = Level::compile(square((0..=512).map(wall).collect())).unwrap();
    assert_eq!(level.walk_region.area(), 100.0 - 6.0 * 2.0);
    let Ok(Sight::Blocked(hit)) = level.sight.sight(pt(1.0, 3.0), pt(9.0, 3.0), &OPEN) else {
        panic!("the walls hide nothing")
    };
    assert_eq!(level.item_of(hit.by), Item::Wall(512));
}

#[test]
fn the_region_near_each_box_is_the_same_inside_it() {
    let polygon = |points: &[Point]| Region::polygon(points, EdgeSource(0));
    let triangle = polygon(&[pt(0.0, 0.0), pt(64.0, 0.0), pt(0.0, 64.0)]);
    let corner = |index: u8| pt(f64::from(index % 15), f64::from(index / 15)) * 4.0;
    let boxes: Vec<Bounds> = (0..225)
        .map(|index| Bounds::of([corner(index)]).grown(1.5))
        .collect();
    let mut visited = Vec::new();
    triangle.visit_near(&boxes, &mut |index, near| {
        let inside = polygon(&boxes[index].corners());
        assert_eq!(
            near.intersection(&inside).area(),
            triangle.intersection(&inside).area()
        );
        visited.push(index);
    });
    visited.sort_unstable();
    assert_eq!(visited, Vec::from_iter(0..225));
}
