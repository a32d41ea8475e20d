//! A run's events and suspicions for other programs: CSV if the name ends that way, and otherwise JSON Lines.

use std::io::Write;
use std::path::Path;

use serde::Serialize;

use super::recording::StoredEvent;
use super::{Output, has_extension};
use crate::game::{History, KnownBeliefs, Run};
use crate::sim::{PlayerId, Tick};

#[derive(Serialize)]
struct EventRow {
    tick: Tick,
    kind: String,
    player: Option<PlayerId>,
    target: Option<PlayerId>,
    x: Option<f64>,
    y: Option<f64>,
    room: String,
    text: String,
}

#[derive(Serialize)]
struct SuspicionRow {
    tick: Tick,
    observer: PlayerId,
    target: PlayerId,
    /// `None` while the observer has reported none.
    suspicion: Option<f64>,
}

/// With an apostrophe before text that a spreadsheet would run as a formula.
fn as_plain_text(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

pub fn export_events(path: &Path, history: &History) -> anyhow::Result<()> {
    Ok(Output::replacing(path)?.save(events_log(path, history)?)?)
}

pub fn export_suspicion(path: &Path, run: &Run) -> anyhow::Result<()> {
    Ok(Output::replacing(path)?.save(suspicion_log(path, run)?)?)
}

/// The content of a file of that name with a row for each event.
pub fn events_log(path: &Path, history: &History) -> anyhow::Result<Vec<u8>> {
    if !has_extension(path, "csv") {
        return encode_rows(path, history.events().iter().map(StoredEvent::new));
    }
    let rows = history.events().iter().map(|event| {
        let level = history.at(event.tick).level;
        let at = event.kind.place();

        EventRow {
            tick: event.tick,
            kind: serde_json::json!(StoredEvent::new(event))["kind"]
                .as_str()
                .unwrap_or_default()
                .to_owned(),
            player: event.kind.actor(),
            target: event.kind.target(),
            x: at.map(|at| at.x),
            y: at.map(|at| at.y),
            room: as_plain_text(at.map_or("", |at| level.place_name(at))),
            text: as_plain_text(&event.kind.describe(level)),
        }
    });
    encode_rows(path, rows)
}

/// The same with a row for each pair of players, at the start and whenever the observer's belief changed.
pub fn suspicion_log(path: &Path, run: &Run) -> anyhow::Result<Vec<u8>> {
    let everyone = run.history().at(Tick::NEVER).game_state.everyone();
    let beliefs = KnownBeliefs::of(run);
    let mut rows = Vec::new();
    for observer in everyone.iter() {
        for (tick, belief) in beliefs.changes(observer) {
            rows.extend(
                everyone
                    .without(observer)
                    .iter()
                    .map(|target| SuspicionRow {
                        tick,
                        observer,
                        target,
                        suspicion: belief.map(|belief| belief.of(target)),
                    }),
            );
        }
    }
    rows.sort_by_key(|row| row.tick);
    encode_rows(path, rows.iter())
}

fn encode_rows(path: &Path, rows: impl Iterator<Item = impl Serialize>) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if has_extension(path, "csv") {
        let mut table = csv::Writer::from_writer(&mut bytes);
        for row in rows {
            table.serialize(row)?;
        }
        table.flush()?;
    } else {
        for row in rows {
            writeln!(bytes, "{}", serde_json::json!(row))?;
        }
    }
    Ok(bytes)
}
