//! `ghostlight audit`: holds what a game reported against exact geometry.

use std::io::{self, Write, stdout};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::setup::TuningFlags;
use super::values::{ValueError, parse_number_in};
use super::{Outcome, status, tell, traces};
use crate::params::Tunable;
use crate::trace::{self, Finding, OpenedGame, Slack, Trace, View};

#[derive(clap::Args)]
pub struct Args {
    /// A trace, plain or gzipped
    #[arg(value_name = "TRACE")]
    file: PathBuf,
    /// A bundled map or a map file [default: the trace's own]
    #[arg(long, value_name = "NAME|FILE")]
    map: Option<PathBuf>,
    #[command(flatten)]
    tuning: TuningFlags,
    /// How late a report may be [default: 0.2]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    slack_time: Option<f64>,
    /// How far from a player's centre the game may look, in map units [default: 0.15]
    #[arg(long, value_name = "UNITS", value_parser = parse_distance)]
    slack_distance: Option<f64>,
    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_time(text: &str) -> Result<f64, ValueError> {
    parse_number_in(text, Slack::TIMES)
}

fn parse_distance(text: &str) -> Result<f64, ValueError> {
    parse_number_in(text, Slack::DISTANCES)
}

/// What all games of a file have come to.
#[derive(Default)]
struct Report {
    games: usize,
    findings: Vec<Value>,
    unjudged: Vec<&'static str>,
    slack: Slack,
    has_refusal: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        for key in self.tuning.set_keys() {
            Tunable::find(key)?;
        }
        let view = View {
            slack_time: self.slack_time,
            slack_distance: self.slack_distance,
            rules: self.tuning.values()?,
            ..traces::view_on(self.map.as_deref())?
        };
        let mut report = Report::default();
        trace::read_games(&self.file, &view, false, |OpenedGame { trace, .. }| {
            report.has_refusal |= !traces::report_notes(&self.file, &trace);
            report.add(&trace);
        })?;
        for gap in &report.unjudged {
            tell("note", gap);
        }
        let is_clean = report.findings.is_empty() && !report.has_refusal;
        let printed = if self.json {
            report.print_json()
        } else {
            report.print_text()
        };
        // With nobody reading, the status must still tell of a finding.
        if is_clean {
            printed?;
        }
        Ok(status(is_clean))
    }
}

impl Report {
    fn add(&mut self, trace: &Trace) {
        self.games += 1;
        self.slack = trace.slack();
        let mut findings: Vec<&Finding> = trace.findings().iter().collect();
        findings.sort_by(|a, b| a.from.time.total_cmp(&b.from.time));
        self.findings.extend(
            findings
                .into_iter()
                .map(|finding| finding_json(finding, trace, self.games)),
        );
        for gap in trace.unjudged() {
            if !self.unjudged.contains(&gap) {
                self.unjudged.push(gap);
            }
        }
    }

    fn print_json(&self) -> io::Result<()> {
        let report = json!({ "findings": self.findings, "games": self.games, "slack": self.slack, "unjudged": self.unjudged });
        writeln!(stdout(), "{report}")
    }

    fn print_text(&self) -> io::Result<()> {
        let mut out = stdout().lock();
        for finding in &self.findings {
            let game = if self.games > 1 {
                format!("Game {}: ", finding["game"])
            } else {
                String::new()
            };
            writeln!(
                out,
                "{game}{}.",
                finding["text"].as_str().unwrap_or_default()
            )?;
        }
        let count = match self.findings.len() {
            0 => "No finding".to_owned(),
            1 => "1 finding".to_owned(),
            count => format!("{count} findings"),
        };
        writeln!(
            out,
            "{count}, with a slack of {} s and {} units.",
            self.slack.time, self.slack.distance
        )
    }
}

/// A finding with the game's own ids, times and units.
fn finding_json(finding: &Finding, trace: &Trace, game: usize) -> Value {
    let roster = &trace.history().roster;
    let mut object = json!({
        "kind": finding.kind,
        "player": roster.id(finding.player),
        "from": finding.from.time,
        "to": finding.to.time,
        "at": trace.units().to_game(finding.line.a),
        "game": game,
        "text": finding.describe(trace.history()),
    });
    if let Some(target) = finding.target {
        object["target"] = roster.id(target).into();
    }
    if let Some(obstacle) = &finding.obstacle {
        object["blocked_by"] = obstacle.item.as_str().into();
    }
    object
}
