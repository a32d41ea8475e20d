//! The tunables that a sweep varies.

use std::str::FromStr;

use crate::params::{Domain, Params, RawRange, Tunable, Value};

/// The most settings in one sweep.
pub(super) const MAX_SETTINGS: usize = 100_000;

/// One tunable and the values to try, each of them in range.
#[derive(Clone)]
pub struct SweepAxis {
    pub tunable: &'static Tunable,
    pub values: Vec<Value>,
}

/// `KEY=A,B,C`, or `KEY=FROM..TO:STEP` with both ends included.
impl FromStr for SweepAxis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, values) = text.split_once('=').ok_or("write KEY=A,B,C or KEY=FROM..TO:STEP")?;
        let tunable = Tunable::find(key.trim()).map_err(|error| error.to_string())?;
        let typed = match values.split_once("..") {
            Some((from, rest)) => steps(from, rest)?,
            None => values.split(',').map(Value::from).collect(),
        };
        let (mut values, mut scratch) = (Vec::new(), Params::default());
        for value in typed {
            tunable.set(&mut scratch, &value).map_err(|error| error.to_string())?;
            values.push(tunable.get(&scratch));
        }
        let mut seen = std::collections::BTreeSet::new();
        values.retain(|value| seen.insert(value.to_string()));
        Ok(Self { tunable, values })
    }
}

fn steps(from: &str, rest: &str) -> Result<Vec<Value>, String> {
    let (to, step) = rest.split_once(':').ok_or("a range needs a step: FROM..TO:STEP")?;
    let number = |text: &str| {
        text.trim().parse().ok().filter(|n: &f64| n.is_finite()).ok_or(format!("`{text}` is not a number"))
    };
    let (from, to, step) = (number(from)?, number(to)?, number(step)?);
    if step <= 0.0 || to < from {
        return Err("a range runs upward: FROM is at most TO, and STEP is above 0".to_owned());
    }
    let count = ((to - from) / step + 1e-9).floor() + 1.0;
    if count > MAX_SETTINGS as f64 {
        return Err(too_many());
    }
    // Rounding keeps 0.1 + 0.2 from showing as 0.30000000000000004.
    Ok((0..count as u32)
        .map(|index| Value::Real(((from + step * f64::from(index)) * 1e9).round() / 1e9))
        .collect())
}

pub(super) fn too_many() -> String {
    "the sweep is past the limit of 100,000 settings".to_owned()
}

impl SweepAxis {
    /// Up to `count` values from one end to the other, or every value of a switch or a choice.
    pub fn spanning(tunable: &'static Tunable, from: f64, to: f64, count: u32) -> Self {
        let RawRange { min: least, max: most } = tunable.domain.range();
        let (from, to, count) = match tunable.domain {
            Domain::Switch | Domain::Choice(_) => (least, most, most as u32 + 1),
            Domain::Real(..) | Domain::Whole(..) => {
                (from.min(to).clamp(least, most), from.max(to).clamp(least, most), count.max(2))
            }
        };
        let raws = (0..count).map(|index| from + (to - from) * f64::from(index) / f64::from(count - 1));
        let mut values: Vec<Value> = raws.map(|raw| tunable.value((raw * 1e4).round() / 1e4)).collect();
        values.dedup();
        Self { tunable, values }
    }
}
