//! A run's events and suspicions for other programs: CSV if the name ends that way, and otherwise JSON Lines.

use std::io::Write;
use std::path::Path;

use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::recording::StoredEvent;
use super::{Output, has_extension};
use crate::agent::Suspicion;
use crate::game::{History, KnownBeliefs, Run};
use crate::sim::{Ballot, Event, EventKind, PlayerId, Roster, Tick};

/// The names of each row's fields. A table has them even if it has no row.
const EVENT_COLUMNS: [&str; 8] = ["tick", "kind", "player", "target", "x", "y", "room", "text"];
const SUSPICION_COLUMNS: [&str; 4] = ["tick", "observer", "target", "suspicion"];

#[derive(Serialize)]
struct EventRow {
    tick: Tick,
    kind: String,
    player: Option<String>,
    target: Option<String>,
    x: Option<f64>,
    y: Option<f64>,
    room: String,
    text: String,
}

#[derive(Serialize)]
struct SuspicionRow {
    tick: Tick,
    observer: String,
    target: String,
    /// The chance that the target is an impostor, or `None` while the observer has reported none.
    suspicion: Option<f64>,
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn as_plain_text(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// Writes [`events_log`] over any old file.
pub fn export_events(path: &Path, history: &History) -> anyhow::Result<()> {
    Ok(Output::replacing(path)?.save(events_log(path, history)?)?)
}

/// Writes [`suspicion_log`] over any old file.
pub fn export_suspicion(path: &Path, history: &History, run: Option<&Run>) -> anyhow::Result<()> {
    Ok(Output::replacing(path)?.save(suspicion_log(path, history, run)?)?)
}

/// Encodes a row for each event, in the format that the path ends in.
pub fn events_log(path: &Path, history: &History) -> anyhow::Result<Vec<u8>> {
    if !has_extension(path, "csv") {
        return json_lines(
            history
                .events()
                .iter()
                .map(|event| event_json(event, &history.roster)),
        );
    }
    let id = |player| as_plain_text(history.roster.id(player));
    let rows = history.events().iter().map(|event| {
        let level = history.at(event.tick).level;
        let at = event.kind.place();

        EventRow {
            tick: event.tick,
            kind: json!(StoredEvent::new(event))["kind"]
                .as_str()
                .unwrap_or_default()
                .to_owned(),
            player: event.kind.actor().map(id),
            target: event.kind.target().map(id),
            x: at.map(|at| at.x),
            y: at.map(|at| at.y),
            room: as_plain_text(at.map_or("", |at| level.place_name(at))),
            text: as_plain_text(&event.kind.describe(level, &history.roster)),
        }
    });
    csv_table(&EVENT_COLUMNS, rows)
}

/// Encodes a row for each pair of players, at the start and whenever the observer's belief changed.
/// The `run` of one of our own games tells which beliefs were never reported.
pub fn suspicion_log(path: &Path, history: &History, run: Option<&Run>) -> anyhow::Result<Vec<u8>> {
    let beliefs = run.map(KnownBeliefs::of);
    let id = |player| match has_extension(path, "csv") {
        true => as_plain_text(history.roster.id(player)),
        false => history.roster.id(player).to_owned(),
    };
    let mut rows = Vec::new();
    for observer in history.seats().iter() {
        let changes = match &beliefs {
            Some(beliefs) => beliefs.changes(observer),
            None => {
                let recorded = history.at(Tick::NEVER).suspicions(observer).iter();
                recorded
                    .map(|(tick, belief)| {
                        (
                            *tick,
                            Some(belief).filter(|&own| *own != Suspicion::default()),
                        )
                    })
                    .collect()
            }
        };
        for (tick, belief) in changes {
            rows.extend(
                history
                    .seats()
                    .without(observer)
                    .iter()
                    .map(|target| SuspicionRow {
                        tick,
                        observer: id(observer),
                        target: id(target),
                        suspicion: belief.map(|belief| belief.of(target)),
                    }),
            );
        }
    }
    rows.sort_by_key(|row| row.tick);
    if has_extension(path, "csv") {
        csv_table(&SUSPICION_COLUMNS, rows.iter())
    } else {
        json_lines(rows.iter())
    }
}

fn csv_table(
    columns: &[&str],
    rows: impl Iterator<Item = impl Serialize>,
) -> anyhow::Result<Vec<u8>> {
    let mut table = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(Vec::new());
    table.write_record(columns)?;
    for row in rows {
        table.serialize(row)?;
    }
    Ok(table.into_inner()?)
}

fn json_lines(rows: impl Iterator<Item = impl Serialize>) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for row in rows {
        writeln!(bytes, "{}", json!(row))?;
    }
    Ok(bytes)
}

/// An event with the fields of our logs, and with the ids that `roster` has for its players.
pub fn event_json(event: &Event, roster: &Roster) -> Map<String, Json> {
    let Json::Object(mut fields) = json!(StoredEvent::new(event)) else {
        return Map::new();
    };
    let id = |player: PlayerId| json!(roster.id(player));
    let mut set = |names: &[&str], value: Json| {
        for name in names {
            if let Some(field) = fields.get_mut(*name) {
                *field = value.clone();
            }
        }
    };
    set(&["player", "killer"], event.kind.actor().map(id).into());
    set(&["victim", "ejected"], event.kind.target().map(id).into());
    match &event.kind {
        EventKind::Start { impostors: players }
        | EventKind::Kill {
            witnesses: players, ..
        } => {
            set(
                &["impostors", "witnesses"],
                players.iter().map(id).collect(),
            );
        }
        EventKind::Vote {
            target: Ballot::Eject(target),
            ..
        } => set(&["target"], id(*target)),
        EventKind::Statement { claims, .. } => {
            let stored = fields
                .get_mut("claims")
                .and_then(Json::as_array_mut)
                .into_iter()
                .flatten();
            for (claim, stored) in claims.iter().zip(stored) {
                if let Some(player) = claim.other_player() {
                    stored["player"] = id(player);
                }
            }
        }
        _ => {}
    }
    fields
}
