use std::io::{Write, stdout};
use std::path::PathBuf;

use super::setup::SetupFlags;
use super::values::{parse_number_in, parse_player};
use super::{Outcome, status, tell};
use crate::paint::sheets::{Atlas, USUAL_SIDE};
use crate::sim::{MAX_PLAYERS, PlayerSet};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    /// A colour, or all. With all, the animations are named like blue-walk
    #[arg(long, value_name = "PLAYER|all", default_value = "red", value_parser = parse_suits)]
    suit: PlayerSet,
    /// Pixels to the body's size [default: 64, or fewer to keep the atlas within 2,048 pixels]
    #[arg(long, value_name = "8..256", value_parser = clap::value_parser!(u32).range(8..=256))]
    pixels: Option<u32>,
    /// Frames per second
    #[arg(long, value_name = "1..60", default_value_t = Atlas::USUAL_RATE, value_parser = clap::value_parser!(u32).range(1..=60))]
    fps: u32,
    /// The length of the ghost's loop [default: the shortest that keeps its frequencies within 5%]
    #[arg(long, value_name = "0.2..10", value_parser = parse_seconds)]
    seconds: Option<f64>,
    /// Where to write the atlas; its JSON goes beside it
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
}

fn parse_suits(text: &str) -> Result<PlayerSet, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(PlayerSet::first(MAX_PLAYERS));
    }
    parse_player(text).map(PlayerSet::only)
}

fn parse_seconds(text: &str) -> Result<f64, String> {
    parse_number_in(text, 0.2..=10.0)
}

impl Args {
    pub fn run(self) -> Outcome {
        let description = self.output.with_extension("json");
        self.setup.protect_from(&self.output)?;
        self.setup.protect_from(&description)?;
        let setup = self.setup.load()?;
        let atlas = Atlas {
            suits: self.suit.iter().collect(),
            rate: self.fps,
            seconds: self.seconds,
            pixels: self.pixels,
        };
        let sheet = atlas.sheet(&setup.params, setup.seed)?;
        sheet.write(&self.output)?;
        let [width, height] = sheet.image.size;
        if width.max(height) > USUAL_SIDE {
            tell("warning", "some engines shrink a texture that is over 2,048 pixels on a side");
        }
        writeln!(
            stdout(),
            "{}: {width} x {height} pixels, described in {}",
            self.output.display(),
            description.display()
        )?;
        Ok(status(true))
    }
}
