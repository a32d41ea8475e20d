//! The flags that make ghosts from the user's own picture of a character.

use std::path::PathBuf;

use anyhow::ensure;

use super::values::{ValueError, parse_number_in};
use crate::files;
use crate::paint::sprites::art::{Art, ArtMarks};

#[derive(clap::Args)]
#[group(skip)]
pub struct ArtFlags {
    /// Make the ghost from this picture of one character, which faces right on a transparent background
    #[arg(long, value_name = "FILE.png")]
    pub art: Option<PathBuf>,
    /// The pixel of that picture on which it stands [default: the middle of its lower edge]
    #[arg(long, value_name = "X,Y", requires = "art", value_parser = parse_place)]
    feet: Option<[f32; 2]>,
    /// The row of that picture at which the tail begins [default: four fifths of the way down]
    #[arg(long, value_name = "Y", requires = "art", value_parser = parse_pixel)]
    hem: Option<f32>,
}

fn parse_pixel(text: &str) -> Result<f32, ValueError> {
    parse_number_in(text, 0.0..=files::MAX_IMAGE_SIDE.into()).map(|pixel| pixel as f32)
}

fn parse_place(text: &str) -> Result<[f32; 2], ValueError> {
    let (x, y) = text.split_once(',').ok_or(ValueError::NotAPixel)?;
    Ok([parse_pixel(x)?, parse_pixel(y)?])
}

impl ArtFlags {
    pub fn load(&self) -> anyhow::Result<Option<Art>> {
        let Some(path) = &self.art else {
            return Ok(None);
        };
        let art = Art::load(path)?;
        let usual = art.marks();
        let marks = ArtMarks {
            feet: self.feet.unwrap_or(usual.feet),
            hem: self.hem.unwrap_or(usual.hem),
        };
        let (width, height) = art.source().dimensions();
        let is_inside =
            |given: Option<f32>, side: u32| given.is_none_or(|pixel| pixel <= side as f32);
        ensure!(
            is_inside(self.feet.map(|[x, _]| x), width)
                && is_inside(self.feet.map(|[_, y]| y), height)
                && is_inside(self.hem, height),
            "--feet and --hem must be within the picture, which is {width} x {height} pixels"
        );
        Ok(Some(art.with_marks(marks)))
    }
}
