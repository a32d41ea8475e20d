//! Readers for a map's values that have limits. A value is checked while it is read, so that a
//! refusal can name its line.

use std::ops::RangeInclusive;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::geom::Point;
use crate::map::SecurityCamera;

fn number_in<'de, D: Deserializer<'de>>(
    input: D,
    range: RangeInclusive<f64>,
    what: &str,
) -> Result<f64, D::Error> {
    let value = f64::deserialize(input)?;
    if range.contains(&value) {
        return Ok(value);
    }
    Err(D::Error::custom(format!(
        "{value} is out of range: {what} is from {} to {}",
        range.start(),
        range.end()
    )))
}

pub fn thickness<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    number_in(input, 0.001..=100.0, "a wall's thickness")
}

pub fn stage_seconds<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    number_in(input, 0.0..=600.0, "a stage's time in seconds")
}

pub fn direction<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    number_in(input, -360.0..=360.0, "a direction in degrees")
}

pub fn camera_angle<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    number_in(input, SecurityCamera::ANGLES, "a camera's angle in degrees")
}

pub fn camera_range<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    number_in(input, SecurityCamera::RANGES, "a camera's range")
}

/// Drops a last point that repeats the first, as that of a line drawn all the way round does.
pub fn without_closing_point(mut points: Vec<Point>) -> Vec<Point> {
    if points.len() > 3 && points.first() == points.last() {
        points.pop();
    }
    points
}

/// An outline of at least 3 points.
#[derive(Deserialize)]
#[serde(try_from = "Vec<Point>")]
struct CheckedOutline(Vec<Point>);

impl TryFrom<Vec<Point>> for CheckedOutline {
    type Error = &'static str;

    fn try_from(points: Vec<Point>) -> Result<Self, Self::Error> {
        let points = without_closing_point(points);
        if points.len() < 3 {
            Err("an outline needs at least 3 points")
        } else {
            Ok(Self(points))
        }
    }
}

pub fn outline<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Point>, D::Error> {
    CheckedOutline::deserialize(input).map(|CheckedOutline(points)| points)
}

pub fn outlines<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Vec<Point>>, D::Error> {
    Ok(Vec::<CheckedOutline>::deserialize(input)?
        .into_iter()
        .map(|CheckedOutline(points)| points)
        .collect())
}

pub fn wall_points<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Point>, D::Error> {
    let points = Vec::deserialize(input)?;
    if points.len() < 2 {
        Err(D::Error::custom("a wall needs at least 2 points"))
    } else {
        Ok(points)
    }
}
