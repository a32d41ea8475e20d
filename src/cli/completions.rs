//! `ghostlight completions`: prints a script that completes commands and flags in a shell.

use std::io::{Write, stdout};

use super::{Outcome, status};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ghostlight completions bash > ~/.local/share/bash-completion/completions/ghostlight"
)]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Args {
    /// Prints the script. `program` describes the whole command line.
    pub fn run(self, mut program: clap::Command) -> Outcome {
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "ghostlight", &mut script);
        stdout().write_all(&script)?;
        Ok(status(true))
    }
}
