//! `listen`, `audit`, and the other commands on a trace.

use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};

use serde_json::{Value, json};
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

use super::{ghostlight, ghostlight_in, json_lines, printed_json, stderr, stdout};

/// `listen` on a free port, with a game connected to it.
struct Listening {
    program: Child,
    messages: BufReader<ChildStderr>,
    game: WebSocket<MaybeTlsStream<TcpStream>>,
}

impl Listening {
    fn start(output: &Path, flags: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ghostlight"));
        command
            .args(["listen", "--port", "0", "-o"])
            .arg(output)
            .args(flags.split_whitespace());
        let mut program = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut messages = BufReader::new(program.stderr.take().unwrap());
        let mut line = String::new();
        messages.read_line(&mut line).unwrap();
        let address = line[line.find("ws://127.0.0.1:").unwrap()..].trim();
        Self {
            game: tungstenite::connect(address).unwrap().0,
            program,
            messages,
        }
    }

    fn send(&mut self, message: Value) {
        self.game
            .send(Message::text(format!("{message:#}")))
            .unwrap();
    }

    /// Hangs up with no goodbye, as a crash does. Gives whether the program succeeded, and what it said.
    fn crash(mut self) -> (bool, String) {
        drop(self.game);
        let mut said = String::new();
        self.messages.read_to_string(&mut said).unwrap();
        (self.program.wait().unwrap().success(), said)
    }
}

/// On the Skeld at 32 pixels to a unit, one player sees the other from Cafeteria into Storage, behind a closed door.
fn sighting(time: f64) -> Value {
    let players = json!([{ "id": "a", "at": [1088, -256], "sees": ["b"] }, { "id": "b", "at": [1088, -704] }]);
    json!({ "type": "frame", "time": time, "closed": ["cafeteria-south"], "players": players })
}

#[test]
fn listen_sends_the_values_that_a_game_lists_and_writes_a_trace_that_audits_by_them() {
    for name in ["game.jsonl", "game.jsonl.gz"] {
        let folder = tempfile::tempdir().unwrap();
        let mut listening = Listening::start(
            &folder.path().join(name),
            "--set vision.crew_radius=20 --set lives=4 --set kill.range=2",
        );
        let tunables = json!([{ "key": "vision.crew_radius", "value": 160 }, { "key": "lives", "value": 1, "range": [0, 9], "step": 1 }]);
        listening.send(json!({ "type": "hello", "version": 1, "scale": 32, "y_up": true, "tunables": tunables }));
        let set: Value =
            serde_json::from_str(listening.game.read().unwrap().to_text().unwrap()).unwrap();
        assert_eq!(
            set,
            json!({ "type": "set", "values": { "lives": 4, "vision.crew_radius": 640.0 } })
        );
        listening.send(sighting(10.0));
        listening.game.send(Message::text("oops")).unwrap();
        listening
            .game
            .send(Message::binary(sighting(11.5).to_string()))
            .unwrap();
        let (has_succeeded, said) = listening.crash();
        assert!(
            has_succeeded
                && said.contains("line 3: this is not a message")
                && said.contains("does not list `kill.range`"),
            "{said}"
        );

        let audit =
            |flags: &str| ghostlight_in(folder.path(), &format!("audit @{name} {flags}")).assert();
        let expected = json!({
            "kind": "sight_through_wall", "player": "a", "target": "b", "from": 10.0, "to": 11.5, "at": [1088.0, -256.0],
            "blocked_by": "door cafeteria-south", "game": 1, "text": "a saw b through the closed door cafeteria-south, from 0:00.0 to 0:01.5",
        });
        assert_eq!(
            printed_json(&audit("--map skeld --json").code(1))["findings"],
            json!([expected])
        );
        assert!(stderr(&audit("").success()).contains("the game has no map"));
        assert!(
            stdout(&audit("--set vision.crew_radius=3").code(1))
                .contains("14.0 units away, past a radius of 3.0")
        );
        assert!(
            stderr(&audit("--set vision.crew_raduis=3").code(1)).contains("vision.crew_radius")
        );
    }
}

#[test]
fn a_game_that_floods_and_never_reads_is_taken_whole_and_one_past_the_limit_keeps_what_came_before()
{
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let mut listening = Listening::start(&path, "--preset default");
    listening.send(
        json!({ "type": "hello", "version": 1, "tunables": [{ "key": "kill.range", "value": 1 }] }),
    );
    for frame in 0..5_000 {
        listening.send(sighting(f64::from(frame) / 1e3));
    }
    _ = listening
        .game
        .send(Message::binary(vec![b' '; (16 << 20) + 1]));
    let (has_succeeded, said) = listening.crash();
    assert!(!has_succeeded && said.contains("16 MiB"), "{said}");
    assert_eq!(
        json_lines(&std::fs::read_to_string(path).unwrap()).len(),
        5_002
    );
}

#[test]
fn our_own_game_is_written_as_a_trace_that_checks_audits_and_draws() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| ghostlight_in(folder.path(), arguments).assert();
    run("run --map vision-lab --seed 4 --trace @run.jsonl --record @game.glr").success();
    run("replay @game.glr --trace @replay.jsonl").success();
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    assert_eq!(read("run.jsonl"), read("replay.jsonl"));
    assert!(stdout(&run("check @run.jsonl").success()).ends_with("valid trace\n"));
    assert_eq!(
        stdout(&run("audit @run.jsonl").success()),
        "No finding, with a slack of 0.2 s and 0.15 units.\n"
    );
    run("render --recording @run.jsonl --tick 200 --view red --size 320x180 -o @a.png").success();
    run(
        "render --recording @run.jsonl --map skeld --tick 200 --until 210 --size 320x180 -o @a.gif",
    )
    .success();
    assert!(read("a.png").len() > 1_000 && read("a.gif").len() > 1_000);
    run("render --recording @game.glr --map skeld -o @a.png").code(2);
    assert!(
        stderr(&run("render --recording @run.jsonl --select nobody -o @a.png").code(1))
            .contains("no player `nobody`")
    );
}

#[test]
fn every_kind_of_recorded_edit_makes_a_trace_that_audits_clean() {
    let folder = tempfile::tempdir().unwrap();
    let trace = folder.path().join("game.jsonl.gz");
    for name in [
        "recording-1-maps",
        "recording-1-interventions",
        "recording-1-rules",
        "recording-2-keyboard",
    ] {
        // An old recording may no longer replay the same, but its trace is of the game that it stored.
        _ = ghostlight(&format!("replay @{name}.glr --trace"))
            .arg(&trace)
            .assert();
        let audit = ghostlight("audit").arg(&trace).assert();
        assert!(
            stdout(&audit).starts_with("No finding") && stderr(&audit).is_empty(),
            "{name}: {}{}",
            stdout(&audit),
            stderr(&audit)
        );
    }
}

#[test]
fn listen_takes_a_page_from_elsewhere_only_if_its_origin_is_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let Listening {
        mut program,
        game,
        messages: _kept_open,
    } = Listening::start(
        &folder.path().join("game.jsonl"),
        "--allow-origin https://mine.example",
    );
    let MaybeTlsStream::Plain(stream) = game.get_ref() else {
        unreachable!()
    };
    let address = format!("ws://{}", stream.peer_addr().unwrap());
    let status_for = |origin: &str| {
        let request = tungstenite::ClientRequestBuilder::new(address.parse().unwrap())
            .with_header("Origin", origin);
        match tungstenite::connect(request) {
            Ok((_, response)) => response.status(),
            Err(tungstenite::Error::Http(response)) => response.status(),
            Err(error) => panic!("{error}"),
        }
    };
    let is_refused =
        ["https://other.example", "https://mine.example"].map(|origin| status_for(origin) == 403);
    program.kill().unwrap();
    program.wait().unwrap();
    assert_eq!(is_refused, [true, false]);
}
