use std::io::{Write, stdout};

use clap::CommandFactory;

use super::{Cli, Outcome, status};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ghostlight completions bash > ~/.local/share/bash-completion/completions/ghostlight"
)]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> Outcome {
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ghostlight", &mut script);
        stdout().write_all(&script)?;
        Ok(status(true))
    }
}
