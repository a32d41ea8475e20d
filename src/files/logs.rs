//! A run's events and suspicions for other programs: CSV if the name ends that way, and otherwise JSON Lines.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Context as _;
use serde::Serialize;

use super::recording::StoredEvent;
use super::{PendingFile, has_extension};
use crate::game::History;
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
    suspicion: f64,
}

/// With an apostrophe before text that a spreadsheet would run as a formula.
fn as_plain_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

pub fn export_events(path: &Path, history: &History) -> anyhow::Result<()> {
    if !has_extension(path, "csv") {
        return write_rows(path, history.events().iter().map(StoredEvent::new));
    }
    let rows = history.events().iter().map(|event| {
        let level = history.at(event.tick).level;
        let at = event.kind.place();

        EventRow {
            tick: event.tick,
            kind: serde_json::json!(StoredEvent::new(event))["kind"].as_str().unwrap_or_default().to_owned(),
            player: event.kind.actor(),
            target: event.kind.target(),
            x: at.map(|at| at.x),
            y: at.map(|at| at.y),
            room: as_plain_text(at.map_or("", |at| level.place_name(at))),
            text: as_plain_text(&event.kind.describe(level)),
        }
    });
    write_rows(path, rows)
}

/// A row for each pair of players, at the start and whenever the observer's belief changed.
pub fn export_suspicion(path: &Path, history: &History) -> anyhow::Result<()> {
    let end = history.at(Tick::NEVER);
    let mut rows = Vec::new();
    for observer in end.game_state.everyone().iter() {
        for &(tick, belief) in end.suspicions(observer) {
            let targets = end.game_state.everyone().without(observer).iter();
            rows.extend(targets.map(|target| SuspicionRow {
                tick,
                observer,
                target,
                suspicion: belief.of(target),
            }));
        }
    }
    rows.sort_by_key(|row| row.tick);
    write_rows(path, rows.iter())
}

fn write_rows(path: &Path, rows: impl Iterator<Item = impl Serialize>) -> anyhow::Result<()> {
    let mut file = PendingFile::create(path)?;
    let written = if has_extension(path, "csv") {
        write_csv(&mut file, rows)
    } else {
        write_json_lines(&mut file, rows)
    };
    written.with_context(|| format!("{}: cannot be written", path.display()))?;
    Ok(file.finish()?)
}

fn write_csv(output: impl Write, rows: impl Iterator<Item = impl Serialize>) -> anyhow::Result<()> {
    let mut table = csv::Writer::from_writer(output);
    for row in rows {
        table.serialize(row)?;
    }
    Ok(table.flush()?)
}

fn write_json_lines(output: impl Write, rows: impl Iterator<Item = impl Serialize>) -> anyhow::Result<()> {
    let mut lines = BufWriter::new(output);
    for row in rows {
        writeln!(lines, "{}", serde_json::json!(row))?;
    }
    Ok(lines.flush()?)
}
