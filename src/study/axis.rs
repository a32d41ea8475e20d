//! The tunables that a sweep varies.

use std::str::FromStr;

use crate::params::{Params, Tunable, Value};

/// The most settings in one sweep.
const MAX_SETTINGS: usize = 100_000;

/// One tunable and the values to try, each of them in range.
#[derive(Clone)]
pub struct Axis {
    pub tunable: &'static Tunable,
    pub values: Vec<Value>,
}

/// `KEY=A,B,C`, or `KEY=FROM..TO:STEP` with both ends included.
impl FromStr for Axis {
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

fn too_many() -> String {
    "the sweep is past the limit of 100,000 settings".to_owned()
}

/// One value from each axis.
pub struct Setting {
    pub values: Vec<Value>,
    pub params: Params,
}

/// Every combination of the axes over `base`, the last axis changing fastest. Some may conflict.
pub fn settings<'a>(
    base: &'a Params,
    axes: &'a [Axis],
) -> Result<impl ExactSizeIterator<Item = Setting> + Clone + 'a, String> {
    for (index, axis) in axes.iter().enumerate() {
        if axes[..index].iter().any(|earlier| earlier.tunable.key == axis.tunable.key) {
            return Err(format!("{} is varied twice", axis.tunable.key));
        }
    }
    let count = axes.iter().try_fold(1, |count: usize, axis| count.checked_mul(axis.values.len()));
    Ok((0..count.filter(|&count| count <= MAX_SETTINGS).ok_or_else(too_many)?).map(|mut index| {
        let mut setting = Setting { values: Vec::new(), params: base.clone() };
        for axis in axes.iter().rev() {
            let value = &axis.values[index % axis.values.len()];
            index /= axis.values.len();
            axis.tunable.set(&mut setting.params, value).expect("an axis holds values in range");
            setting.values.insert(0, value.clone());
        }
        setting
    }))
}
