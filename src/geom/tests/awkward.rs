//! Cases that break other engines, with answers worked out by hand.

use std::f64::consts::PI;

use super::{OPEN, first_door};
use crate::geom::{Blocker, DoorId, DoorSet, NoPath, PathEnd, Point, Sight, pt};
use crate::map::tests::{area, door, line, rectangle, solid, square};
use crate::map::{Blocks, Level, Map, Wall};

fn level(walls: Vec<Wall>) -> Level {
    Level::compile(square(walls)).unwrap()
}

/// The square cut in two at x = 5, with a door from y = 4 to 6.
fn doorway() -> Level {
    let walls = vec![
        line("north", pt(5.0, 0.0), pt(5.0, 4.0)),
        line("south", pt(5.0, 6.0), pt(5.0, 10.0)),
    ];
    Level::compile(Map {
        doors: vec![door("door", pt(5.0, 4.0), pt(5.0, 6.0))],
        ..square(walls)
    })
    .unwrap()
}

#[track_caller]
fn assert_area(level: &Level, eye: Point, radius: f64, closed: DoorSet, expected: f64) {
    let area = level.sight.vision(eye, radius, &closed).unwrap().area();
    assert!((area - expected).abs() < 1e-6, "{area} is not {expected}");
}

#[test]
fn an_eye_on_a_wall_or_a_vertex_sees_the_floor_that_it_touches() {
    let level = level(vec![solid("block", rectangle(4.0, 4.0, 6.0, 6.0))]);
    assert_area(&level, pt(2.0, 2.0), 1.0, OPEN, PI);
    assert_area(&level, pt(0.0, 5.0), 2.0, OPEN, PI * 2.0);
    assert_area(&level, pt(0.0, 0.0), 2.0, OPEN, PI);
    assert_area(&level, pt(4.0, 4.0), 2.0, OPEN, PI * 3.0);
    assert_area(&level, pt(4.0, 4.0), f64::INFINITY, OPEN, 64.0);
    assert_area(&level, pt(2.0, 4.0), f64::INFINITY, OPEN, 72.0);
    assert!(level.sight.vision(pt(5.0, 5.0), 1.0, &OPEN).is_err());
}

#[test]
fn a_closed_door_blocks_but_is_seen_from_both_sides() {
    let level = doorway();
    let hit = level
        .sight
        .sight(pt(2.0, 5.0), pt(8.0, 5.0), &first_door())
        .unwrap();
    assert!(
        matches!(hit, Sight::Blocked(hit) if hit.at == pt(5.0, 5.0) && hit.by == Blocker::Door(DoorId(0)))
    );
    assert!(level.sight.sees(pt(2.0, 5.0), pt(8.0, 5.0), &OPEN));
    assert!(
        [2.0, 8.0]
            .iter()
            .all(|&x| level.sight.sees(pt(x, 5.0), pt(5.0, 5.0), &first_door()))
    );
    assert_area(&level, pt(2.0, 5.0), f64::INFINITY, first_door(), 48.0);
    assert_area(&level, pt(5.0, 5.0), 1.0, first_door(), PI);
}

#[test]
fn walls_that_overshoot_cross_or_leave_the_floor_seal_it() {
    for end in [10.0, 10.01, 40.0] {
        let level = level(vec![
            line("down", pt(5.0, 10.0 - end), pt(5.0, end)),
            line("across", pt(0.0, 5.0), pt(end, 5.0)),
        ]);
        assert_area(&level, pt(1.0, 1.0), f64::INFINITY, OPEN, 4.75 * 4.75);
        assert_eq!(
            level.router.path(pt(1.0, 1.0), pt(9.0, 9.0), &OPEN),
            Err(NoPath::Disconnected)
        );
    }
}

#[test]
fn a_hairline_gap_lets_sight_through_but_no_player() {
    let level = level(vec![
        line("north", pt(5.0, 0.0), pt(5.0, 5.0)),
        line("south", pt(5.0, 5.0001), pt(5.0, 10.0)),
    ]);
    assert!(level.sight.sees(pt(1.0, 5.00005), pt(9.0, 5.00005), &OPEN));
    assert!(!level.sight.sees(pt(1.0, 5.0002), pt(9.0, 5.0002), &OPEN));
    assert_eq!(
        level.router.path(pt(1.0, 5.0), pt(9.0, 5.0), &OPEN),
        Err(NoPath::TooNarrow)
    );
    assert_eq!(
        level
            .router_for(0.0)
            .unwrap()
            .path(pt(1.0, 5.0), pt(9.0, 5.0), &OPEN)
            .unwrap()
            .length(),
        8.0
    );
}

#[test]
fn windows_block_walking_and_curtains_sight() {
    for (blocks, sees) in [(Blocks::Walking, true), (Blocks::Sight, false)] {
        let level = level(vec![Wall {
            blocks,
            ..line("pane", pt(5.0, 0.0), pt(5.0, 10.0))
        }]);
        assert_eq!(level.sight.sees(pt(1.0, 5.0), pt(9.0, 5.0), &OPEN), sees);
        assert_eq!(
            level.router.path(pt(1.0, 5.0), pt(9.0, 5.0), &OPEN).is_ok(),
            !sees
        );
    }
}

#[test]
fn floors_that_share_a_slanted_edge_are_one() {
    let rooms = vec![
        area("big", vec![pt(0.0, 0.0), pt(9.0, 0.0), pt(0.0, 3.0)]),
        area(
            "small",
            vec![pt(1.0, 8.0 / 3.0), pt(5.0, 4.0 / 3.0), pt(5.0, 6.0)],
        ),
    ];
    let level = Level::compile(Map {
        rooms,
        ..Map::default()
    })
    .unwrap();
    assert!(level.sight.sees(pt(2.0, 1.0), pt(4.0, 4.0), &OPEN));
}

#[test]
fn a_missing_path_says_why() {
    let level = doorway();
    let why = |from, to| level.router.path(from, to, &first_door()).unwrap_err();
    assert_eq!(
        why(pt(2.0, 5.0), pt(8.0, 5.0)),
        NoPath::Locked(first_door())
    );
    assert_eq!(
        why(pt(-1.0, 5.0), pt(2.0, 5.0)),
        NoPath::OffFloor(PathEnd::Start)
    );
    assert_eq!(
        why(pt(2.0, 5.0), pt(0.3, 5.0)),
        NoPath::NearWall(PathEnd::Goal)
    );
    assert_eq!(
        why(pt(2.0, 5.0), pt(4.8, 5.0)),
        NoPath::NearDoor(PathEnd::Goal, DoorId(0))
    );
    let thin = level.router_for(0.0).unwrap();
    assert_eq!(
        thin.path(pt(2.0, 5.0), pt(8.0, 5.0), &first_door()),
        Err(NoPath::Locked(first_door()))
    );
}

#[test]
fn a_path_goes_around_a_door_that_stands_free() {
    let level = Level::compile(Map {
        doors: vec![door("door", pt(5.0, 2.0), pt(5.0, 8.0))],
        ..square(vec![])
    })
    .unwrap();
    let path = level
        .router_for(0.0)
        .unwrap()
        .path(pt(1.0, 5.0), pt(9.0, 5.0), &first_door())
        .unwrap();
    assert!((path.length() - 10.0).abs() < 1e-5, "{path:?}");
}

#[test]
fn a_coarse_fan_overlooks_a_needle_and_corner_rays_find_it() {
    let level = level(vec![solid("needle", rectangle(3.0, 5.1, 3.05, 5.15))]);
    let exact = level.sight.vision(pt(1.0, 5.0), 6.0, &OPEN).unwrap();
    let errors = |offset: f64| {
        let fan = level
            .sight
            .sampled_fan(
                pt(1.0, 5.0),
                6.0,
                &OPEN,
                10_f64.to_radians(),
                offset.to_radians(),
            )
            .unwrap();
        (
            fan.rays.len(),
            fan.errors(&exact).map(|region| region.area()),
        )
    };
    let (plain_rays, [plain_lit, missed]) = errors(0.0);
    let (rays, [lit, _]) = errors(0.5);
    assert_eq!(plain_rays, 36);
    assert!(
        rays > 36 && plain_lit > 0.3 && lit < plain_lit / 2.0 && missed > 0.0,
        "{plain_lit} {lit} {missed}"
    );
}
