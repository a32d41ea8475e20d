use crate::sim::Tick;

/// A value over time, stored only where it changes.
#[derive(Clone)]
pub struct Track<T> {
    /// In order of tick. Never empty; the first is at tick 0.
    changes: Vec<(Tick, T)>,
}

impl<T: Clone> Track<T> {
    pub fn new(first: T) -> Self {
        Self { changes: vec![(Tick(0), first)] }
    }

    /// Stores the value from `tick` on, unless it is the `same` as the last.
    pub fn record(&mut self, tick: Tick, value: &T, same: impl Fn(&T, &T) -> bool) {
        match self.changes.last_mut() {
            Some((_, last)) if same(last, value) => {}
            Some((at, last)) if *at == tick => *last = value.clone(),
            _ => self.changes.push((tick, value.clone())),
        }
    }

    pub fn at(&self, tick: Tick) -> &T {
        &self.until(tick).last().unwrap_or(&self.changes[0]).1
    }

    /// The changes up to and including `tick`.
    pub fn until(&self, tick: Tick) -> &[(Tick, T)] {
        &self.changes[..self.changes.partition_point(|(at, _)| *at <= tick)]
    }

    /// Forgets all after `tick`.
    pub fn cut(&mut self, tick: Tick) {
        self.changes.truncate(self.until(tick).len());
    }
}
