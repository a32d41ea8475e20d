//! The map editor.

use rand::{RngExt, SeedableRng};

use super::*;
use crate::app::session::{DocumentKind, UndoDirection};
use crate::geom::pt;
use crate::map::tests::rectangle;
use crate::map::{Item, Severity, problems};

impl User {
    pub(super) fn with_blank_map() -> Self {
        let mut user = Self::paused("inspect");
        user.command("new map");
        user
    }

    pub(super) fn draw(&mut self, tool: &str, from: Point, to: Point) {
        self.click(&format!("{tool} tool"));
        self.drag_between(from, to);
    }

    pub(super) fn place(&mut self, tool: &str, places: &[Point]) {
        self.click(&format!("{tool} tool"));
        for &at in places.iter() {
            self.click_at(at);
        }
    }
}

#[test]
fn two_rooms_a_corridor_and_a_door_are_drawn_undone_redone_saved_reopened_and_played() {
    let mut user = User::with_blank_map();
    assert!(user.session().moment().is_none() && user.sees("no floor wide enough"));
    user.draw("Room", pt(2.1, 4.9), pt(12.0, 15.0));
    let concave = [
        pt(22.0, 5.0),
        pt(34.0, 5.0),
        pt(34.0, 20.0),
        pt(28.0, 20.0),
        pt(28.0, 15.0),
        pt(22.0, 15.0),
    ];
    user.place("Room", &[&concave[..], &concave[..1]].concat());
    user.draw("Corridor", pt(12.0, 9.0), pt(22.0, 11.0));
    user.place("Door", &[pt(13.1, 10.2)]);
    assert!(user.sees("no task can be reached"));
    user.place("Console", &[pt(33.0, 19.0), pt(3.0, 6.0)]);
    user.place("Vent", &[pt(4.0, 14.0), pt(32.0, 7.0)]);
    user.place("Link vents", &[pt(4.0, 14.0), pt(32.0, 7.0)]);
    user.place("Button", &[pt(7.0, 10.0)]);
    let drawn = user.map().clone();
    assert_eq!(
        [&drawn.rooms[0].outline, &drawn.rooms[1].outline],
        [&rectangle(2.0, 5.0, 12.0, 15.0), &concave.to_vec()]
    );
    let ends = crate::geom::Bounds::of(drawn.points(Item::Door(0)));
    assert_eq!((ends.min, ends.max), (pt(13.0, 9.0), pt(13.0, 11.0)));
    assert!(
        problems(user.session().level())
            .iter()
            .all(|problem| problem.severity == Severity::Note)
    );

    assert!(user.sees("Undo place a button") && user.app().title == "Untitled* - Ghostlight");
    for _ in 0..10 {
        user.chord(Modifiers::COMMAND, Key::Z);
    }
    assert!(user.map().items().next().is_none() && user.app().title == "Untitled - Ghostlight");
    for _ in 0..10 {
        user.chord(Modifiers::COMMAND, Key::Y);
    }
    assert_eq!(*user.map(), drawn);

    let path = user.path("ship.ron");
    user.chord(Modifiers::COMMAND, Key::S);
    user.enter(path.to_str().unwrap());
    assert_eq!(user.app().title, "ship.ron - Ghostlight");
    let mut fresh = User::paused("inspect");
    fresh.with_file("open a map", &path);
    fresh.press(Key::End);
    assert!(
        *fresh.map() == drawn
            && fresh
                .moment()
                .game_state
                .ended
                .is_some_and(|cause| cause != crate::sim::Cause::Timeout)
    );
}

#[test]
fn items_are_reshaped_moved_typed_copied_and_deleted() {
    let mut user = User::with_blank_map();
    user.draw("Room", pt(2.0, 2.0), pt(30.0, 22.0));
    user.draw("Furniture", pt(6.0, 6.0), pt(12.0, 12.0));
    user.click("Select tool");
    user.drag_between(pt(9.0, 6.0), pt(9.0, 4.0));
    user.click_with(PointerButton::Secondary, user.on_canvas(pt(6.0, 12.0)));
    user.drag_between(pt(10.5, 8.0), pt(12.5, 9.0));
    assert_eq!(
        user.map().walls[0].points,
        [pt(8.0, 7.0), pt(11.0, 5.0), pt(14.0, 7.0), pt(14.0, 13.0)]
    );
    user.fill("Vertex 1 x", "7.125");
    user.fill("Id", "sofa");
    user.fill("Colour", "#a0b0c0");
    let sofa = &user.map().walls[0];
    assert_eq!(
        (sofa.points[0].x, &*sofa.id, sofa.color),
        (7.125, "sofa", Some(crate::map::Rgb::hex(0xA0B0C0)))
    );

    user.chord(Modifiers::COMMAND, Key::D);
    user.harness.event(Event::Copy);
    user.wait(1);
    let copied = user
        .harness
        .output()
        .platform_output
        .commands
        .iter()
        .find_map(|command| match command {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
    user.hover(user.on_canvas(pt(24.0, 16.0)));
    user.harness.event(Event::Paste(copied.unwrap()));
    user.wait(2);
    assert_eq!(
        user.map()
            .walls
            .iter()
            .map(|wall| &*wall.id)
            .collect::<Vec<_>>(),
        ["sofa", "sofa-1", "sofa-2"]
    );
    assert!(user.map().walls[2].points[0].x > 19.0);
    user.press(Key::Delete);
    assert_eq!(user.map().walls.len(), 2);
    user.chord(Modifiers::COMMAND, Key::A);
    user.press(Key::Delete);
    assert_eq!(user.map().items().count(), 0);
    user.draw("Wall", pt(6.0, 6.0), pt(12.0, 6.0));
    user.fill("Thickness", "0.001");
    user.click("Thickness");
    user.press(Key::ArrowDown);
    assert_eq!(user.map().walls[0].thickness, 0.001);
}

#[test]
fn a_problem_leads_to_its_place() {
    let mut user = User::paused("edit");
    user.draw("Door", pt(30.0, 11.0), pt(32.0, 11.0));
    user.press(Key::Escape);
    user.press(Key::Escape);
    user.click("seals nothing: it ends 2.00 units short of a wall");
    user.wait(120);
    assert_eq!(
        (&user.state().picked[..], user.canvas().view.unwrap().centre),
        (&[Item::Door(14)][..], pt(31.0, 11.0))
    );
}

/// Edits land on a running game, which must keep everyone on the floor.
#[test]
fn any_edits_undone_give_back_the_same_map() {
    for seed in 0..6 {
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
        let mut session = Session::new(crate::game::tests::setup("vision-lab", seed, |_| {}));
        let original = session.map().clone();
        for gesture in (0..25).map(Gesture) {
            session.seek(session.cursor().plus(random.random_range(-100..300)));
            let mut map = Map::clone(session.map());
            let items = session.map().items().collect::<Vec<_>>();
            let item = items[random.random_range(0..items.len())];
            let by = pt(
                random.random_range(-4.0..4.0),
                random.random_range(-4.0..4.0),
            );
            match random.random_range(0..6) {
                0 => map.remove(item),
                1 => map.translate(&[item], by),
                2 => _ = map.insert_vertex(item, 0, map.points(item)[0] + by),
                3 => _ = map.remove_vertex(item, 1),
                4 => map.rename(item, &format!("renamed-{}", gesture.0)),
                _ => _ = map.merge(map.excerpt(&[item])),
            }
            session.set_map(map, "edit", gesture).unwrap();
            session.seek(session.cursor().plus(30));
            let Some(moment) = session.moment() else {
                continue;
            };
            for player in moment.game_state.living().iter() {
                assert!(
                    moment
                        .level
                        .can_stand(moment.place(player), &Default::default()),
                    "seed {seed}, {gesture:?}: {player}"
                );
            }
        }
        let edited = session.map().clone();
        for (direction, expected) in [
            (UndoDirection::Undo, original),
            (UndoDirection::Redo, edited),
        ] {
            while session
                .documents()
                .next_step(DocumentKind::Map, direction)
                .is_some()
            {
                session
                    .undo_or_redo(DocumentKind::Map, direction, Gesture(99))
                    .unwrap();
            }
            assert!(
                *session.map() == expected && session.level().map == expected,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_large_map_compiles_in_the_background_and_the_game_follows_the_last_edit() {
    let mut session = Session::new(crate::game::tests::setup("skeld", 1, |_| {}));
    let mut map = Map::clone(session.map());
    let pillars = (0..1_200).map(|index| {
        pt(
            100.0 + f64::from(index % 40) * 2.0,
            f64::from(index / 40) * 2.0,
        )
    });
    map.walls.extend(pillars.map(|at| {
        crate::map::tests::solid("pillar", rectangle(at.x, at.y, at.x + 0.5, at.y + 0.5))
    }));
    for name in ["first", "second", "last"] {
        session
            .set_map(
                Map {
                    name: name.to_owned(),
                    ..map.clone()
                },
                "edit",
                Gesture(1),
            )
            .unwrap();
        assert_eq!(session.level().map.name, "The Skeld");
    }
    map.doors = vec![map.doors[0].clone(); 300];
    assert_eq!(
        session.set_map(map, "edit", Gesture(2)),
        Err(crate::map::MapError::TooManyDoors)
    );
    while session.moment().unwrap().level.map.name != "last" {
        session.poll_compiler().unwrap();
        std::thread::yield_now();
    }
}

#[test]
fn the_end_of_a_game_does_not_cover_the_map_in_the_editor() {
    let mut user = User::paused("watch");
    user.press(Key::End);
    user.wait(120);
    assert!(user.reads(" WIN"));
    user.command("layout edit");
    assert!(!user.reads(" WIN"));
}

#[test]
fn a_game_that_has_not_begun_starts_around_a_button_placed_last() {
    let mut user = User::with_blank_map();
    user.state_mut().session.seek(Tick(0));
    user.draw("Room", pt(2.0, 2.0), pt(36.0, 14.0));
    user.place("Console", &[pt(20.0, 3.0)]);
    user.place("Button", &[pt(8.0, 8.0)]);
    let moment = user.moment();
    assert!(
        moment
            .game_state
            .everyone()
            .iter()
            .all(|player| moment.place(player).within(4.0, pt(8.0, 8.0)))
    );
}

/// The harness fails on a glyph that no bundled font has, and the picker has an emoji on a button.
#[test]
fn a_rooms_colour_picker_opens() {
    let mut user = User::with_blank_map();
    user.draw("Room", pt(2.0, 2.0), pt(12.0, 10.0));
    user.click("Colour picker");
    assert!(egui::Popup::is_any_open(&user.harness.ctx));
}

#[test]
fn a_dragged_room_takes_its_contents_along_in_one_step_unless_ctrl_is_held() {
    let mut user = User::paused("edit");
    let before = user.map().clone();
    let in_medbay = pt(22.0, 12.0);
    user.click_at(in_medbay);
    user.drag_between(in_medbay, in_medbay + pt(0.0, -3.0));
    let moved = |user: &User| -> Vec<String> {
        let items = before
            .items()
            .filter(|&item| before.points(item) != user.map().points(item));
        items.map(|item| before.id(item).to_owned()).collect()
    };
    let expected = "medbay bed-west-1 bed-east-1 bed-west-2 bed-east-2 medbay-jamb-1 medbay-jamb-2 medbay scanner samples medbay";
    assert_eq!(moved(&user).join(" "), expected);
    user.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(*user.map(), before);

    user.harness
        .event(Event::ModifiersChanged(Modifiers::COMMAND));
    user.drag_between(in_medbay, in_medbay + pt(0.0, -3.0));
    assert_eq!(moved(&user), ["medbay"]);
}

#[test]
fn a_room_with_doors_and_a_doorless_opening_is_a_problem_that_points_at_the_opening() {
    let mut map = Map::clone(&crate::sim::tests::SKELD.map);
    map.doors.retain(|door| door.id != "storage-west");
    let found = problems(&crate::map::Level::compile(map).unwrap());
    let unsealed: Vec<_> = found
        .iter()
        .filter(|problem| problem.message.contains("cannot be sealed"))
        .collect();
    assert!(
        unsealed.len() == 1 && unsealed[0].message.starts_with("room Storage"),
        "{unsealed:?}"
    );
    assert!(
        unsealed[0].at.unwrap().within(0.6, pt(28.75, 29.25)),
        "{unsealed:?}"
    );
}
