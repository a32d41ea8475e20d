use std::io::{Write, stdout};
use std::path::PathBuf;

use super::check::report_problems;
use super::{Outcome, status, tell};
use crate::files::{self, Imported};

#[derive(clap::Args)]
pub struct Args {
    /// A traced JSON map
    file: PathBuf,
    /// Pixels to a unit [default: 32]
    #[arg(long, value_name = "PX_PER_UNIT", value_parser = scale)]
    scale: Option<f64>,
    /// Where to write the map
    #[arg(short, long, value_name = "MAP.ron")]
    output: PathBuf,
}

fn scale(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|scale: &f64| scale.is_finite() && *scale > 0.0)
        .ok_or("write a number above 0")
}

impl Args {
    pub fn run(self) -> Outcome {
        if self
            .output
            .canonicalize()
            .is_ok_and(|output| self.file.canonicalize().is_ok_and(|input| input == output))
        {
            anyhow::bail!("{}: the output would replace the file being imported", self.output.display());
        }
        let Imported { level, notes } = files::import(&self.file, self.scale)?;
        files::save_map(&self.output, &level.map)?;
        notes.iter().for_each(|note| tell("note", format_args!("{}: {note}", self.file.display())));
        report_problems(&self.output, &level);
        let (map, size) = (&level.map, level.bounds.size());
        let counts = [
            ("rooms", map.rooms.len()),
            ("corridors", map.corridors.len()),
            ("walls", map.walls.len()),
            ("doors", map.doors.len()),
            ("consoles", map.consoles.len()),
            ("vents", map.vents.len()),
            ("cameras", map.cameras.len()),
        ];
        let counts = counts.map(|(what, count)| format!("{what} {count}")).join(", ");
        writeln!(stdout(), "{}: {:.1} x {:.1} units; {counts}", self.output.display(), size.x, size.y)?;
        Ok(status(true))
    }
}
