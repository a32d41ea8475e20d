//! The exact posterior over the possible sets of impostors.

use std::sync::Arc;

use super::evidence::{Clue, Effect, Timeline};
use super::{Evidence, Fact, Suspicion};
use crate::sim::{MAX_PLAYERS, PlayerId, PlayerSet};

/// One murder. A set explains it as well as the sum over its members and the times of death.
#[derive(Clone)]
struct Case {
    victim: PlayerId,
    /// One for each member of each set, in order.
    timelines: Vec<Timeline>,
    /// By set.
    likelihood: Vec<f64>,
}

#[derive(Clone)]
pub struct Belief {
    sets: Arc<[PlayerSet]>,
    /// By set: the likelihood of all that is not part of a case.
    base: Vec<f64>,
    cases: Vec<Arc<Case>>,
}

impl Belief {
    /// Every set of `impostors` among `candidates` is as likely as any other.
    pub fn uniform(candidates: PlayerSet, impostors: usize) -> Self {
        let sets: Arc<[_]> = candidates.subsets(impostors).collect();
        Self { base: vec![1.0; sets.len()], sets, cases: Vec::new() }
    }

    /// Whom the sets are drawn from.
    pub fn candidates(&self) -> PlayerSet {
        self.sets.iter().fold(PlayerSet::NONE, |all, &set| all | set)
    }

    /// Starts again and takes in `log`, but for the item at `without` and those that the log itself drops.
    pub fn replayed(&self, log: &[Arc<Evidence>], without: Option<usize>) -> Self {
        let mut belief =
            Self { sets: self.sets.clone(), base: vec![1.0; self.sets.len()], cases: Vec::new() };
        let dropped: Vec<usize> = log.iter().filter_map(|item| item.dropped()).chain(without).collect();
        for (index, item) in log.iter().enumerate() {
            if !dropped.contains(&index) {
                belief.apply(item);
            }
        }
        belief
    }

    /// Takes in the last item of `log`, having taken in all before it.
    pub fn advance(&mut self, log: &[Arc<Evidence>]) {
        match log.last() {
            Some(item) if item.dropped().is_some() => *self = self.replayed(log, None),
            Some(item) => self.apply(item),
            None => {}
        }
    }

    fn apply(&mut self, item: &Evidence) {
        for effect in &item.effects {
            match *effect {
                Effect::Count { among, min, max, otherwise } => {
                    self.weigh(
                        |set| if (min..=max).contains(&(set & among).len()) { 1.0 } else { otherwise },
                    );
                }
                Effect::Pair { a, b, table } => {
                    self.weigh(|set| table[usize::from(set.contains(a))][usize::from(set.contains(b))]);
                }
                Effect::Case { victim, ref prior } => {
                    let timelines = vec![**prior; self.sets.iter().map(|set| set.len()).sum()];
                    self.cases.push(Arc::new(Case {
                        victim,
                        timelines,
                        likelihood: vec![1.0; self.sets.len()],
                    }));
                }
                Effect::Clue(ref clue) => self.follow(clue),
            }
        }
    }

    fn weigh(&mut self, likelihood: impl Fn(PlayerSet) -> f64) {
        for (weight, &set) in self.base.iter_mut().zip(self.sets.iter()) {
            *weight *= likelihood(set);
        }
    }

    fn follow(&mut self, clue: &Clue) {
        let Some(case) = self.cases.iter_mut().rfind(|case| case.victim == clue.victim) else { return };
        let Case { timelines, likelihood, .. } = Arc::make_mut(case);
        let doubted = clue.weights.map(|weight| weight + (1.0 - weight) * clue.doubt);
        let members = timelines.chunks_mut(self.sets[0].len());
        for ((&set, timelines), likelihood) in self.sets.iter().zip(members).zip(likelihood) {
            if (set & clue.killers).is_empty() {
                continue;
            }
            let weights = if (set & clue.unless).is_empty() { &clue.weights } else { &doubted };
            for (_, timeline) in set.iter().zip(&mut *timelines).filter(|(p, _)| clue.killers.contains(*p)) {
                for (chance, weight) in timeline.iter_mut().zip(weights) {
                    *chance *= weight;
                }
            }
            let total: f32 = timelines.iter().map(|timeline| timeline.iter().sum::<f32>()).sum();
            // Clues are never certain, so they must not round down to ruling a set out.
            *likelihood = f64::from(total.max(f32::MIN_POSITIVE)) / set.len() as f64;
        }
    }

    /// Whether `effect` would rule out a set that is still possible.
    pub(super) fn is_news(&self, effect: &Effect) -> bool {
        let Effect::Count { among, min, max, .. } = *effect else { return true };
        let mut possible = self.sets.iter().zip(&self.base).filter(|(_, weight)| **weight > 0.0);
        possible.any(|(&set, _)| !(min..=max).contains(&(set & among).len()))
    }

    pub fn is_void(&self) -> bool {
        self.base.iter().all(|&weight| weight == 0.0)
    }

    /// Each set with its chance.
    pub fn posterior(&self) -> Vec<(PlayerSet, f64)> {
        let weight =
            |index: usize| self.cases.iter().fold(self.base[index], |w, case| w * case.likelihood[index]);
        let mut sets: Vec<_> =
            self.sets.iter().enumerate().map(|(index, &set)| (set, weight(index))).collect();
        let total = sets.iter().map(|(_, weight)| weight).sum::<f64>().max(f64::MIN_POSITIVE);
        for (_, weight) in &mut sets {
            *weight /= total;
        }
        sets
    }

    pub fn suspicion(&self) -> Suspicion {
        let mut marginals = [0.0; MAX_PLAYERS];
        for (set, chance) in self.posterior() {
            for player in set.iter() {
                marginals[player.index()] += chance;
            }
        }
        Suspicion(marginals.map(|chance: f64| chance.min(1.0)))
    }
}

impl Evidence {
    /// How many murders it opens a case on.
    pub fn cases(&self) -> usize {
        self.effects.iter().filter(|effect| matches!(effect, Effect::Case { .. })).count()
    }

    fn dropped(&self) -> Option<usize> {
        if let Fact::Dropped(index) = self.fact { Some(index) } else { None }
    }
}
