//! The exact posterior over the possible sets of impostors.
//!
//! A hypothesis is a set S of players: exactly those are the impostors. All sets start out equally likely, and
//! Bayes' rule multiplies each by the likelihood of the evidence E, which has three kinds of factor:
//!
//! ```text
//! P(S | E)  ∝  base(S) · Π case_m(S) · Π credit_j(S)        over murders m and speakers j
//!
//! case_m(S)  =  1/|S| · Σ Σ prior_m(t) · clues_m(S, k, t) · Π hearsay_jm(k, t)
//!                       k t                                 j not in S
//! ```
//!
//! - `base` is the product over what the player saw itself, such as a vent being used. A factor of 0 rules a set out.
//! - A *case* is one murder. Neither its killer k in S nor its time t is known, so both are summed over.
//! - `credit` is all that one speaker has charged, vouched for and voted, with a bounded weight: see [`super::witness`].
//!
//! The *suspicion* of a player is the sum of P(S | E) over the sets that hold it.

use std::sync::{Arc, OnceLock};

use super::evidence::{Clue, Effect, Hearsay, Timeline, multiply};
use super::witness::{CombinedHearsay, Credit};
use crate::agent::{Evidence, Fact, Suspicion};
use crate::sim::{MAX_PLAYERS, PlayerId, PlayerSet};

/// Floors on a case's likelihood and on `base`, so that soft evidence never rounds a set down to 0.
/// Their product over the most murders that a game can have is still far from underflow.
const MIN_LIKELIHOOD: f32 = 1e-15;
const MIN_BASE_LIKELIHOOD: f64 = 1e-40;

/// One murder. A set explains it as well as the sum over its members and the times of death.
#[derive(Clone)]
struct Case {
    victim: PlayerId,
    /// The chance of each time of death, before any clue.
    prior: Timeline,
    /// One for each member of each set, in order.
    timelines: Vec<Timeline>,
    /// One for each speaker.
    hearsay: Vec<CombinedHearsay>,
    /// By set. It is worked out when it is first needed.
    likelihoods: OnceLock<Vec<f64>>,
}

impl Case {
    /// `case_m(S)` of the formula above, for each set.
    fn likelihoods(&self, sets: &[PlayerSet]) -> &[f64] {
        self.likelihoods.get_or_init(|| {
            let heard: Vec<_> = self
                .hearsay
                .iter()
                .map(|own| (own.speaker, own.weights(&self.prior)))
                .collect();
            let members = self.timelines.chunks(sets[0].len());
            let likelihood = |(&set, timelines): (&PlayerSet, &[Timeline])| {
                let mut total = 0.0;
                for (killer, mut timeline) in set.iter().zip(timelines.iter().copied()) {
                    for (_, weights) in heard.iter().filter(|(speaker, _)| !set.contains(*speaker))
                    {
                        multiply(&mut timeline, &weights[killer.index()]);
                    }
                    total += timeline.iter().sum::<f32>();
                }
                // Clues are never certain, so they must not round down to ruling a set out.
                f64::from(total.max(MIN_LIKELIHOOD)) / set.len() as f64
            };
            sets.iter().zip(members).map(likelihood).collect()
        })
    }
}

/// One player's belief about who the impostors are, as the factors of its posterior.
#[derive(Clone)]
pub struct Belief {
    /// The hypotheses, which all have the same size. Never empty.
    sets: Arc<[PlayerSet]>,
    /// By set: the likelihood of all that the player saw itself, and that is not part of a case.
    base: Vec<f64>,
    /// By speaker, and then by set. Empty for one who has said nothing.
    credits: [Arc<Vec<Credit>>; MAX_PLAYERS],
    cases: Vec<Arc<Case>>,
}

impl Belief {
    /// Every set of `impostors` among `candidates` is as likely as any other.
    pub fn uniform(candidates: PlayerSet, impostors: usize) -> Self {
        Self::over(candidates.subsets(impostors).collect())
    }

    /// The uniform belief over `sets`.
    fn over(sets: Arc<[PlayerSet]>) -> Self {
        Self {
            base: vec![1.0; sets.len()],
            sets,
            credits: Default::default(),
            cases: Vec::new(),
        }
    }

    /// Whom the sets are drawn from.
    pub fn candidates(&self) -> PlayerSet {
        self.sets
            .iter()
            .fold(PlayerSet::NONE, |all, &set| all | set)
    }

    /// Starts again and takes in `log`, but for the item at `without` and those that the log itself drops.
    pub fn replayed(&self, log: &[Arc<Evidence>], without: Option<usize>) -> Self {
        self.replayed_with(log, |index| Some(index) != without)
    }

    /// Starts again and takes in only the items of `log` at the positions that are `kept`.
    pub fn replayed_with(&self, log: &[Arc<Evidence>], kept: impl Fn(usize) -> bool) -> Self {
        let mut belief = Self::over(self.sets.clone());
        let dropped: Vec<usize> = log.iter().filter_map(|item| item.dropped()).collect();
        for (index, item) in log.iter().enumerate() {
            if kept(index) && !dropped.contains(&index) {
                belief.apply(item);
            }
        }
        belief
    }

    /// This belief's suspicion, and then what that becomes after each item of `log`.
    #[cfg(feature = "paint")]
    pub fn suspicions_through(&self, log: &[Arc<Evidence>]) -> Vec<Suspicion> {
        let mut belief = self.clone();
        let mut suspicions = vec![belief.suspicion()];
        for count in 1..=log.len() {
            belief.advance(&log[..count]);
            suspicions.push(belief.suspicion());
        }
        suspicions
    }

    /// Takes in the last item of `log`, having taken in all before it.
    pub fn advance(&mut self, log: &[Arc<Evidence>]) {
        match log.last() {
            Some(item) if item.dropped().is_some() => *self = self.replayed(log, None),
            Some(item) => self.apply(item),
            None => {}
        }
    }

    /// The update: multiplies each effect of the item into the factor that it belongs to.
    fn apply(&mut self, item: &Evidence) {
        for effect in &item.effects {
            match *effect {
                Effect::Count {
                    among,
                    min,
                    max,
                    otherwise,
                } => {
                    self.weigh(|set| {
                        if (min..=max).contains(&(set & among).len()) {
                            1.0
                        } else {
                            otherwise
                        }
                    });
                }
                Effect::Pair { a, b, table } => {
                    self.weigh(|set| {
                        table[usize::from(set.contains(a))][usize::from(set.contains(b))]
                    });
                }
                Effect::Case { victim, ref prior } => {
                    let timelines = vec![**prior; self.sets.iter().map(|set| set.len()).sum()];
                    let likelihoods = OnceLock::new();
                    self.cases.push(Arc::new(Case {
                        victim,
                        prior: **prior,
                        timelines,
                        hearsay: Vec::new(),
                        likelihoods,
                    }));
                }
                Effect::Clue(ref clue) => self.apply_clue(clue),
                Effect::Word {
                    speaker,
                    about,
                    table,
                } => {
                    let credits = Arc::make_mut(&mut self.credits[speaker.index()]);
                    credits.resize(self.sets.len(), Credit::NONE);
                    for (credit, set) in credits.iter_mut().zip(self.sets.iter()) {
                        let is_liar = set.contains(speaker);
                        credit.add(
                            table[usize::from(is_liar)][usize::from(set.contains(about))],
                            is_liar,
                        );
                    }
                }
                Effect::Hearsay(ref hearsay) => self.apply_hearsay(hearsay),
            }
        }
    }

    /// Multiplies `base` by a likelihood for each set.
    fn weigh(&mut self, likelihood: impl Fn(PlayerSet) -> f64) {
        for (weight, &set) in self.base.iter_mut().zip(self.sets.iter()) {
            let likelihood = likelihood(set);
            debug_assert!(
                likelihood >= 0.0,
                "a likelihood is neither negative nor NaN"
            );
            // Only a likelihood of 0 rules a set out, however much soft evidence piles up.
            *weight = if *weight > 0.0 && likelihood > 0.0 {
                (*weight * likelihood).max(MIN_BASE_LIKELIHOOD)
            } else {
                0.0
            };
        }
    }

    /// Multiplies a clue into its victim's case.
    fn apply_clue(&mut self, clue: &Clue) {
        let Some(case) = reopen(&mut self.cases, clue.victim) else {
            return;
        };
        let doubted = clue
            .weights
            .map(|weight| weight + (1.0 - weight) * clue.doubt);
        for (&set, timelines) in self
            .sets
            .iter()
            .zip(case.timelines.chunks_mut(self.sets[0].len()))
        {
            let weights = if (set & clue.unless).is_empty() {
                &clue.weights
            } else {
                &doubted
            };
            for (_, timeline) in set
                .iter()
                .zip(timelines)
                .filter(|(killer, _)| clue.killers.contains(*killer))
            {
                multiply(timeline, weights);
            }
        }
    }

    /// Adds hearsay to its speaker's account of a case.
    fn apply_hearsay(&mut self, hearsay: &Hearsay) {
        let Some(case) = reopen(&mut self.cases, hearsay.victim) else {
            return;
        };
        match case
            .hearsay
            .iter_mut()
            .find(|earlier| earlier.speaker == hearsay.speaker)
        {
            Some(earlier) => earlier.add(hearsay),
            None => case.hearsay.push(CombinedHearsay::new(hearsay)),
        }
    }

    /// Whether `effect` would rule out a set that is still possible.
    pub(in crate::agent) fn is_news(&self, effect: &Effect) -> bool {
        let Effect::Count {
            among, min, max, ..
        } = *effect
        else {
            return true;
        };
        let mut possible = self
            .sets
            .iter()
            .zip(&self.base)
            .filter(|(_, weight)| **weight > 0.0);
        possible.any(|(&set, _)| !(min..=max).contains(&(set & among).len()))
    }

    /// Whether the evidence has ruled out every set, so that some of it must be wrong.
    pub fn is_void(&self) -> bool {
        self.base.iter().all(|&weight| weight == 0.0)
    }

    /// Each set with its chance.
    pub fn posterior(&self) -> Vec<(PlayerSet, f64)> {
        let mut sets: Vec<(PlayerSet, f64)> = self
            .sets
            .iter()
            .copied()
            .zip(self.base.iter().copied())
            .collect();
        for case in &self.cases {
            for ((_, weight), likelihood) in sets.iter_mut().zip(case.likelihoods(&self.sets)) {
                *weight *= likelihood;
            }
        }
        for credits in &self.credits {
            for ((_, weight), credit) in sets.iter_mut().zip(credits.iter()) {
                *weight *= credit.likelihood();
            }
        }
        let total = sets
            .iter()
            .map(|(_, weight)| weight)
            .sum::<f64>()
            .max(f64::MIN_POSITIVE);
        for (_, weight) in &mut sets {
            *weight /= total;
        }
        sets
    }

    /// For each player, the chance of all the sets that hold it.
    pub fn suspicion(&self) -> Suspicion {
        let mut marginals = [0.0; MAX_PLAYERS];
        for (set, chance) in self.posterior() {
            for player in set.iter() {
                marginals[player.index()] += chance;
            }
        }
        Suspicion::from_chances(&marginals.map(|chance: f64| chance.min(1.0)))
    }
}

/// The case of a victim, to be changed. Its cached likelihoods are dropped.
fn reopen(cases: &mut [Arc<Case>], victim: PlayerId) -> Option<&mut Case> {
    let case = Arc::make_mut(cases.iter_mut().rfind(|case| case.victim == victim)?);
    case.likelihoods = OnceLock::new();
    Some(case)
}

impl Evidence {
    /// How many murders it opens a case on.
    pub fn cases(&self) -> usize {
        self.effects
            .iter()
            .filter(|effect| matches!(effect, Effect::Case { .. }))
            .count()
    }

    /// The position of the item that this one withdraws, if it withdraws one.
    fn dropped(&self) -> Option<usize> {
        if let Fact::Dropped(index) = self.fact {
            Some(index)
        } else {
            None
        }
    }
}
