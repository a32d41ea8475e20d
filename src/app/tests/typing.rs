//! What is typed or answered is taken, or refused with the reason. It is never dropped in silence.

use super::*;
use crate::geom::pt;

#[test]
fn a_tunable_takes_a_comma_a_percentage_and_its_unit_and_refuses_the_rest_aloud() {
    let mut user = User::paused("tune");
    let alpha = |user: &User| user.session().params().ghost.base_alpha;
    for (typed, wanted) in [("0,8", 0.8), ("35%", 0.35)] {
        user.fill("ghost.base_alpha value", typed);
        assert_eq!(alpha(&user), wanted);
    }
    user.fill("vision.crew_radius value", "7 units");
    assert_eq!(user.session().params().vision.crew_radius, 7.0);
    for typed in ["NaN", "80", "dim"] {
        user.fill("ghost.base_alpha value", typed);
        user.wait(20);
        assert!(
            alpha(&user) == 0.35 && user.reads(&format!("“{typed}”")),
            "{typed}"
        );
    }
}

#[test]
fn escape_abandons_a_value_and_a_field_that_was_only_visited_keeps_all_its_digits() {
    let mut user = User::paused("tune");
    user.fill("vision.crew_radius value", "6.123456789");
    user.type_into("vision.crew_radius value", "9");
    user.press(Key::Escape);
    user.click("vision.crew_radius value");
    user.press(Key::Enter);
    assert_eq!(user.session().params().vision.crew_radius, 6.123456789);
    user.fill("vision.crew_radius value", "9");
    assert_eq!(user.session().params().vision.crew_radius, 9.0);
}

#[test]
fn a_value_in_properties_is_taken_before_a_drag_a_click_or_another_tab() {
    let leave: [fn(&mut User); 3] = [
        |user| user.drag_between(pt(60.0, 2.0), pt(66.0, 5.0)),
        |user| user.click_at(pt(34.0, 8.0)),
        |user| user.click("Tasks"),
    ];
    for leave in leave {
        for (field, typed) in [("Thickness", "0.75"), ("Id", "screen")] {
            let mut user = User::paused("edit");
            user.scribble();
            user.click("Select tool");
            user.type_into(field, typed);
            leave(&mut user);
            let wall = user.map().walls.last().unwrap();
            assert!(
                wall.thickness.to_string() == typed || wall.id == typed,
                "{field}"
            );
        }
    }
}

#[test]
fn backspace_and_undo_take_back_a_corner_and_leave_the_last_room_alone() {
    let mut user = User::with_blank_map();
    user.draw("Room", pt(2.0, 5.0), pt(12.0, 15.0));
    let corners = [pt(22.0, 5.0), pt(34.0, 5.0), pt(34.0, 15.0)];
    user.click_at(corners[0]);
    for _ in 0..2 {
        user.press(Key::Backspace);
    }
    for at in corners.into_iter().chain([pt(28.0, 20.0), pt(22.0, 20.0)]) {
        user.click_at(at);
    }
    user.press(Key::Backspace);
    user.chord(Modifiers::COMMAND, Key::Z);
    user.press(Key::Enter);
    assert!(user.map().rooms.len() == 2 && user.map().rooms[1].outline == corners);
}

#[test]
fn the_import_dialog_keeps_its_answers_through_a_stray_click_an_escape_and_a_question() {
    let mut user = User::paused("edit");
    user.scribble();
    user.with_file("import a map", Path::new("tests/formats/tiles.tmx"));
    user.fill("Pixels to a unit", "7");
    user.click_with(PointerButton::Primary, egui::pos2(5.0, 400.0));
    user.type_into("Pixels to a unit", "9");
    user.press(Key::Escape);
    user.click("Import");
    user.click("Cancel");
    assert!(
        user.reads("Pixels to a unit")
            && user
                .harness
                .get_all_by_label("Pixels to a unit")
                .any(|field| field.value().as_deref() == Some("7"))
    );
}
