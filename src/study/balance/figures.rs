//! Running figures that each keep a game to show for themselves.

use serde::{Deserialize, Serialize};

use super::example::Example;

/// How often something happened, and the first time that it did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub count: u64,
    pub first: Option<Example>,
}

impl Count {
    pub(super) fn add(&mut self, example: Example) {
        self.count += 1;
        self.first.get_or_insert(example);
    }
}

/// How long something took, and the time that it took longest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Durations {
    pub count: u64,
    total: f64,
    pub longest: Option<Longest>,
}

/// The longest time that something took, and the game that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Longest {
    pub seconds: f64,
    pub example: Example,
}

impl Durations {
    pub(super) fn add(&mut self, seconds: f64, example: Example) {
        self.count += 1;
        self.total += seconds;
        if self.longest.is_none_or(|longest| seconds > longest.seconds) {
            self.longest = Some(Longest { seconds, example });
        }
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.total / self.count as f64)
    }
}
