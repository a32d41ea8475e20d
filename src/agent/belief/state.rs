//! One agent's belief, kept in step with the log of evidence that it rests on.

use std::sync::{Arc, OnceLock};

use crate::agent::persona::Persona;
use crate::agent::{Belief, Effect, Evidence, EvidenceKind, Fact, Suspicion};
use crate::geom::Point;
use crate::sim::{Subject, Tick};

/// What an agent believes, and why. The belief is always what a replay of the evidence gives.
///
/// An impostor knows its team, so its belief has another use: it holds what the crew could
/// believe from public facts and talk alone, which tells it whom to blame.
#[derive(Clone)]
pub(in crate::agent) struct BeliefState {
    belief: Belief,
    /// Oldest first. It only ever grows: an item is withdrawn by a later [`Fact::Dropped`].
    evidence: Vec<Arc<Evidence>>,
    /// Worked out when it is first needed after each item.
    suspicion: OnceLock<Suspicion>,
    takes_hard_evidence: bool,
    takes_other_evidence: bool,
}

impl BeliefState {
    /// Starts with every set of that many `impostors` equally likely.
    pub fn new(persona: &Persona, impostors: usize) -> Self {
        // The crew cannot rule this player out, so an impostor, who models the crew, does not either.
        let candidates = if persona.is_impostor() {
            persona.everyone()
        } else {
            persona.everyone().without(persona.me())
        };
        Self {
            belief: Belief::uniform(candidates, impostors),
            evidence: Vec::new(),
            suspicion: OnceLock::new(),
            takes_hard_evidence: !persona.votes_at_random(),
            takes_other_evidence: persona.deduces(),
        }
    }

    pub fn belief(&self) -> &Belief {
        &self.belief
    }

    pub fn evidence(&self) -> &[Arc<Evidence>] {
        &self.evidence
    }

    /// The items learnt at `tick` or later, the newest first.
    pub fn evidence_since(&self, tick: Tick) -> impl Iterator<Item = &Arc<Evidence>> {
        self.evidence
            .iter()
            .rev()
            .take_while(move |item| item.tick >= tick)
    }

    /// For each player, the chance that it is an impostor.
    pub fn suspicion(&self) -> Suspicion {
        *self.suspicion.get_or_init(|| self.belief.suspicion())
    }

    /// Learns a fact that has one effect, about the present tick.
    pub fn learn_now(&mut self, tick: Tick, at: Option<Point>, fact: Fact, effect: Effect) {
        self.learn(tick, Subject { tick, at }, fact, vec![effect]);
    }

    /// Logs an item and takes it in, unless this kind of mind ignores it or it tells nothing.
    pub fn learn(&mut self, tick: Tick, about: Subject, fact: Fact, effects: Vec<Effect>) {
        let wanted = match fact.kind() {
            EvidenceKind::Hard => {
                self.takes_hard_evidence && effects.iter().any(|effect| self.belief.is_news(effect))
            }
            _ => self.takes_other_evidence && !effects.is_empty(),
        };
        if !wanted {
            return;
        }
        self.log(Evidence {
            tick,
            about: about.tick,
            at: about.at,
            fact,
            effects,
        });
        if self.belief.is_void() {
            // An edit can make hard evidence contradict itself. The oldest item at fault is dropped.
            // Without the newest item there was a set left, so the search always finds one.
            let at_fault =
                |&index: &usize| !self.belief.replayed(&self.evidence, Some(index)).is_void();
            if let Some(oldest) = (0..self.evidence.len()).find(at_fault) {
                self.log(Evidence {
                    tick,
                    about: tick,
                    at: None,
                    fact: Fact::Dropped(oldest),
                    effects: Vec::new(),
                });
            }
        }
    }

    /// Appends an item and updates the belief with it.
    fn log(&mut self, item: Evidence) {
        debug_assert!(
            self.evidence
                .last()
                .is_none_or(|last| last.tick <= item.tick),
            "evidence is logged in order of time"
        );
        self.evidence.push(Arc::new(item));
        self.belief.advance(&self.evidence);
        self.suspicion.take();
    }
}
