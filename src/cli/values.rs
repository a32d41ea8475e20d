//! Parsers for the values that the flags of several commands take.

use std::ops::{Range, RangeInclusive};

use strum::VariantArray;

use crate::files::ObjectKind;
use crate::sim::PlayerId;

/// Why the value of a flag is refused. Clap puts the flag and the value before the message.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("write a number from {} to {}", .0.start(), .0.end())]
    NotInRange(RangeInclusive<f64>),
    #[error("write a number above 0")]
    NotPositive,
    #[error("write a share between 0 and 1, like 0.45 or 45%")]
    NotAShare,
    #[error("write a player's colour, like red, or a seat from 1 to 15")]
    NotAPlayer,
    #[error("write FROM..TO with FROM below TO, like 0..100")]
    NotASeedRange,
    #[error("write WIDTHxHEIGHT, like 1280x720")]
    NotASize,
    #[error("write it like 24,60")]
    NotAPixel,
    #[error("write KEY=VALUE, like vision.crew_radius=6")]
    NotAnAssignment,
    #[error("write NAME=KIND, like props=furniture")]
    NotAnAlias,
    #[error("`{0}` is not a kind; the kinds are {kinds}", kinds = object_kinds())]
    UnknownObjectKind(String),
}

fn object_kinds() -> String {
    let names: Vec<String> = ObjectKind::VARIANTS
        .iter()
        .map(|kind| kind.name())
        .collect();
    names.join(", ")
}

pub fn parse_number_in(text: &str, range: RangeInclusive<f64>) -> Result<f64, ValueError> {
    let number = text
        .trim()
        .parse()
        .ok()
        .filter(|number| range.contains(number));
    number.ok_or(ValueError::NotInRange(range))
}

pub fn parse_player(text: &str) -> Result<PlayerId, ValueError> {
    PlayerId::parse(text).ok_or(ValueError::NotAPlayer)
}

pub fn parse_seeds(text: &str) -> Result<Range<u64>, ValueError> {
    let range = text
        .split_once("..")
        .and_then(|(from, to)| Some(from.trim().parse().ok()?..to.trim().parse().ok()?));
    range
        .filter(|range| !range.is_empty())
        .ok_or(ValueError::NotASeedRange)
}
