//! A value that changes over the ticks of a game.

use crate::sim::Tick;

/// A value over time, stored only where it changes.
#[derive(Clone)]
pub struct Track<T> {
    /// Each value with the tick at which it began, in order. Never empty; the first is at tick 0.
    changes: Vec<(Tick, T)>,
}

impl<T: Clone> Track<T> {
    pub fn new(first: T) -> Self {
        Self {
            changes: vec![(Tick(0), first)],
        }
    }

    /// Stores the value from `tick` on, unless it is the `same` as the last.
    pub fn record(&mut self, tick: Tick, value: &T, same: impl Fn(&T, &T) -> bool) {
        if self
            .changes
            .last()
            .is_some_and(|(_, last)| same(last, value))
        {
            return;
        }
        // An edit records its tick a second time, and may bring back the value from before it.
        self.changes.pop_if(|(at, _)| *at == tick);
        if self
            .changes
            .last()
            .is_none_or(|(_, last)| !same(last, value))
        {
            self.changes.push((tick, value.clone()));
        }
    }

    /// Builds a track from its changes. `None` unless the changes start at tick 0, are in order,
    /// and end by `last`.
    pub fn from_changes(changes: Vec<(Tick, T)>, last: Tick) -> Option<Self> {
        let is_sound = changes.first()?.0 == Tick(0)
            && changes.is_sorted_by(|a, b| a.0 < b.0)
            && changes.last()?.0 <= last;
        is_sound.then_some(Self { changes })
    }

    /// Changes every value that it has ever had, in a way that keeps different ones different.
    pub fn change_all(&mut self, change: impl FnMut(&mut T)) {
        let values = self.changes.iter_mut().map(|(_, value)| value);
        values.for_each(change);
    }

    /// Each value with the tick at which it began.
    pub fn changes(&self) -> &[(Tick, T)] {
        &self.changes
    }

    /// The ticks at which it changes.
    pub fn ticks(&self) -> impl Iterator<Item = Tick> {
        self.changes.iter().map(|(tick, _)| *tick)
    }

    /// The track of what `part` makes of each value.
    pub fn map<U: Clone + PartialEq>(&self, mut part: impl FnMut(&T) -> U) -> Track<U> {
        let mut changes: Vec<_> = self
            .changes
            .iter()
            .map(|(tick, value)| (*tick, part(value)))
            .collect();
        changes.dedup_by(|next, before| next.1 == before.1);
        Track { changes }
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
