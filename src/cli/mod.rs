//! The command line: one file for each subcommand.

mod check;
mod export;
mod import;
mod params;
mod probe;
mod render;
mod run;
mod setup;
mod sweep;
mod window;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  ghostlight                                   open the Skeld with a game playing
  ghostlight --map vision-lab --layout tune    tune vision on the small test map
  ghostlight run --seed 7 --json               play one game and print the result
  ghostlight render --tick 3000 -o shot.png    draw a moment without a display
  ghostlight sweep --vary vision.crew_radius=3..7:1 --seeds 0..500 -o vision.csv";

/// A desktop debugger for an Among Us simulation. With no command, it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play one game without a window
    Run(run::Args),
    /// Draw the canvas or the whole window to a PNG, with no display or GPU
    Render(render::Args),
    /// Answer queries about vision, sight and paths, as JSON Lines
    Probe(probe::Args),
    /// Convert someone else's map to a Ghostlight map
    Import(import::Args),
    /// Write a map as JSON with its compiled wall segments, for other engines
    Export(export::Args),
    /// Validate maps, presets and layouts
    Check(check::Args),
    /// List every tunable
    Params(params::Args),
    /// Play many games and write one CSV row for each
    Sweep(sweep::Args),
}

/// A command ends with a status of its own when it has already said what went wrong.
type Outcome = anyhow::Result<ExitCode>;

/// The whole program.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => cli.window.run(),
        Some(Command::Run(args)) => args.run(),
        Some(Command::Render(args)) => args.run(),
        Some(Command::Probe(args)) => args.run(),
        Some(Command::Import(args)) => args.run(),
        Some(Command::Export(args)) => args.run(),
        Some(Command::Check(args)) => args.run(),
        Some(Command::Params(args)) => args.run(),
        Some(Command::Sweep(args)) => args.run(),
    };
    outcome.unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        tell("error", format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}

/// Writes to stderr. If that is closed there is nobody left to tell.
fn tell(level: &str, message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{level}: {message}");
}

fn refuse_to_overwrite(input: Option<&Path>, output: &Path) -> anyhow::Result<()> {
    let same = input
        .and_then(|input| input.canonicalize().ok())
        .is_some_and(|input| output.canonicalize().is_ok_and(|output| output == input));
    anyhow::ensure!(!same, "{}: the output would replace the file that is being read", output.display());
    Ok(())
}

fn status(succeeded: bool) -> ExitCode {
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
