//! Someone else's game in the window, opened from a file.

use serde_json::{Value, json};
use strum::VariantArray;

use super::*;
use crate::app::command::TimeTravel;
use crate::app::session::Breakpoint;
use crate::game::Condition;
use crate::geom::pt;
use crate::paint::{Heat, Overlay, Viewpoint};
use crate::trace::tests::{event, frame, frames, hello, text_of};

impl User {
    fn open_trace(&mut self, messages: &[Value]) {
        let path = self.path("game.jsonl");
        std::fs::write(&path, text_of(messages)).unwrap();
        self.with_file("open a map", &path);
    }
}

/// Ada sees Bo through a wall from 1 s on, kills him, and is voted out by a crowd of thirty.
fn eventful_game() -> Vec<Value> {
    let players = json!([{ "id": "a", "name": "Ada", "color": "#101040", "role": "impostor" }, { "id": "b", "name": "Bo" }]);
    let in_frame = |time: f64| {
        let ada = json!({
            "id": "a", "at": [9, 1.0 + time / 4.0], "radius": 5, "sees": if time < 1.0 { vec![] } else { vec!["b"] },
            "thought": format!("Second {time:.0}"), "values": { "hunger": time }, "path": [[9, 1], [2, 8]], "suspicions": { "b": time / 4.0 },
        });
        let crowd = (0..30).filter(|_| time >= 2.0).map(
            |seat| json!({ "id": format!("p{seat}"), "at": [20, 1.0 + f64::from(seat) / 4.0] }),
        );
        [ada, json!({ "id": "b", "at": [12, 1] })]
            .into_iter()
            .chain(crowd)
            .collect()
    };
    let mut dark = frame(
        3.1,
        json!([{ "id": "b", "state": "ghost" }, { "id": "a", "sees": [] }]),
    );
    (
        dark["bodies"],
        dark["sabotage"],
        dark["task_bar"],
        dark["closed"],
    ) = (
        json!([{ "id": "b", "at": [12, 1] }]),
        json!("reactor"),
        json!(0.4),
        json!(["hatch"]),
    );
    let ending = vec![
        event(3.1, "kill", json!({ "killer": "a", "victim": "b" })),
        dark,
        event(4.0, "report", json!({ "player": "p29", "victim": "b" })),
        event(
            4.0,
            "statement",
            json!({ "player": "p29", "speech": "It was her", "claims": [{ "claim": "saw", "player": "a", "at": [9, 1], "tick": 3 }] }),
        ),
        event(4.0, "vote", json!({ "player": "p29", "target": "a" })),
        frame(5.0, json!([])),
        event(5.0, "verdict", json!({ "ejected": "a" })),
        frame(
            6.0,
            json!([{ "id": "a", "state": "ghost" }, { "id": "p3", "state": "gone" }]),
        ),
        event(7.0, "end", json!({ "winner": "crew", "cause": "ejection" })),
    ];
    let tunables = json!([{ "key": "ghost.base_alpha", "value": 0.9 }]);
    [
        vec![hello(
            json!({ "name": "Moth", "players": players, "tunables": tunables }),
        )],
        frames(0.0, 3.0, in_frame),
        ending,
    ]
    .concat()
}

#[test]
fn a_trace_opens_beside_the_users_work_and_a_click_goes_to_a_finding() {
    let mut user = User::paused("inspect");
    let tuning = user.session().params().clone();
    user.open_trace(&eventful_game());
    assert_eq!(
        (user.session().params(), user.state().looks.ghost.base_alpha),
        (&tuning, 0.9)
    );
    user.click("Ada saw Bo through the east wall of Storage, from 0:01.0 to 0:03.0");
    assert_eq!(
        (user.session().cursor(), user.state().options.selected),
        (Tick(60), Some(PlayerId(0)))
    );
    user.click("Step forward");
    assert_eq!(user.session().cursor(), Tick(63));
    user.execute(Command::ShowTab(Tab::Agent));
    user.wait(2);
    assert!(user.sees("Second 1") && user.sees("hunger: 1.05"));

    user.execute(Command::TimeTravel(TimeTravel::SetBreakpoints(vec![
        Breakpoint {
            condition: Condition::default(),
            enabled: true,
        },
    ])));
    user.execute(Command::TimeTravel(TimeTravel::RunUntil));
    user.wait_until(|user| !user.session().time().is_playing());
    assert_eq!(user.session().cursor(), Tick(186));
}

#[test]
fn every_tab_and_overlay_shows_a_trace_at_any_moment_by_its_own_names() {
    let mut user = User::paused("attach");
    user.open_trace(&eventful_game());
    Overlay::VARIANTS
        .iter()
        .for_each(|&overlay| user.execute(Command::Overlay(overlay)));
    let stops = [
        (0, 31, Heat::Exposure),
        (70, 0, Heat::Suspicion),
        (200, 1, Heat::Traffic),
        (250, 31, Heat::Kills),
        (310, 0, Heat::Traffic),
        (420, 5, Heat::Suspicion),
    ];
    for (index, (tick, seat, heat)) in stops.into_iter().enumerate() {
        user.execute(Command::Seek(Tick(tick)));
        user.execute(Command::Heat(heat));
        user.execute(Command::View(if index % 3 == 0 {
            Viewpoint::Player(PlayerId(seat))
        } else {
            Viewpoint::Spectator
        }));
        user.execute(Command::Select(PlayerId(seat)));
        // The Ghost lab and the Seats tab are about our own colours.
        for tab in Tab::ALL
            .into_iter()
            .filter(|tab| !matches!(tab, Tab::GhostLab | Tab::Seats))
        {
            user.execute(Command::ShowTab(tab));
            user.wait(2);
            for colour in ["Red ", "Red'", "Blue", "Green", "Yellow"] {
                assert!(
                    !user.sees(colour) && !user.reads(colour),
                    "{colour} in {tab:?} at {tick}"
                );
            }
        }
    }
}

#[test]
fn players_off_the_floor_get_an_offer_of_the_right_scale() {
    let mut user = User::paused("inspect");
    let spread = frames(
        0.0,
        1.0,
        |time| json!([{ "id": "a", "at": [40.0 + time, 300] }, { "id": "b", "at": [650, 40] }]),
    );
    user.open_trace(&[vec![hello(json!({}))], spread].concat());
    assert!(user.reads("Most players are off the floor"));
    user.click("Use a scale of 32, with y down");
    assert!(
        user.moment()
            .level
            .walk
            .contains(user.moment().place(PlayerId(1)))
            && !user.reads("off the floor")
    );
}

#[test]
fn opening_a_trace_leaves_the_reference_picture() {
    let mut user = User::paused("edit");
    user.execute(Command::Open("docs/window.png".into()));
    user.open_trace(&eventful_game());
    assert!(user.app().workbench.panels.editor.picture().is_some());
}

#[test]
fn the_traffic_heat_map_counts_players_only_while_they_were_there() {
    let mut user = User::paused("attach");
    let messages = [
        hello(json!({ "players": [{ "id": "late" }] })),
        frame(0.0, json!([{ "id": "early", "at": [3, 8] }])),
        frame(
            5.0,
            json!([{ "id": "early", "state": "gone" }, { "id": "late", "at": [19, 8] }]),
        ),
    ];
    user.open_trace(&messages);
    user.execute(Command::Seek(Tick(300)));
    let floor_at = |user: &mut User| {
        user.wait(3);
        let (view, picture) = (user.app().workbench.canvas.view.unwrap(), user.screenshot());
        [pt(3.0, 8.0), pt(0.12, 0.12)].map(|place| {
            let pos = view.screen_from_world(place);
            picture[(pos.x as usize, pos.y as usize)]
        })
    };
    user.wait_until(|user| !user.app().workbench.canvas.camera.is_moving());
    user.execute(Command::Heat(Heat::Kills));
    let [walked, origin] = floor_at(&mut user);
    user.execute(Command::Heat(Heat::Traffic));
    let with_heat = floor_at(&mut user);
    assert!(with_heat[0] != walked && with_heat[1] == origin);
}

#[test]
fn a_chosen_finding_marks_its_wall_and_more_slack_excuses_it() {
    let mut user = User::paused("inspect");
    // The thin wall ends at y = 4, so it is between them by half a unit.
    let players =
        json!([{ "id": "a", "at": [3, 3.5], "sees": ["b"] }, { "id": "b", "at": [7, 3.5] }]);
    user.open_trace(
        &[
            vec![hello(json!({}))],
            frames(0.0, 2.0, |_| players.clone()),
        ]
        .concat(),
    );
    let is_wall_marked = |user: &mut User| {
        user.wait_until(|user| !user.canvas().camera.is_moving());
        user.wait(3);
        let pos = user.on_canvas(pt(4.9, 1.5));
        user.screenshot()[(pos.x as usize, pos.y as usize)] == crate::paint::color::WARNING
    };
    assert!(!is_wall_marked(&mut user));
    user.click("a saw b through");
    assert!(is_wall_marked(&mut user));

    user.fill("Slack in distance", "1");
    user.wait_until(|user| !user.session().is_rereading());
    assert!(!is_wall_marked(&mut user) && user.sees("Nothing disagrees"));
}
