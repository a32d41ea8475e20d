//! What one player has seen of another's conduct, over the whole game.

/// A kind of conduct that counts each time that enough of it has been seen, up to a limit.
#[derive(Clone, Copy, Default)]
pub(in crate::agent) struct Stopwatch {
    seconds: f64,
    times_counted: u32,
}

/// Conduct that has counted this often tells nothing new.
const MAX_TIMES_COUNTED: u32 = 2;

impl Stopwatch {
    /// Says whether that makes `enough`, and counts.
    pub fn add(&mut self, seconds: f64, enough: f64) -> bool {
        self.seconds += seconds;
        let counts = self.seconds > enough && self.times_counted < MAX_TIMES_COUNTED;
        if counts {
            *self = Self {
                seconds: 0.0,
                times_counted: self.times_counted + 1,
            };
        }
        counts
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::agent) struct Acquaintance {
    pub has_worked: bool,
    /// Only until it has worked.
    pub at_no_task: Stopwatch,
    pub at_tasks: Stopwatch,
}
