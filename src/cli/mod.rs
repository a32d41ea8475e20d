//! The command line: one file for each subcommand.

mod art;
mod audit;
mod balance;
mod check;
mod completions;
mod dataset;
mod explain;
mod export;
mod import;
mod jobs;
mod listen;
mod merge;
mod outcome;
mod outputs;
mod params;
mod probe;
mod render;
mod replay;
mod result;
mod run;
mod seeds;
mod setup;
mod signals;
mod sprites;
mod sweep;
mod traces;
mod values;
mod window;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use outcome::{INTERRUPTED, Outcome, status, tell};
use outputs::Outputs;

const EXAMPLES: &str = "\
Examples:
  ghostlight                                   open the Skeld with a game playing
  ghostlight --map vision-lab --layout tune    tune vision on the small test map
  ghostlight --listen                          wait for your own game, and watch it
  ghostlight audit game.jsonl                  find sight, steps and kills through walls
  ghostlight run --seed 7 --json               play one game and print the result
  ghostlight run --record game.glr             record it; `ghostlight game.glr` opens that
  ghostlight explain --seed 7                  tell why each meeting went as it did
  ghostlight balance -o report.html            report whether the Skeld is fair
  ghostlight --agent \"red=python3 agent.py\"    seat an agent of your own
  ghostlight render --tick 3000 -o shot.png    draw a moment without a display
  ghostlight import deck.tmx --make-playable -o deck.ron
  ghostlight sweep --vary vision.crew_radius=3..7:1 --seeds 0..500 -o vision.csv";

/// A debugger for an Among Us simulation. With no command, it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    window: window::Args,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Play one game without a window
    Run(run::Args),
    /// Re-simulate a recording, and name the first tick that differs
    Replay(replay::Args),
    /// Take your own game's messages over a WebSocket, and write them as a trace
    Listen(listen::Args),
    /// Hold what a trace reports against exact geometry; exit with 1 if anything is found
    Audit(audit::Args),
    /// Tell how each meeting of a game went, and why
    Explain(explain::Args),
    /// Report whether a map and its rules are fair, and what to change
    Balance(balance::Args),
    /// Draw the canvas or the whole window to a PNG, a JPEG or a GIF, with no display or GPU
    Render(render::Args),
    /// Answer queries about vision, sight and paths, as JSON Lines
    Probe(probe::Args),
    /// Convert someone else's map to a Ghostlight map
    Import(import::Args),
    /// Write a project for Godot or the web, or a map for Tiled, as SVG, or as JSON with its compiled wall segments
    Export(export::Args),
    /// Write an atlas of the ghost, idle, walk and body animations, for other engines
    Sprites(sprites::Args),
    /// Validate maps, presets, layouts, recordings and traces
    Check(check::Args),
    /// List every tunable
    Params(params::Args),
    /// Play many games and write one CSV row for each
    Sweep(sweep::Args),
    /// Join the tables of sweeps, and summarize them
    Merge(merge::Args),
    /// Write games as JSON Lines for training: what each player knew, chose, believed and said
    Dataset(dataset::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

/// The whole program.
pub fn main() -> ExitCode {
    crate::app::start_logging();
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => cli.window.run(),
        Some(CliCommand::Run(args)) => args.run(),
        Some(CliCommand::Listen(args)) => args.run(),
        Some(CliCommand::Audit(args)) => args.run(),
        Some(CliCommand::Explain(args)) => args.run(),
        Some(CliCommand::Balance(args)) => args.run(),
        Some(CliCommand::Render(args)) => args.run(),
        Some(CliCommand::Probe(args)) => args.run(),
        Some(CliCommand::Import(args)) => args.run(),
        Some(CliCommand::Export(args)) => args.run(),
        Some(CliCommand::Sprites(args)) => args.run(),
        Some(CliCommand::Check(args)) => args.run(),
        Some(CliCommand::Params(args)) => args.run(),
        Some(CliCommand::Sweep(args)) => args.run(),
        Some(CliCommand::Replay(args)) => args.run(),
        Some(CliCommand::Merge(args)) => args.run(),
        Some(CliCommand::Dataset(args)) => args.run(),
        Some(CliCommand::Completions(args)) => args.run(Cli::command()),
    };
    outcome.unwrap_or_else(|error| {
        // The reader has seen enough, as `head` does.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        if let Some(usage) = error.downcast_ref::<clap::Error>() {
            usage.exit();
        }
        log::debug!("the command failed: {error:?}");
        tell("error", format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}
