//! The command line: one file for each subcommand.

mod check;
mod completions;
mod export;
mod import;
mod merge;
mod params;
mod probe;
mod render;
mod replay;
mod result;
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
  ghostlight run --record game.glr             record it; `ghostlight game.glr` opens that
  ghostlight --agent \"red=python3 agent.py\"    seat an agent of your own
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
    /// Re-simulate a recording, and name the first tick that differs
    Replay(replay::Args),
    /// Draw the canvas or the whole window to a PNG or a GIF, with no display or GPU
    Render(render::Args),
    /// Answer queries about vision, sight and paths, as JSON Lines
    Probe(probe::Args),
    /// Convert someone else's map to a Ghostlight map
    Import(import::Args),
    /// Write a map as JSON with its compiled wall segments, for other engines
    Export(export::Args),
    /// Validate maps, presets, layouts and recordings
    Check(check::Args),
    /// List every tunable
    Params(params::Args),
    /// Play many games and write one CSV row for each
    Sweep(sweep::Args),
    /// Join the tables of sweeps, and summarize them
    Merge(merge::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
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
        Some(Command::Replay(args)) => args.run(),
        Some(Command::Merge(args)) => args.run(),
        Some(Command::Completions(args)) => args.run(),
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

fn refuse_to_share(outputs: &[&std::path::PathBuf]) -> anyhow::Result<()> {
    let is_file = |path: &Path| path.is_file() || !path.exists();
    let twice =
        outputs.iter().enumerate().find(|(index, path)| is_file(path) && outputs[..*index].contains(path));
    twice.map_or(Ok(()), |(_, path)| {
        Err(anyhow::anyhow!("{}: two outputs cannot go to one file", path.display()))
    })
}

fn status(succeeded: bool) -> ExitCode {
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
