//! The edits of the map that reach an attached game.

use super::*;

#[test]
fn pause_step_and_map_edits_reach_only_a_game_that_asks_for_them() {
    for asks in [true, false] {
        let mut user = User::paused("attach");
        let mut game = user.attach(json!({ "steps": asks, "takes_maps": asks, "tunables": [{ "key": "on", "value": false }] }));
        user.execute(Command::PlayPause);
        user.click("Step forward");
        game.play(&mut user, 0.5);
        assert_eq!(user.session().cursor(), Tick(if asks { 30 } else { 0 }));
        user.click("Go live");
        let map = user.move_wall(7.0);
        game.play(&mut user, 1.0);
        assert_eq!(*user.moment().level.map, map);
        user.click("on");

        let heard = Vec::from_iter((0..if asks { 5 } else { 1 }).map(|_| game.hear()));
        let types = Vec::from_iter(
            heard
                .iter()
                .map(|message| message["type"].as_str().unwrap()),
        );
        assert_eq!(
            types,
            if asks {
                &["pause", "step", "resume", "map", "set"][..]
            } else {
                &["set"]
            }
        );
        assert!(
            !asks
                || heard[3]["sight_segments"].is_array()
                    && heard[3]["map"]["walls"][0]["points"][1] == json!([5.0, 7.0])
        );
    }
}

#[test]
fn a_wall_that_is_sent_to_a_game_on_the_users_map_does_not_stand_in_its_past() {
    let mut user = User::paused("attach");
    let level = Some(user.session().level().clone());
    let ctx = user.harness.ctx.clone();
    let view = crate::trace::View {
        level,
        ..Default::default()
    };
    user.app_mut().listen(&ctx, 0, Vec::new(), view).unwrap();
    let mut game = user.attach(json!({ "takes_maps": true }));
    game.play(&mut user, 1.0);
    let before = user.map().clone();
    let mut after = before.clone();
    after.walls.pop();
    user.execute(Command::SetMap {
        map: after.clone().into(),
        label: "delete".to_owned(),
    });
    user.wait(3);
    game.play(&mut user, 2.0);
    user.wait_until(|user| !user.session().is_rereading());
    let history = user.session().history().unwrap();
    assert!(*history.at(Tick(30)).level.map == before && *history.at(Tick(120)).level.map == after);

    game.send(hello(json!({ "takes_maps": true })));
    game.play(&mut user, 0.5);
    assert!(
        *user.moment().level.map == after,
        "a game that starts again gets the edit"
    );
}

#[test]
fn a_game_that_starts_again_gets_every_edit_and_another_game_gets_none() {
    for is_map_chosen in [false, true] {
        let mut user = User::paused("attach");
        let mut game = user.attach(json!({ "takes_maps": true }));
        if is_map_chosen {
            let view = crate::trace::View {
                level: Some(user.session().level().clone()),
                ..Default::default()
            };
            let ctx = user.harness.ctx.clone();
            user.app_mut().listen(&ctx, 0, Vec::new(), view).unwrap();
            // What was chosen outlasts a change of port.
            user.execute(Command::Game(GameCommand::ListenOn(0)));
            game = user.attach(json!({ "takes_maps": true, "map": null }));
        }
        user.move_wall(6.0);
        user.move_wall(7.0);
        drop(game);
        user.wait_until(|user| user.session().attached().is_none());
        let edited = user.move_wall(8.0);

        let own_map = if is_map_chosen {
            Value::Null
        } else {
            two_rooms()
        };
        let mut game = user.attach(json!({ "takes_maps": true, "map": own_map }));
        game.play_until_on(&mut user, &edited);
        assert_eq!(
            game.hear()["map"]["walls"][0]["points"][1],
            json!([5.0, 8.0])
        );

        user.move_wall(9.0);
        assert_eq!(
            game.hear()["map"]["walls"][0]["points"][1],
            json!([5.0, 9.0])
        );

        let mut other = two_rooms();
        other["name"] = json!("Level 2");
        game.send(hello(json!({ "takes_maps": true, "map": other })));
        game.play(&mut user, 5.0);
        assert_eq!(user.moment().level.map.name == "Level 2", !is_map_chosen);
    }
}

#[test]
fn edits_reach_a_game_after_a_restart_of_both_and_its_backlog_stays_on_the_old_map() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "attach");
    let _before = user.attach(json!({ "takes_maps": true }));
    let edited = user.move_wall(7.0);

    let mut user = user.restart(home.path(), "attach");
    let mut game = user.connect(None).unwrap();
    game.send(hello(json!({ "takes_maps": true, "scale": 32 })));
    game.play(&mut user, 0.0);
    game.play_until_on(&mut user, &edited);
    assert_eq!(
        game.hear()["map"]["walls"][0]["points"][1],
        json!([5.0, 7.0])
    );
    assert!(*user.session().history().unwrap().at(Tick(0)).level.map != edited);

    let port = user.session().connection().unwrap().port();
    user.click("Stop listening");
    assert_eq!(user.session().listen_options().port, Some(port));
}
