//! Small maps for tests, and tests of the map itself.

use std::path::Path;

use super::*;
use crate::geom::{Point, pt};

pub fn rectangle(left: f64, top: f64, right: f64, bottom: f64) -> Vec<Point> {
    vec![pt(left, top), pt(right, top), pt(right, bottom), pt(left, bottom)]
}

pub fn area(id: &str, outline: Vec<Point>) -> Area {
    Area { id: id.to_owned(), outline, ..Area::default() }
}

pub fn solid(id: &str, outline: Vec<Point>) -> Wall {
    Wall::new(id.to_owned(), WallShape::Polygon, Blocks::Both, outline)
}

pub fn line(id: &str, from: Point, to: Point) -> Wall {
    Wall::new(id.to_owned(), WallShape::Line, Blocks::Both, vec![from, to])
}

pub fn door(id: &str, from: Point, to: Point) -> Door {
    Door { id: id.to_owned(), room: None, from, to }
}

/// A room of 10 by 10 at the origin.
pub fn square(walls: Vec<Wall>) -> Map {
    Map { rooms: vec![area("room", rectangle(0.0, 0.0, 10.0, 10.0))], walls, ..Map::default() }
}

pub fn bundled(name: &str) -> Level {
    crate::files::load_map(Path::new(name)).unwrap()
}

fn messages(map: Map) -> Vec<String> {
    let found = problems(&Level::compile(map).unwrap()).into_iter();
    found.filter(|problem| problem.severity == Severity::Warning).map(|problem| problem.message).collect()
}

#[test]
fn the_skeld_has_all_its_rooms_and_equipment() {
    let level = bundled("skeld");
    let map = &level.map;
    assert_eq!(
        [map.rooms.len(), map.vents.len(), map.cameras.len(), map.decontamination.len()],
        [14, 14, 4, 2]
    );
    assert_eq!(level.play_area.tasks.len(), 18);
    assert_eq!(problems(&level), []);
}

#[test]
fn the_vision_lab_has_no_mistakes() {
    assert_eq!(messages((*bundled("vision-lab").map).clone()), [""; 0]);
}

#[test]
fn mistakes_are_named() {
    let mut map = square(vec![line("divider", pt(7.0, 0.0), pt(7.0, 10.0))]);
    map.add_task_console("Far", Console { id: "far".into(), kind: ConsoleKind::Task, at: pt(9.5, 5.0) });
    map.vents.push(Vent { id: "v".into(), at: pt(2.0, 2.0), links: vec!["gone".into()] });
    map.corridors.push(area("bow", vec![pt(0.0, 0.0), pt(2.0, 2.0), pt(2.0, 0.0), pt(0.0, 2.0)]));
    let expected = [
        "no game can be played: no task can be reached from where the players start",
        "corridor bow has an outline that crosses itself",
        "vent v links to gone, which does not exist",
        "console far cannot be reached from where the players start",
    ];
    assert_eq!(messages(map), expected);
}

#[test]
fn removing_an_item_removes_what_refers_to_it() {
    let mut map = (*bundled("skeld").map).clone();
    while !map.consoles.is_empty() {
        map.remove(Item::Console(0));
    }
    map.remove(Item::Vent(0));
    assert_eq!(map.tasks, []);
    assert!(map.vents.iter().all(|vent| !vent.links.contains(&"admin".to_owned())));
}

#[test]
fn crossings_count_toward_the_vertex_limit() {
    let lines = (0..230).map(f64::from).flat_map(|n| {
        [
            line("across", pt(0.0, n + 1.0), pt(240.0, n + 1.0)),
            line("down", pt(n + 1.0, 0.0), pt(n + 1.0, 240.0)),
        ]
    });
    assert_eq!(Level::compile(square(lines.collect())).err(), Some(MapError::TooManyVertices));
}

#[test]
fn players_start_around_a_button_on_a_table() {
    let level = bundled("skeld");
    for seat in 0..15 {
        let at = level.seat(seat, 15);
        assert!(level.can_stand(at, &Default::default()) && at.within(2.5, pt(34.0, 3.5)), "{at:?}");
    }
}

#[test]
fn a_pasted_console_returns_to_its_own_stage() {
    let skeld = bundled("skeld").map;
    for id in ["upload", "power-electrical", "fuel-can", "fuel-upper"] {
        let item = skeld.items().find(|&item| skeld.id(item) == id).unwrap();
        let excerpt = skeld.excerpt(&[item]);
        let mut cut = Map::clone(&skeld);
        cut.remove(item);
        cut.merge(excerpt.clone());
        assert_eq!(cut.tasks, skeld.tasks, "{id}");
        let mut doubled = Map::clone(&skeld);
        doubled.merge(excerpt);
        for stage in doubled.tasks.iter().flat_map(|task| &task.stages) {
            assert_eq!(stage.consoles.contains(&id.to_owned()), stage.consoles.contains(&format!("{id}-1")));
        }
    }
}

#[test]
fn a_passage_too_narrow_and_a_door_that_seals_nothing_are_named() {
    let mut map =
        square(vec![line("north", pt(6.0, 0.0), pt(6.0, 4.0)), line("south", pt(6.0, 4.7), pt(6.0, 10.0))]);
    map.add_task_console("Near", Console { id: "near".into(), kind: ConsoleKind::Task, at: pt(1.0, 1.0) });
    map.doors = vec![door("short", pt(0.0, 8.0), pt(5.0, 8.0)), door("whole", pt(0.0, 9.0), pt(6.0, 9.0))];
    let found = messages(map);
    assert!(
        found[0].starts_with("a passage of 0.70 units is too narrow for a player, and cuts off floor"),
        "{found:?}"
    );
    assert_eq!(found[1..], ["door short seals nothing: it ends 0.75 units short of a wall"]);
}
