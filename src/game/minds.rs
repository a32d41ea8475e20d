//! The part of a history that only our own agents have: their scores, their evidence and their temperaments.

use std::sync::Arc;

use super::Track;
use crate::agent::{Agent, Belief, Decision, Evidence, Temperament};
use crate::sim::{PlayerSet, Tick};

/// What the minds of a game chose and believed.
#[derive(Clone)]
pub struct Minds {
    /// The seats that outside agents hold.
    pub outside_seats: Track<PlayerSet>,
    /// The history of each seat's mind.
    pub players: Vec<MindHistory>,
    /// Whether these minds are in step with a live game. False if they were read from a file or
    /// cut, until a game has been recorded into them again.
    pub is_following_game: bool,
}

/// The record of one player's mind.
#[derive(Clone, Default)]
pub struct MindHistory {
    pub decisions: Vec<Decision>,
    /// The mind's reasonings, in order of tick from tick 0. Another is added when today's agent
    /// takes over a recorded game that it reads differently than the agent that played it.
    pub reasonings: Vec<Reasoning>,
}

/// How one built-in agent saw the game.
#[derive(Clone)]
pub struct Reasoning {
    /// The tick from which this reasoning is the one that is shown. Its evidence may be older.
    pub since: Tick,
    pub temperament: Temperament,
    /// The belief before any evidence.
    pub prior: Belief,
    pub evidence: Vec<Arc<Evidence>>,
}

impl Reasoning {
    fn new(since: Tick, agent: &Agent) -> Self {
        Self {
            since,
            temperament: agent.temperament(),
            prior: agent.belief().replayed(&[], None),
            evidence: Vec::new(),
        }
    }

    /// Whether the agent, as it is at `tick`, has had this very past.
    fn is_continued_by(&self, agent: &Agent, tick: Tick) -> bool {
        self.temperament == agent.temperament()
            && agent.evidence().starts_with(&self.evidence)
            && agent.evidence()[self.evidence.len()..]
                .iter()
                .all(|item| item.tick == tick)
    }
}

impl MindHistory {
    /// Records an agent's new evidence, and says whether its belief has changed.
    /// `may_be_new` is set if it may not be the agent that was recorded last.
    pub(super) fn record(&mut self, tick: Tick, agent: &Agent, may_be_new: bool) -> bool {
        let is_new = may_be_new
            && self
                .reasonings
                .last()
                .is_none_or(|last| !last.is_continued_by(agent, tick));
        if is_new {
            self.reasonings.pop_if(|last| last.since == tick);
            self.reasonings.push(Reasoning::new(tick, agent));
        }
        let Some(Reasoning { evidence, .. }) = self.reasonings.last_mut() else {
            return false;
        };
        let fresh = agent.evidence().get(evidence.len()..).unwrap_or_default();
        evidence.extend_from_slice(fresh);
        is_new || !fresh.is_empty()
    }
}

impl Minds {
    /// Forgets all after `tick`.
    pub(super) fn cut(&mut self, tick: Tick) {
        self.outside_seats.cut(tick);
        for mind in &mut self.players {
            let decisions = &mut mind.decisions;
            decisions.truncate(decisions.partition_point(|decision| decision.tick <= tick));
            mind.reasonings.retain(|reasoning| reasoning.since <= tick);
            if let Some(Reasoning { evidence, .. }) = mind.reasonings.last_mut() {
                evidence.truncate(evidence.partition_point(|item| item.tick <= tick));
            }
        }
        self.is_following_game = false;
    }
}
