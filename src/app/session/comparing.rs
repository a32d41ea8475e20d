//! Which of the baseline and the current tuning a picture shows, and in what order.

use crate::params::{Params, Tunable};

/// How the baseline is shown beside the tuning.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparing {
    /// Whether a picture shows only one of the two at a time.
    pub is_one_at_a_time: bool,
    /// Whether the key is held that swaps them.
    pub is_flipped: bool,
}

/// One of the two tunings in a picture.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub params: &'a Params,
    pub is_baseline: bool,
    /// Whether the other tuning would look any different, so that this one needs its title.
    pub is_titled: bool,
}

impl Side<'_> {
    pub fn title(&self) -> &'static str {
        if self.is_baseline {
            "Baseline"
        } else {
            "Current"
        }
    }
}

impl Comparing {
    /// The one or two sides to draw, in reading order, in a picture that `shows` some of the tunables.
    pub fn sides<'a>(
        self,
        baseline: &'a Params,
        current: &'a Params,
        shows: impl Fn(&Tunable) -> bool,
    ) -> Vec<Side<'a>> {
        let differs = baseline.differences(current).any(shows);
        let side = |is_baseline: bool| Side {
            params: if is_baseline { baseline } else { current },
            is_baseline,
            is_titled: differs,
        };
        match (differs, self.is_one_at_a_time) {
            (false, _) => vec![side(false)],
            (true, true) => vec![side(self.is_flipped)],
            (true, false) => vec![side(!self.is_flipped), side(self.is_flipped)],
        }
    }
}
