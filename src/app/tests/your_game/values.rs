//! An attached game's values: sliders, presets and exports.

use super::*;

#[test]
fn a_slider_reaches_the_game_in_its_own_units_undoes_and_saves_as_a_preset() {
    let mut user = User::paused("attach");
    let own = user.session().params().clone();
    let tunables = json!([{ "key": "vision.crew_radius", "value": 96 }, { "key": "lives", "value": 3, "range": [1, 9], "step": 1 }]);
    let mut game = user.attach(json!({ "tunables": tunables }));
    user.fill("vision.crew_radius value", "6.5");
    assert_eq!(
        game.hear(),
        json!({ "type": "set", "values": { "vision.crew_radius": 208.0 } })
    );
    user.fill("lives value", "7");
    assert_eq!(game.hear()["values"], json!({ "lives": 7 }));

    let path = user.path("mine.ron");
    user.click("Save as preset");
    user.enter(path.to_str().unwrap());
    assert_eq!(
        crate::files::load_preset(&path).unwrap().vision.crew_radius,
        6.5
    );
    for expected in [json!({ "lives": 3 }), json!({ "vision.crew_radius": 96 })] {
        user.chord(Modifiers::COMMAND, Key::Z);
        assert_eq!(game.hear()["values"], expected);
    }
    user.click("Send my tuning");
    assert_eq!(
        game.hear()["values"],
        json!({ "vision.crew_radius": 160.0 })
    );
    // Saving the user's own tuning to that file keeps the game's own keys in it.
    crate::files::save_preset(&path, &crate::files::load_preset(&path).unwrap()).unwrap();
    user.click("Send a preset");
    user.enter(path.to_str().unwrap());
    assert_eq!(
        game.hear()["values"],
        json!({ "lives": 7, "vision.crew_radius": 208.0 })
    );
    assert_eq!(*user.session().params(), own);
}

#[test]
fn the_save_key_writes_the_games_values_also_past_the_ends_of_our_sliders() {
    let mut user = User::paused("attach");
    let mut game =
        user.attach(json!({ "tunables": [{ "key": "vision.crew_radius", "value": 40 * 32 }] }));
    let path = user.path("far.ron");
    user.chord(Modifiers::COMMAND, Key::S);
    user.enter(path.to_str().unwrap());
    user.fill("vision.crew_radius value", "6");
    game.hear();
    user.click("Send a preset");
    user.enter(path.to_str().unwrap());
    assert_eq!(
        game.hear()["values"],
        json!({ "vision.crew_radius": 1280.0 })
    );

    // The value stays in the file until its own slider moves.
    let mut opened = crate::files::load_preset(&path).unwrap();
    opened.ghost.base_alpha = 0.3;
    crate::files::save_preset(&path, &opened).unwrap();
    let values = crate::files::load_preset_values(&path).unwrap();
    assert_eq!(values["vision.crew_radius"].to_string(), "40");

    // Our own tuning takes that value's place.
    crate::files::save_preset(&path, user.session().params()).unwrap();
    let values = crate::files::load_preset_values(&path).unwrap();
    assert_eq!(values["vision.crew_radius"].to_string(), "5");
}

#[test]
fn a_project_is_exported_with_the_values_that_tuning_shows() {
    let mut user = User::paused("attach");
    let _game = user.attach(json!({ "tunables": [{ "key": "vision.crew_radius", "value": 96 }] }));
    user.fill("vision.crew_radius value", "6.5");
    let exported_radius = |user: &mut User| {
        let folder = user.path("project");
        user.with_file("for the web", &folder);
        crate::files::load_preset(&folder.join("ship/tuning.json"))
            .unwrap()
            .vision
            .crew_radius
    };
    assert_eq!(exported_radius(&mut user), 6.5);
    user.click("Your own tuning");
    assert_eq!(exported_radius(&mut user), 5.0);
}
