//! `ghostlight sprites`: writes an atlas of a player's animations.

use std::io::{Write, stdout};
use std::path::PathBuf;

use super::art::ArtFlags;
use super::setup::SetupFlags;
use super::values::{ValueError, parse_number_in, parse_player};
use super::{Outcome, Outputs, status};
use crate::files::Endings;
use crate::paint::sheets::Atlas;
use crate::sim::{MAX_PLAYERS, PlayerSet};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    art: ArtFlags,
    /// A colour, or all. With all, the animations are named like blue-walk
    #[arg(long, value_name = "PLAYER|all", default_value = "red", conflicts_with = "art", value_parser = parse_suits)]
    suit: PlayerSet,
    /// Pixels to the body's size
    #[arg(long, value_name = "8..256", default_value_t = Atlas::USUAL_PIXELS, value_parser = clap::value_parser!(u32).range(8..=256))]
    pixels: u32,
    /// Frames per second
    #[arg(long, value_name = "1..60", default_value_t = Atlas::USUAL_RATE, value_parser = clap::value_parser!(u32).range(1..=60))]
    fps: u32,
    /// The length of the ghost's loop [default: the shortest that keeps its frequencies within 5%]
    #[arg(long, value_name = "0.2..10", value_parser = parse_seconds)]
    seconds: Option<f64>,
    /// Where to write the atlas; its JSON and any further pages go beside it
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
}

fn parse_suits(text: &str) -> Result<PlayerSet, ValueError> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(PlayerSet::first(MAX_PLAYERS));
    }
    parse_player(text).map(PlayerSet::only)
}

fn parse_seconds(text: &str) -> Result<f64, ValueError> {
    parse_number_in(text, 0.2..=10.0)
}

impl Args {
    pub fn run(self) -> Outcome {
        let output = Outputs::reading(self.setup.inputs().chain(&self.art.art))
            .claim_picture(&self.output, Endings::SPRITE_SHEET)?;
        let setup = self.setup.load()?;
        let atlas = Atlas {
            suits: self.suit.iter().collect(),
            rate: self.fps,
            seconds: self.seconds,
            pixels: self.pixels,
        };
        let sheet = atlas.sheet(&setup.params, self.art.load()?.as_ref(), setup.seed)?;
        sheet.write_to(&output)?;
        let [width, height] = sheet.page_size(0);
        let size = match sheet.page_count() {
            1 => format!("{width} x {height} pixels"),
            count => format!("{count} pages of up to {width} x {height} pixels"),
        };
        let description = self.output.with_extension("json");
        writeln!(
            stdout(),
            "{}: {size}, described in {}",
            self.output.display(),
            description.display()
        )?;
        Ok(status(true))
    }
}
