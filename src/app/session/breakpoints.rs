//! Conditions that pause play when they come true.

use serde::{Deserialize, Serialize};

use crate::game::{Condition, History, Occurrence};
use crate::sim::{PlayerId, Tick};

/// A condition that pauses play, and whether it is switched on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakpoint {
    pub condition: Condition,
    pub enabled: bool,
}

/// The tick at which a breakpoint's condition came true, and for whom.
pub struct BreakpointHit<'a> {
    pub tick: Tick,
    /// The player to look at.
    pub player: Option<PlayerId>,
    pub condition: &'a Condition,
}

/// The session's breakpoints.
#[derive(Default)]
pub struct Breakpoints {
    all: Vec<Breakpoint>,
    is_suspended: bool,
}

impl Breakpoints {
    pub fn all(&self) -> &[Breakpoint] {
        &self.all
    }

    pub fn set(&mut self, all: Vec<Breakpoint>) {
        self.all = all;
    }

    /// Suspends or resumes all breakpoints. While they are suspended, none is hit.
    pub fn set_suspended(&mut self, is_suspended: bool) {
        self.is_suspended = is_suspended;
    }

    /// The earliest hit of an enabled breakpoint that is later than `after`, and no later than `until`.
    pub(super) fn first_hit(
        &self,
        history: &History,
        after: Tick,
        until: Tick,
    ) -> Option<BreakpointHit<'_>> {
        if self.is_suspended {
            return None;
        }
        let enabled = self.all.iter().filter(|breakpoint| breakpoint.enabled);
        let hits = enabled.filter_map(|Breakpoint { condition, .. }| {
            let Occurrence { tick, player } = *condition.hits(history, after, until).first()?;
            Some(BreakpointHit {
                tick,
                player,
                condition,
            })
        });
        hits.min_by_key(|hit| hit.tick)
    }
}
