use std::io::{Write, stdout};
use std::path::PathBuf;

use super::{Outcome, status, tell};
use crate::files::SweepTable;

#[derive(clap::Args)]
pub struct Args {
    /// Tables that `sweep` wrote
    #[arg(required = true, value_name = "FILE.csv")]
    files: Vec<PathBuf>,
    /// Where to write the whole table; without it, only the summary is printed
    #[arg(short, long, value_name = "FILE.csv")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut table = SweepTable::default();
        for path in &self.files {
            table.read(path)?;
        }
        let first = table.groups().next().ok_or(anyhow::anyhow!("there are no rows to merge"))?;
        if table.groups().any(|games| !games.keys().eq(first.keys())) {
            tell("warning", "not every setting has played the same seeds; is a part unfinished?");
        }
        if let Some((before, after)) =
            first.keys().zip(first.keys().skip(1)).find(|&(before, after)| after - before > 1)
        {
            tell(
                "warning",
                format_args!("seeds {}..{after} are not among the rows; is a part missing?", before + 1),
            );
        }
        if let Some(path) = &self.output {
            table.save(path)?;
        }
        write!(stdout(), "{}", table.report())?;
        Ok(status(true))
    }
}
