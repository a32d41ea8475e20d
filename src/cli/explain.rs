//! `ghostlight explain`: says why a game ended as it did.

use std::io::{self, Write, stdout};
use std::path::PathBuf;

use serde_json::json;

use super::setup::{SETUP_FLAG_IDS, SetupFlags};
use super::{Outcome, status};
use crate::files;
use crate::game::Run;
use crate::game::explain::{HeldMeeting, Line, MeetingCard, story};
use crate::sim::Tick;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    /// Explain a recorded game instead of playing one
    #[arg(long, value_name = "FILE.glr", conflicts_with_all = SETUP_FLAG_IDS)]
    recording: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let run = match &self.recording {
            Some(path) => files::load_recording(path)?.run,
            None => {
                let mut run = Run::new(&self.setup.load()?)?;
                run.wait_for(Tick::NEVER)?;
                run
            }
        };
        let end = run.history().at(Tick::NEVER);
        let cards: Vec<MeetingCard> = HeldMeeting::all(&end)
            .iter()
            .map(HeldMeeting::card)
            .collect();
        let story = story(&end);
        let cause = end.game_state.ended;
        let mut out = stdout().lock();
        if self.json {
            let explanation = json!({
                "seed": run.history().seed,
                "winner": cause.map(|cause| cause.winner()),
                "cause": cause,
                "impostors": end.game_state.impostors(),
                "story": story,
                "meetings": cards,
            });
            writeln!(out, "{explanation}")?;
            return Ok(status(true));
        }
        let ending = cause.map_or("The game is not over", |cause| cause.describe());
        writeln!(
            out,
            "Seed {}. {ending}. Impostors: {}.",
            run.history().seed,
            end.game_state.impostors()
        )?;
        print_lines(&mut out, 1, &story)?;
        if cards.is_empty() {
            writeln!(out, "No meeting reached a verdict.")?;
        }
        for (number, card) in (1..).zip(&cards) {
            writeln!(
                out,
                "\nMeeting {number}, at {}. {}.",
                card.began, card.verdict.text
            )?;
            print_card(&mut out, card)?;
        }
        Ok(status(true))
    }
}

fn print_card(out: &mut impl Write, card: &MeetingCard) -> io::Result<()> {
    print_lines(
        out,
        1,
        card.deaths
            .iter()
            .map(|death| &death.line)
            .chain([&card.opening]),
    )?;
    writeln!(out, "  Present: {}", card.present)?;
    if let Some(mistake) = &card.mistake {
        writeln!(out, "  What went wrong")?;
        print_lines(out, 2, [&mistake.cause, &mistake.without])?;
    }
    writeln!(out, "  Votes")?;
    for vote in &card.votes {
        print_lines(out, 2, [&vote.line])?;
        print_lines(out, 4, vote.evidence.iter().map(|item| &item.line))?;
    }
    if !card.false_statements.is_empty() {
        writeln!(out, "  False statements")?;
    }
    for statement in &card.false_statements {
        // Its line has the time that the claim is about, which is not when the speaker lied.
        print_lines(
            out,
            2,
            [&Line {
                tick: statement.said_at,
                ..statement.line.clone()
            }],
        )?;
    }
    Ok(())
}

fn print_lines<'a>(
    out: &mut impl Write,
    depth: usize,
    lines: impl IntoIterator<Item = &'a Line>,
) -> io::Result<()> {
    for Line { tick, text, .. } in lines {
        writeln!(out, "{}[{tick}] {text}", "  ".repeat(depth))?;
    }
    Ok(())
}
