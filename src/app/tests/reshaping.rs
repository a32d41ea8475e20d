//! Changing rooms and walls that are drawn already.

use super::*;
use crate::geom::{DoorSet, pt};
use crate::map::tests::rectangle;
use crate::map::{Blocks, Item, Wall, WallShape, problems};

impl User {
    /// Two rooms with a corridor between them.
    fn with_two_rooms() -> Self {
        let mut user = Self::with_blank_map();
        user.draw("Room", pt(2.0, 4.0), pt(12.0, 16.0));
        user.draw("Room", pt(22.0, 4.0), pt(34.0, 16.0));
        user.draw("Corridor", pt(12.0, 5.0), pt(22.0, 7.0));
        user
    }

    fn can_walk(&self, from: Point, to: Point) -> bool {
        self.session()
            .level()
            .router
            .path(from, to, &DoorSet::NONE)
            .is_ok()
    }
}

#[test]
fn a_dragged_side_and_a_typed_width_take_the_corridor_and_the_console_along() {
    let mut user = User::with_two_rooms();
    user.place("Console", &[pt(11.5, 14.0)]);
    user.click("Select tool");
    user.drag_between(pt(12.0, 12.0), pt(15.0, 13.0));
    let outlines = |user: &User| {
        [
            user.map().rooms[0].outline.clone(),
            user.map().corridors[0].outline.clone(),
        ]
    };
    assert_eq!(
        outlines(&user),
        [
            rectangle(2.0, 4.0, 15.0, 16.0),
            rectangle(15.0, 5.0, 22.0, 7.0)
        ]
    );
    user.fill("Width", "8");
    assert_eq!(
        outlines(&user),
        [
            rectangle(2.0, 4.0, 10.0, 16.0),
            rectangle(10.0, 5.0, 22.0, 7.0)
        ]
    );
    assert_eq!(user.map().consoles[0].at, pt(9.5, 14.0));

    let before = user.map().clone();
    user.fill("Position x", "99999");
    assert!(*user.map() == before && user.reads("past the coordinate limit"));
}

#[test]
fn a_door_on_a_wall_or_the_hull_cuts_its_own_doorway() {
    let mut user = User::with_blank_map();
    user.draw("Room", pt(2.0, 4.0), pt(20.0, 16.0));
    user.draw("Room", pt(21.0, 4.0), pt(30.0, 16.0));
    user.draw("Wall", pt(10.0, 4.0), pt(10.0, 16.0));
    let [west, middle, east] = [pt(5.0, 6.0), pt(15.0, 6.0), pt(25.0, 6.0)];
    assert!(!user.can_walk(west, middle) && !user.can_walk(middle, east));
    user.place("Door", &[pt(10.1, 12.0), pt(20.4, 10.0), pt(25.0, 3.7)]);
    let doors: Vec<_> = user
        .map()
        .doors
        .iter()
        .map(|door| [door.from, door.to])
        .collect();
    assert_eq!(
        doors,
        [
            [pt(10.0, 11.0), pt(10.0, 13.0)],
            [pt(20.5, 9.0), pt(20.5, 11.0)]
        ]
    );
    assert!(user.can_walk(west, east) && user.reads("no floor within 4 units"));
    assert!(
        problems(user.session().level())
            .iter()
            .all(|problem| !problem.message.contains("seal"))
    );
    user.place("Opening", &[pt(10.0, 7.0)]);
    assert_eq!((user.map().doors.len(), user.map().walls.len()), (2, 3));
}

#[test]
fn walls_are_split_and_joined_and_a_corridor_opens_them_and_joins_its_rooms() {
    let mut user = User::with_blank_map();
    user.draw("Room", pt(2.0, 4.0), pt(20.0, 16.0));
    user.draw("Room", pt(26.0, 4.0), pt(34.0, 16.0));
    user.draw("Wall", pt(18.0, 4.0), pt(18.0, 16.0));
    user.place("Split", &[pt(18.0, 8.0)]);
    assert_eq!(user.map().walls[1].points, [pt(18.0, 8.0), pt(18.0, 16.0)]);
    user.execute(Command::Pick(vec![Item::Wall(1), Item::Wall(0)]));
    user.wait(2);
    user.click("Join walls");
    assert_eq!(
        user.map()
            .walls
            .iter()
            .map(|wall| wall.points.len())
            .collect::<Vec<_>>(),
        [3]
    );
    user.draw("Corridor", pt(16.0, 11.0), pt(25.5, 13.0));
    assert_eq!(
        user.map().corridors[0].outline,
        rectangle(16.0, 11.0, 26.0, 13.0)
    );
    assert!(user.can_walk(pt(5.0, 6.0), pt(30.0, 6.0)));
}

#[test]
fn a_room_is_flipped_turned_and_aligned_with_its_contents() {
    let mut user = User::with_two_rooms();
    user.draw("Camera", pt(4.0, 6.0), pt(9.0, 6.0));
    user.execute(Command::Pick(vec![Item::Room(0)]));
    user.wait(2);
    let camera = |user: &User| (user.map().cameras[0].at, user.map().cameras[0].direction);
    user.click("Flip left and right");
    assert_eq!(camera(&user), (pt(10.0, 6.0), 180.0));
    user.click("Rotate right");
    assert_eq!(camera(&user), (pt(11.0, 13.0), -90.0));
    user.execute(Command::Pick(vec![Item::Room(0), Item::Room(1)]));
    user.command("align top edges");
    assert_eq!(
        (
            user.map().bounds_of(&[Item::Room(0)]).min.y,
            camera(&user).0
        ),
        (4.0, pt(11.0, 12.0))
    );
}

#[test]
fn a_problem_is_mended_by_its_button_and_lists_use_the_users_names() {
    let mut user = User::with_two_rooms();
    user.harness.set_size(vec2(1600.0, 1200.0));
    let mut map = user.map().clone();
    map.corridors[0].outline = rectangle(12.0, 5.0, 21.7, 7.0);
    map.rooms[1].name = "Galley".to_owned();
    user.execute(Command::SetMap {
        map: map.into(),
        label: "gap".to_owned(),
    });
    user.wait(4);
    assert!(user.sees("Corridor 1 nearly touches room Galley"));
    user.click("Join them");
    assert!(!user.sees("nearly touches") && user.can_walk(pt(5.0, 6.0), pt(30.0, 6.0)));
    user.draw("Corridor", pt(4.0, 16.0), pt(6.0, 20.0));
    assert!(user.sees("Corridor 2 is a dead end"));
    user.place("Console", &[pt(30.0, 15.0)]);
    user.click("Add what is missing");
    assert!(user.map().rooms[0].name != "Room 1" && user.map().rooms[1].name == "Galley");
    user.fill("Search the outline", "wiring galley");
    assert!(user.sees("console Fix Wiring Galley"));
    user.command("tab tasks");
    assert!(user.sees("Fix Wiring: Galley, 8 s"));
}

#[test]
fn every_cure_mends_its_problem() {
    let mut map = Map::clone(&crate::sim::tests::SKELD.map);
    map.doors.retain(|door| door.id != "storage-west");
    map.doors[0].to = map.doors[0].from.lerp(map.doors[0].to, 0.6);
    map.vents[0].links = vec!["gone".to_owned()];
    map.vents[13].links.clear();
    map.walls[1].id = map.walls[0].id.clone();
    map.tasks.remove(0);
    for _ in 0..12 {
        let found = problems(&crate::map::Level::compile(map.clone()).unwrap());
        match found.first() {
            Some(problem) => problem
                .cure
                .as_ref()
                .unwrap_or_else(|| panic!("{problem:?}"))
                .apply(&mut map),
            None => return,
        }
    }
    panic!("{:?}", problems(&crate::map::Level::compile(map).unwrap()));
}

#[test]
fn a_corridor_on_a_slanted_side_follows_a_typed_size_and_a_drag_of_the_next_side() {
    let skeld = &crate::sim::tests::SKELD.map;
    let cafeteria = Item::Room(
        skeld
            .rooms
            .iter()
            .position(|room| room.id == "cafeteria")
            .unwrap(),
    );
    let bounds = skeld.bounds_of(&[cafeteria]);
    let is_east =
        |side: &crate::geom::Segment| side.a.x == bounds.max.x && side.b.x == bounds.max.x;
    let east = skeld.edges(cafeteria).into_iter().find(is_east).unwrap();
    let [mut typed, mut dragged] = [Map::clone(skeld), Map::clone(skeld)];
    typed.resize(cafeteria, bounds.size() - pt(2.0, 0.0));
    dragged.move_vertices(&skeld.moving_with_side(cafeteria, east), pt(-1.0, 0.0));
    let ends_at_cafeteria = |map: &Map| {
        let sides = map.edges(cafeteria);
        let corners = map.corridors.iter().flat_map(|corridor| &corridor.outline);
        let on_a_side =
            corners.map(|&corner| sides.iter().any(|side| side.distance(corner) < 1e-6));
        on_a_side.collect::<Vec<_>>()
    };
    for map in [typed, dragged] {
        assert_eq!(ends_at_cafeteria(&map), ends_at_cafeteria(skeld));
        let level = crate::map::Level::compile(map).unwrap();
        assert!(
            level
                .map
                .vents
                .iter()
                .all(|vent| level.sight.contains(vent.at))
        );
    }
}

#[test]
fn a_side_takes_along_only_its_own_part_of_a_solid_wall() {
    let mut user = User::with_two_rooms();
    let mut map = user.map().clone();
    // One solid runs down the room's west side, and on round the south of both rooms.
    let solid = [
        (1.0, 4.0),
        (2.0, 4.0),
        (2.0, 16.0),
        (34.0, 16.0),
        (34.0, 17.0),
        (1.0, 17.0),
    ];
    let solid = solid.map(|(x, y)| pt(x, y)).to_vec();
    map.walls.push(Wall::new(
        "tiles".to_owned(),
        WallShape::Polygon,
        Blocks::Both,
        solid,
    ));
    user.execute(Command::SetMap {
        map: map.into(),
        label: "import".to_owned(),
    });
    user.click("Select tool");
    user.execute(Command::Pick(vec![Item::Room(0)]));
    user.wait(2);
    user.drag_between(pt(2.0, 7.0), pt(4.0, 7.0));
    let moved = [
        (3.0, 4.0),
        (4.0, 4.0),
        (4.0, 16.0),
        (34.0, 16.0),
        (34.0, 17.0),
        (3.0, 17.0),
    ];
    assert_eq!(user.map().walls[0].points, moved.map(|(x, y)| pt(x, y)));
}

#[test]
fn a_yard_leaves_the_walls_that_stand_in_it_and_a_passage_opens_one_that_spans_it() {
    let mut user = User::with_blank_map();
    user.draw("Wall", pt(10.0, 8.0), pt(10.0, 10.0));
    user.draw("Corridor", pt(4.0, 4.0), pt(20.0, 16.0));
    assert_eq!(user.map().walls.len(), 1);
    user.draw("Corridor", pt(6.0, 8.0), pt(26.0, 10.0));
    assert_eq!(user.map().walls.len(), 0);

    // A wall of pieces spans it as well, though none of them does.
    user.draw("Wall", pt(10.0, 12.0), pt(10.0, 13.0));
    user.draw("Wall", pt(10.0, 14.0), pt(10.0, 13.0));
    assert_eq!(user.map().walls.len(), 2);
    user.draw("Corridor", pt(6.0, 12.0), pt(26.0, 14.0));
    assert_eq!(user.map().walls.len(), 0);
}

#[test]
fn the_side_of_an_imported_floor_moves_its_wall_of_tiles_and_no_other() {
    for thickness in [1, 2] {
        let is_wall = |x: usize, y: usize| {
            let is_rim = x.min(y).min(15 - x).min(11 - y) < thickness;
            is_rim || x == 6 && y != 5
        };
        let layer = |name: &str, has: &dyn Fn(usize, usize) -> bool| {
            let data = Vec::from_iter((0..16 * 12).map(|cell| u8::from(has(cell % 16, cell / 16))));
            serde_json::json!({ "type": "tilelayer", "name": name, "width": 16, "height": 12, "data": data })
        };
        let tiled = serde_json::json!({
            "type": "map", "orientation": "orthogonal", "width": 16, "height": 12, "tilewidth": 16, "tileheight": 16,
            "tilesets": [], "layers": [layer("Floor", &|x, y| !is_wall(x, y)), layer("Walls", &is_wall)],
        });
        let mut user = User::paused("edit");
        let path = user.path("hall.tmj");
        std::fs::write(&path, tiled.to_string()).unwrap();
        user.with_file("import a map", &path);
        user.wait_until(|user| user.sees("walls "));
        user.click("Import");
        user.wait_until(|user| user.dialog().is_none());

        let before = user.map().clone();
        let floor = before
            .items()
            .find(|&item| {
                matches!(item, Item::Corridor(_) | Item::Room(_))
                    && before.bounds_of(&[item]).max.x == 16.0
            })
            .unwrap();
        let is_east = |side: &crate::geom::Segment| side.a.x == 16.0 && side.b.x == 16.0;
        let east = before.edges(floor).into_iter().find(is_east).unwrap();
        let [mut typed, mut dragged] = [before.clone(), before.clone()];
        typed.resize(floor, before.bounds_of(&[floor]).size() + pt(5.0, 0.0));
        dragged.move_vertices(&before.moving_with_side(floor, east), pt(5.0, 0.0));
        for map in [typed, dragged] {
            let level = crate::map::Level::compile(map).unwrap();
            for (x, y) in (0..21_usize).flat_map(|x| (0..12).map(move |y| (x, y))) {
                let old_x = if x < 10 { x } else { (x - 5).max(10) };
                let place = pt(x as f64 + 0.5, y as f64 + 0.5);
                assert_eq!(
                    level.sight.contains(place),
                    !is_wall(old_x, y),
                    "{place:?}, {thickness} thick"
                );
            }
        }
    }
}

#[test]
fn rooms_that_nearly_touch_at_their_corners_are_reported_and_joined() {
    let mut user = User::with_two_rooms();
    let mut map = user.map().clone();
    map.corridors.clear();
    map.rooms[1].outline = rectangle(12.2, 13.0, 22.0, 23.0);
    user.harness.set_size(vec2(1600.0, 1200.0));
    user.execute(Command::SetMap {
        map: map.into(),
        label: "gap".to_owned(),
    });
    user.wait(4);
    assert!(user.sees("nearly touches"));
    user.click("Join them");
    assert!(user.can_walk(pt(5.0, 6.0), pt(20.0, 20.0)));
}

#[test]
fn the_room_behind_a_solid_wall_follows_it_and_a_vent_in_space_is_a_problem() {
    let mut user = User::with_blank_map();
    user.draw("Room", pt(2.0, 4.0), pt(12.0, 16.0));
    user.draw("Room", pt(13.0, 4.0), pt(24.0, 16.0));
    user.place("Console", &[pt(13.5, 10.0)]);
    let mut map = user.map().clone();
    let solid = rectangle(12.0, 4.0, 13.0, 16.0);
    map.walls.push(Wall::new(
        "tiles".to_owned(),
        WallShape::Polygon,
        Blocks::Both,
        solid,
    ));
    map.resize(Item::Room(0), pt(12.0, 12.0));
    assert_eq!(map.walls[0].points, rectangle(14.0, 4.0, 15.0, 16.0));
    assert_eq!(map.rooms[1].outline, rectangle(15.0, 4.0, 24.0, 16.0));
    assert_eq!(map.consoles[0].at, pt(15.5, 10.0));

    let mut skeld = Map::clone(&crate::sim::tests::SKELD.map);
    let vent = skeld
        .vents
        .iter_mut()
        .find(|vent| vent.at.within(2.0, pt(42.0, 4.0)))
        .unwrap();
    vent.at.x = 43.9;
    let found = problems(&crate::map::Level::compile(skeld).unwrap());
    assert!(
        found
            .iter()
            .any(|problem| problem.message.contains("outside every room")),
        "{found:?}"
    );
}
