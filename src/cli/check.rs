use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use super::{Outcome, status, tell};
use crate::files::{self, Document};
use crate::map::{Level, Severity, problems};

#[derive(clap::Args)]
pub struct Args {
    /// Maps, presets, layouts and recordings
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut all_good = true;
        for path in &self.files {
            let kind = match files::open(path) {
                Ok(Document::Map(level)) if !level.has_floor() => {
                    tell("error", format_args!("{}: {}", path.display(), files::NO_FLOOR));
                    all_good = false;
                    continue;
                }
                Ok(Document::Map(level)) => {
                    report_problems(path, &level);
                    if level.play_area.check_playable().is_err() {
                        _ = writeln!(
                            stdout(),
                            "{}: an unfinished map, which opens in the editor",
                            path.display()
                        );
                        continue;
                    }
                    "map"
                }
                Ok(Document::Preset(_)) => "preset",
                Ok(Document::Layout(_)) => "layout",
                Ok(Document::Recording(_)) => "recording",
                Err(error) => {
                    tell("error", error);
                    all_good = false;
                    continue;
                }
            };
            // With nobody reading, the status must still cover every file.
            _ = writeln!(stdout(), "{}: valid {kind}", path.display());
        }
        Ok(status(all_good))
    }
}

pub fn report_problems(path: &Path, level: &Level) {
    for problem in problems(level) {
        let word = if problem.severity == Severity::Warning { "warning" } else { "note" };
        tell(word, format_args!("{}: {}", path.display(), problem.message));
    }
}
