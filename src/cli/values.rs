//! Parsers for the values that the flags of several commands take.

use std::ops::{Range, RangeInclusive};

use crate::sim::PlayerId;

pub fn parse_number_in(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text
        .trim()
        .parse()
        .ok()
        .filter(|number| range.contains(number));
    number.ok_or_else(|| format!("write a number from {} to {}", range.start(), range.end()))
}

pub fn parse_player(text: &str) -> Result<PlayerId, &'static str> {
    PlayerId::parse(text).ok_or("write a player's colour, like red, or a seat from 1 to 15")
}

pub fn parse_seeds(text: &str) -> Result<Range<u64>, &'static str> {
    let range = text
        .split_once("..")
        .and_then(|(from, to)| Some(from.trim().parse().ok()?..to.trim().parse().ok()?));
    range
        .filter(|range| !range.is_empty())
        .ok_or("write FROM..TO with FROM below TO, like 0..100")
}
