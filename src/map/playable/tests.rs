//! Tests of making a map playable.

use super::*;
use crate::geom::{Bounds, Point, pt};
use crate::map::{Area, Blocks, Severity, Wall, WallShape, problems};

/// `#` is a wall of one unit, on a floor that lies under the whole plan.
fn level_of(plan: &str) -> Level {
    let rows: Vec<&str> = plan.split_whitespace().collect();
    let square = |min: Point, size: Point| {
        Bounds {
            min,
            max: min + size,
        }
        .corners()
        .to_vec()
    };
    let mut map = Map::default();
    let outline = square(Point::ZERO, pt(rows[0].len() as f64, rows.len() as f64));
    map.corridors.push(Area {
        id: "floor".to_owned(),
        backdrop: true,
        outline,
        ..Area::default()
    });
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.match_indices('#') {
            let points = square(pt(x as f64, y as f64), pt(1.0, 1.0));
            map.walls.push(Wall::new(
                format!("wall-{x}-{y}"),
                WallShape::Polygon,
                Blocks::Both,
                points,
            ));
        }
    }
    Level::compile(map).unwrap()
}

const HOUSE: &str = "
    ...............................
    ...............................
    ..######################.......
    ..#......#......###....#.......
    ..#......#......###....#.......
    ..#....................#.......
    ..#......#......###....#.......
    ..#......#......###....#.......
    ..###..#################.......
    ..#......#.....................
    ..#......#.....................
    ..#......#.....................
    ..#......#.....................
    ..########.....................
    ...............................";

#[test]
fn the_rooms_within_the_walls_are_found_furnished_and_given_doors() {
    let before = level_of(HOUSE);
    let done = make_playable(&before).unwrap();
    let mut rooms: Vec<[f64; 4]> = done
        .level
        .floors
        .iter()
        .filter(|floor| floor.is_room)
        .map(|floor| {
            let Bounds { min, max } = floor.bounds;
            [min.x, min.y, max.x, max.y]
        })
        .collect();
    rooms.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(
        rooms,
        [[3, 3, 9, 8], [3, 9, 9, 13], [10, 3, 16, 8], [19, 3, 23, 8]]
            .map(|sides| sides.map(f64::from))
    );
    assert_eq!(done.level.map.doors.len(), 6);
    assert_eq!(problems(&done.level), []);
    assert_eq!(done.level.walk_region.area(), before.walk_region.area());
    assert!(
        done.summary()
            .starts_with("added a button, 4 rooms, 2 reactor panels"),
        "{}",
        done.summary()
    );

    let again = make_playable(&done.level).unwrap();
    assert_eq!(again.level.map, done.level.map);
    assert!(again.summary().contains("lacks nothing"));
}

#[test]
fn any_floor_that_a_player_fits_on_becomes_playable() {
    for (width, height) in [(1, 1), (2, 2), (60, 1), (5, 40), (400, 400)] {
        let done =
            make_playable(&level_of(&format!("{} ", ".".repeat(width)).repeat(height))).unwrap();
        let unreached = problems(&done.level).into_iter().filter(|problem| {
            problem.severity == Severity::Warning && !problem.message.contains("gap in its hull")
        });
        assert_eq!(unreached.collect::<Vec<_>>(), [], "{width} x {height}");
        assert_eq!(done.level.play_area.tasks.len(), 13);
    }
    assert!(matches!(
        make_playable(&level_of("##")),
        Err(CannotComplete::Unplayable(Unplayable::NoFloor))
    ));
}

#[test]
fn what_the_map_has_stays_and_its_lone_vents_are_linked() {
    let mut map = Map::clone(&make_playable(&level_of(HOUSE)).unwrap().level.map);
    map.cameras.clear();
    for vent in &mut map.vents {
        vent.links.clear();
    }
    let done = make_playable(&Level::compile(map.clone()).unwrap()).unwrap();
    assert_eq!(done.summary(), "added 2 vent links and a camera");
    assert_eq!(
        (&done.level.map.consoles, &done.level.map.rooms),
        (&map.consoles, &map.rooms)
    );
}

#[test]
fn nothing_is_stacked_on_a_small_map() {
    let done = make_playable(&level_of(&"........\n".repeat(8))).unwrap();
    let map = &done.level.map;
    let consoles = map.consoles.iter().map(|console| console.at);
    let places: Vec<_> = consoles
        .chain(map.vents.iter().map(|vent| vent.at))
        .chain(map.button)
        .collect();
    for (index, place) in places.iter().enumerate() {
        assert!(
            places[..index]
                .iter()
                .all(|other| other.distance(*place) >= 0.5),
            "{place:?}"
        );
    }
    assert_eq!(problems(&done.level), []);
}

#[test]
fn players_who_are_shut_in_a_closet_are_told_so_and_the_advice_works() {
    let closet = ["######", "#....#", "#....#", "#....#", "#....#", "######"];
    let plan: Vec<String> = closet
        .iter()
        .map(|row| format!("{row}{}", ".".repeat(64)))
        .collect();
    let mut map = Map::clone(&level_of(&plan.join(" ")).map);
    map.button = Some(pt(3.0, 3.0));
    let at = pt(2.0, 2.0);
    map.add_task_console(
        "Stray",
        crate::map::Console {
            id: "stray".to_owned(),
            kind: Default::default(),
            at,
        },
    );
    let level = Level::compile(map.clone()).unwrap();
    assert!(
        problems(&level)
            .iter()
            .any(|problem| problem.message.contains("shut in 4%"))
    );
    for level in [
        level,
        Level::compile(Map {
            button: None,
            ..map
        })
        .unwrap(),
    ] {
        let done = make_playable(&level).unwrap().level;
        assert!(
            done.map.button.unwrap().x > 6.0
                && done.shut_in_warning().is_none()
                && done.play_area.tasks.len() >= 6
        );
    }
}

#[test]
fn a_gap_at_the_edge_of_the_map_does_not_make_its_largest_floor_outside() {
    let row = |middle: &str, end: &str| format!("#....#{}{end} ", middle.repeat(12));
    let plan = [
        "#".repeat(19) + " ",
        row(".", "#").repeat(4),
        row(".", "."),
        row(".", "#").repeat(4),
        "#".repeat(19),
    ]
    .concat();
    assert!(
        make_playable(&level_of(&plan))
            .unwrap()
            .level
            .map
            .button
            .unwrap()
            .x
            > 6.0
    );
}
