//! Someone else's game in the window, attached over a real socket.

mod maps;
mod values;

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

use super::*;
use crate::app::command::{GameCommand, TimeTravel};
use crate::app::session::{Breakpoint, Motion};
use crate::game::Condition;
use crate::geom::pt;
use crate::trace::tests::{frame, hello, two_rooms};

/// A game at the other end of the socket.
struct Game(WebSocket<MaybeTlsStream<TcpStream>>);

impl Game {
    fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    fn hear(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }

    /// Waits until the window has sent a map, and sends a frame on it.
    fn play_until_on(&mut self, user: &mut User, map: &Map) {
        user.wait_until(|user| {
            user.session()
                .trace()
                .unwrap()
                .level()
                .is_some_and(|level| *level.map == *map)
        });
        self.play(user, 2.0);
        assert!(*user.moment().level.map == *map);
    }

    /// Sends a frame with one player, and waits until the window has it.
    fn play(&mut self, user: &mut User, time: f64) {
        self.send(frame(
            time,
            json!([{ "id": "a", "at": [32.0 + time, 256] }]),
        ));
        user.wait_until(|user| {
            user.session().attached().is_some_and(|branch| {
                branch
                    .trace()
                    .unwrap()
                    .frames()
                    .last()
                    .is_some_and(|last| last.time == time)
            })
        });
    }
}

impl User {
    fn connect(&mut self, origin: Option<&str>) -> Option<Game> {
        if self.session().connection().is_none() {
            self.execute(Command::Game(GameCommand::ListenOn(0)));
        }
        let mut request = format!(
            "ws://127.0.0.1:{}",
            self.session().connection().unwrap().port()
        )
        .into_client_request()
        .unwrap();
        request.headers_mut().extend(
            origin.map(|origin| (tungstenite::http::header::ORIGIN, origin.parse().unwrap())),
        );
        let (socket, _) = tungstenite::connect(request).ok()?;
        if let MaybeTlsStream::Plain(stream) = socket.get_ref() {
            // Only so that a broken test ends.
            stream
                .set_read_timeout(Some(std::time::Duration::from_secs(60)))
                .unwrap();
        }
        Some(Game(socket))
    }

    /// Attaches a game at 32 pixels to a unit, which has sent its first frame.
    fn attach(&mut self, mut more: Value) -> Game {
        let mut game = self.connect(None).unwrap();
        more["scale"] = json!(32);
        game.send(hello(more));
        game.play(self, 0.0);
        game
    }

    /// Moves the end of the first wall, and gives the map as it is then.
    fn move_wall(&mut self, y: f64) -> Map {
        let mut map = self.map().clone();
        map.walls[0].points[1] = pt(5.0, y);
        self.execute(Command::SetMap {
            map: map.clone().into(),
            label: "move a wall".to_owned(),
        });
        self.wait(3);
        self.wait_until(|user| !user.session().is_rereading());
        map
    }
}

#[test]
fn the_cursor_follows_a_live_game_goes_back_meanwhile_and_returns_with_a_click() {
    let mut user = User::paused("attach");
    assert!(user.sees("new Ghostlight("));
    let mut game = user.attach(json!({}));
    game.play(&mut user, 1.0);
    assert_eq!(
        (user.session().cursor(), user.session().time().motion()),
        (Tick(60), Motion::Following)
    );
    user.press(Key::Home);
    game.play(&mut user, 2.0);
    assert_eq!(user.session().cursor(), Tick(0));
    user.click("Go live");
    assert_eq!(user.session().cursor(), Tick(120));

    game.send(hello(json!({ "name": "Again", "scale": 32 })));
    game.play(&mut user, 50.0);
    assert_eq!(user.titles(), ["Your game, 0:02.0", "Again, live"]);
    drop(game);
    user.wait_until(|user| user.session().attached().is_none());
    assert!(user.sees("Waiting on ws://127.0.0.1:"));
}

#[test]
fn a_live_game_is_kept_across_a_restart_and_can_be_saved_at_any_time() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "attach");
    let mut game = user.attach(json!({ "name": "Moth" }));
    game.play(&mut user, 1.0);
    let path = user.path("so-far.jsonl");
    user.click("Save trace as");
    user.enter(path.to_str().unwrap());
    assert_eq!(std::fs::read_to_string(&path).unwrap().lines().count(), 3);
    game.play(&mut user, 2.0);
    user.press(Key::M);
    let condition = Condition::Sees {
        observer: PlayerId(1),
        other: PlayerId(20),
    };
    let breakpoints = vec![Breakpoint {
        condition,
        enabled: true,
    }];
    user.execute(Command::TimeTravel(TimeTravel::SetBreakpoints(
        breakpoints.clone(),
    )));
    // Another map leaves the game alone.
    user.execute(Command::BundledMap(1));
    game.play(&mut user, 3.0);

    let user = user.restart(home.path(), "attach");
    let branch = user.session().branches().unwrap().current();
    assert_eq!(
        (branch.title(), branch.bookmarks.len(), branch.is_unsaved()),
        ("Moth, 0:03.0".to_owned(), 1, true)
    );
    assert!(user.session().connection().is_none());
    assert_eq!(user.session().breakpoints().all(), breakpoints);
}

#[test]
fn a_page_from_elsewhere_is_turned_away_until_it_is_allowed() {
    let mut user = User::paused("attach");
    for origin in [
        "null",
        "http://localhost.example",
        "http://127.0.0.1.example:80",
        "https://games.example",
    ] {
        assert!(user.connect(Some(origin)).is_none(), "{origin}");
    }
    user.wait_until(|user| user.sees("A page of https://games.example was turned away"));
    user.click("Allow it");
    for origin in [
        "https://games.example",
        "http://localhost:8000",
        "http://[::1]:5173",
    ] {
        assert!(user.connect(Some(origin)).is_some(), "{origin}");
    }
    let _first = user.connect(None).unwrap();
    assert!(user.connect(None).is_none());
}

#[test]
fn a_game_whose_branch_is_deleted_is_hung_up_on_so_that_it_can_begin_again() {
    let mut user = User::paused("attach");
    let mut game = user.attach(json!({ "map": null }));
    let id = user.session().current_branch_id().unwrap();
    user.execute(Command::NextSeed);
    user.execute(Command::DiscardThen(Command::DeleteBranch(id).into()));
    game.send(frame(1.0, json!([])));
    user.wait_until(|user| !user.session().connection().unwrap().is_connected());
    assert!(user.session().attached().is_none());
    user.attach(json!({}));
}

#[test]
fn a_breakpoint_meets_an_event_that_comes_after_its_frame_and_pauses_the_game() {
    let mut user = User::paused("attach");
    let mut game = user.attach(json!({ "steps": true }));
    user.execute(Command::TimeTravel(TimeTravel::SetBreakpoints(vec![
        Breakpoint {
            condition: Condition::default(),
            enabled: true,
        },
    ])));
    game.play(&mut user, 1.0);
    game.send(json!({ "type": "event", "time": 1.0, "kind": "kill", "victim": "a" }));
    user.wait_until(|user| !user.session().time().is_playing());
    assert_eq!(
        (user.session().cursor(), game.hear()),
        (Tick(60), json!({ "type": "pause" }))
    );

    // Other work keeps the port, and does not leave the game paused.
    user.execute(Command::DiscardThen(Command::StartAfresh.into()));
    assert_eq!(game.hear(), json!({ "type": "resume" }));
    assert!(user.session().connection().is_some());
}

#[test]
fn a_trace_on_a_map_with_no_floor_yet_comes_back() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "attach");
    let mut game = user.attach(json!({ "name": "Moth", "map": null }));
    game.play(&mut user, 1.0);
    user.execute(Command::NewMap);
    user.wait(3);
    user.wait_until(|user| !user.session().is_rereading());
    game.play(&mut user, 2.0);
    assert!(
        user.session()
            .view()
            .unwrap()
            .level
            .as_ref()
            .is_some_and(|level| !level.has_floor())
    );
    let user = user.restart(home.path(), "attach");
    assert_eq!(user.titles(), ["Moth, 0:02.0"]);
}

#[test]
fn playing_up_to_the_newest_frame_resumes_a_paused_game() {
    let mut user = User::paused("attach");
    let mut game = user.attach(json!({ "steps": true }));
    game.play(&mut user, 0.1);
    user.execute(Command::PlayPause);
    user.press(Key::Home);
    user.execute(Command::PlayPause);
    user.wait_until(|user| user.session().time().motion() == Motion::Following);
    assert_eq!(
        [game.hear(), game.hear()],
        [json!({ "type": "pause" }), json!({ "type": "resume" })]
    );
}

#[test]
fn the_scale_that_was_chosen_for_one_game_ends_with_listening() {
    let mut user = User::paused("attach");
    let _first = user.attach(json!({}));
    let units = crate::trace::Units {
        scale: 8.0,
        y_up: true,
    };
    user.execute(Command::Game(GameCommand::Units(Some(units))));
    user.wait(3);
    user.execute(Command::Game(GameCommand::StopListening));
    let _second = user.attach(json!({}));
    assert_eq!(
        user.session()
            .attached()
            .unwrap()
            .trace()
            .unwrap()
            .units()
            .scale,
        32.0
    );
}
