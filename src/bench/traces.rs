//! Traces: a long one to open, a live one to take in, and our own games to audit.

use std::path::Path;

use serde_json::{Value, json};

use super::skeld;
use crate::files;
use crate::game::{History, Run, Setup};
use crate::params::Params;
use crate::sim::Tick;
use crate::trace::{self, Received, Trace, View};

/// The lines of a game that sends all about every player in every frame, 60 times a second.
pub(super) fn full_frames(history: &History, frames: u32) -> Vec<String> {
    let hello = json!({ "type": "hello", "version": 1, "map": files::map_json(&history.at(Tick(0)).level.map) });
    let frame = |tick: Tick| {
        let now = history.at(tick);
        let player = |player| {
            json!({
                "id": now.name(player),
                "at": now.place(player).rounded(1e3),
                "state": if !now.game_state.is_alive(player) { "ghost" } else if now.is_hidden(player) { "hidden" } else { "alive" },
                "radius": now.game_state.vision_radius(player, now.rules),
                "sees": now.status(player).sees.iter().map(|other| now.name(other)).collect::<Value>(),
            })
        };
        let closed: Value = now
            .game_state
            .closed
            .iter()
            .map(|door| &*now.level.map.doors[door.index()].id)
            .collect();
        json!({ "type": "frame", "time": tick.seconds(), "closed": closed, "players": history.seats().iter().map(player).collect::<Value>() })
    };
    std::iter::once(hello)
        .chain((0..frames).map(Tick).map(frame))
        .map(|message| message.to_string())
        .collect()
}

/// Opens and audits a file as the window does. Gives its last game, to be measured while it is held.
pub fn open_trace(path: &Path) -> impl Sized + use<> {
    trace::load_games(path, &View::default()).expect("the trace is valid")
}

/// A trace that takes in one line at a time, as that of an attached game does.
pub struct LiveTrace(Trace);

impl Default for LiveTrace {
    fn default() -> Self {
        Self(Trace::new(View::default(), 1).expect("it has no map to refuse"))
    }
}

impl LiveTrace {
    pub fn take(&mut self, line: &str) {
        self.0.take(Received::new(line.as_bytes()));
    }
}

/// What the audit finds in the trace of our own game of that seed, on the Skeld.
pub fn findings_in_own_game(seed: u64) -> Vec<String> {
    let mut run =
        Run::new(&Setup::new(skeld(), Params::default(), seed)).expect("the Skeld hosts a game");
    run.wait_for(Tick::NEVER)
        .expect("built-in agents do not fail");
    let mut trace = LiveTrace::default().0.without_lines();
    for line in
        trace::trace_of(run.history(), |_| "#FFFFFF".to_owned()).split(|&byte| byte == b'\n')
    {
        trace.take(Received::new(line));
    }
    trace.finish();
    let findings = trace
        .findings()
        .iter()
        .map(|finding| finding.describe(trace.history()));
    findings
        .chain(trace.notes().all().iter().map(ToString::to_string))
        .collect()
}
