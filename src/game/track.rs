use serde::{Deserialize, Serialize};

use crate::sim::Tick;

/// A value over time, stored only where it changes.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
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
        if self.changes.last().is_some_and(|(_, last)| same(last, value)) {
            return;
        }
        // An edit records its tick a second time, and may bring back the value from before it.
        self.changes.pop_if(|(at, _)| *at == tick);
        if self.changes.last().is_none_or(|(_, last)| !same(last, value)) {
            self.changes.push((tick, value.clone()));
        }
    }

    /// Whether a track that was read from a file holds to the order above, and ends by `last`.
    pub fn is_sound(&self, last: Tick) -> bool {
        self.changes.first().is_some_and(|(tick, _)| *tick == Tick(0))
            && self.changes.is_sorted_by(|a, b| a.0 < b.0)
            && self.until(last).len() == self.changes.len()
    }

    pub fn changes(&self) -> &[(Tick, T)] {
        &self.changes
    }

    /// The track of what `part` makes of each value.
    pub fn map<U: Clone + PartialEq>(&self, mut part: impl FnMut(&T) -> U) -> Track<U> {
        let mut changes: Vec<_> = self.changes.iter().map(|(tick, value)| (*tick, part(value))).collect();
        changes.dedup_by(|next, before| next.1 == before.1);
        Track { changes }
    }

    /// `None` if `convert` fails on any value.
    pub fn try_map<U>(&self, convert: impl Fn(&T) -> Option<U>) -> Option<Track<U>> {
        let changes = self.changes.iter().map(|(tick, value)| Some((*tick, convert(value)?)));
        Some(Track { changes: changes.collect::<Option<_>>()? })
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
