//! `ghostlight check`: checks files, and reports a map's problems.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::{Outcome, status, tell, traces};
use crate::files::{self, Document};
use crate::map::{Level, Severity, problems};
use crate::trace::{self, View};

#[derive(clap::Args)]
pub struct Args {
    /// Maps, presets, layouts, recordings and traces
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut all_good = true;
        for path in &self.files {
            match check(path) {
                // With nobody reading, the status must still cover every file.
                Ok(verdict) => _ = writeln!(stdout(), "{}: {verdict}", path.display()),
                Err(error) => {
                    tell("error", error);
                    all_good = false;
                }
            }
        }
        Ok(status(all_good))
    }
}

/// Says what the file is.
fn check(path: &Path) -> anyhow::Result<&'static str> {
    if trace::is_trace(path) {
        let (mut is_whole, mut has_notes) = (true, false);
        trace::read_games(path, &View::default(), false, |game| {
            is_whole &= traces::report_notes(path, &game.trace);
            has_notes |= !game.trace.notes().all().is_empty();
        })?;
        ensure!(
            is_whole,
            "{}: the trace cannot be read to its end",
            path.display()
        );
        return Ok(if has_notes {
            "valid trace, but for what is passed over"
        } else {
            "valid trace"
        });
    }
    Ok(match files::open(path)? {
        Document::Map(level) => {
            ensure!(level.has_floor(), "{}: {}", path.display(), files::NO_FLOOR);
            report_problems(path, &level);
            match level.play_area.check_playable() {
                Ok(()) => "valid map",
                Err(_) => "an unfinished map, which opens in the editor",
            }
        }
        Document::Preset(_) => "valid preset",
        Document::Layout(_) => "valid layout",
        Document::Recording(_) => "valid recording",
    })
}

pub fn report_problems(path: &Path, level: &Level) {
    for problem in problems(level) {
        let word = if problem.severity == Severity::Warning {
            "warning"
        } else {
            "note"
        };
        tell(
            word,
            format_args!("{}: {}", path.display(), problem.message),
        );
    }
}
