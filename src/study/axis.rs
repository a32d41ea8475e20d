//! The tunables that a sweep varies.

use std::str::FromStr;

use super::error::SweepError;
#[cfg(feature = "app")]
use super::rounding::FOUR_DECIMALS;
use super::rounding::{NINE_DECIMALS, round_to};
#[cfg(feature = "app")]
use crate::params::{Domain, RawRange};
use crate::params::{Tunable, Value};

/// The most settings in one sweep.
pub(super) const MAX_SETTINGS: usize = 100_000;

/// Lets a range include its end when the steps reach it but for rounding.
const STEP_SLACK: f64 = 1e-9;

/// One tunable and the values to try, each of them in range.
#[derive(Clone)]
pub struct SweepAxis {
    pub tunable: &'static Tunable,
    pub values: Vec<Value>,
}

/// Parses `KEY=A,B,C`, or `KEY=FROM..TO:STEP` with both ends included.
impl FromStr for SweepAxis {
    type Err = SweepError;

    fn from_str(text: &str) -> Result<Self, SweepError> {
        let (key, values) = text.split_once('=').ok_or(SweepError::NoValues)?;
        let tunable = Tunable::find(key.trim())?;
        let typed = match values.split_once("..") {
            Some((from, rest)) => steps(from, rest)?,
            None => values.split(',').map(Value::from).collect(),
        };
        let mut values = Vec::new();
        for value in typed {
            values.push(tunable.checked(&value)?);
        }
        let mut seen = std::collections::BTreeSet::new();
        values.retain(|value| seen.insert(value.to_string()));
        Ok(Self { tunable, values })
    }
}

/// The values of `FROM..TO:STEP`, given the text before and after its dots.
fn steps(from: &str, rest: &str) -> Result<Vec<Value>, SweepError> {
    let (to, step) = rest.split_once(':').ok_or(SweepError::NoStep)?;
    let number = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|n: &f64| n.is_finite())
            .ok_or_else(|| SweepError::NotANumber(text.to_owned()))
    };
    let from = number(from)?;
    let to = number(to)?;
    let step = number(step)?;
    if step <= 0.0 || to < from {
        return Err(SweepError::DownwardRange);
    }
    let count = ((to - from) / step + STEP_SLACK).floor() + 1.0;
    if count > MAX_SETTINGS as f64 {
        return Err(SweepError::TooManySettings);
    }
    // Rounding keeps 0.1 + 0.2 from showing as 0.30000000000000004.
    Ok((0..count as u32)
        .map(|index| Value::Real(round_to(from + step * f64::from(index), NINE_DECIMALS)))
        .collect())
}

impl SweepAxis {
    /// `count` evenly spaced values, at least two, within the tunable's range; or every value of a switch or a choice.
    #[cfg(feature = "app")]
    pub fn spanning(tunable: &'static Tunable, from: f64, to: f64, count: u32) -> Self {
        let RawRange { min, max } = tunable.domain.range();
        match tunable.domain {
            Domain::Switch | Domain::Choice(_) => Self::evenly(tunable, min, max, max as u32 + 1),
            Domain::Real(..) | Domain::Whole(..) | Domain::Color => Self::evenly(
                tunable,
                from.min(to).clamp(min, max),
                from.max(to).clamp(min, max),
                count.max(2),
            ),
        }
    }

    #[cfg(feature = "app")]
    fn evenly(tunable: &'static Tunable, from: f64, to: f64, count: u32) -> Self {
        let raws =
            (0..count).map(|index| from + (to - from) * f64::from(index) / f64::from(count - 1));
        let mut values: Vec<Value> = raws
            .map(|raw| tunable.value(round_to(raw, FOUR_DECIMALS)))
            .collect();
        values.dedup();
        Self { tunable, values }
    }
}
