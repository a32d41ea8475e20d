//! What the world has given out and its caller has yet to collect.

use crate::sim::{Event, EventKind, Observation, PlayerId, PlayerSet, Tick};

/// Events and observations, each in the order in which they arose.
#[derive(Clone, Default)]
pub(in crate::sim) struct Outbox {
    events: Vec<Event>,
    observations: Vec<(PlayerId, Observation)>,
}

impl Outbox {
    pub fn emit(&mut self, tick: Tick, kind: EventKind) {
        debug_assert!(
            self.events.last().is_none_or(|last| last.tick <= tick),
            "events are in order of time"
        );
        self.events.push(Event { tick, kind });
    }

    /// Gives an observation to each player in the `audience`.
    pub fn tell(&mut self, audience: PlayerSet, observation: &Observation) {
        self.observations
            .extend(audience.iter().map(|player| (player, observation.clone())));
    }

    pub fn tell_one(&mut self, player: PlayerId, observation: Observation) {
        self.observations.push((player, observation));
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn observations(&self) -> &[(PlayerId, Observation)] {
        &self.observations
    }

    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    pub fn clear_events(&mut self) {
        self.events.clear();
    }

    pub fn clear_observations(&mut self) {
        self.observations.clear();
    }
}
