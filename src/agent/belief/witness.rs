//! Bounds the weight of all that one speaker says.
//!
//! If the speaker is an impostor, its words may be anything. So all that it says is kept together, a
//! second telling adds nothing to the first, and the whole counts as one witness.

use super::evidence::{Hearsay, SLOTS, Timeline, weighted_mean};
use crate::agent::weights::belief;
use crate::sim::{MAX_PLAYERS, PlayerId, PlayerSet};

/// How well all the charges, vouchings and votes of one player fit one set of impostors.
#[derive(Clone, Copy)]
pub(in crate::agent) struct Credit {
    /// The product of the likelihoods under 1, down to a floor.
    against: f32,
    /// The greatest likelihood.
    favour: f32,
}

impl Credit {
    pub const NONE: Self = Self {
        against: 1.0,
        favour: 1.0,
    };

    /// Takes in one more statement. Those against the set multiply; of those for it, only the strongest counts.
    pub fn add(&mut self, likelihood: f64, is_speaker_in_set: bool) {
        let floor = if is_speaker_in_set {
            belief::MIN_LIKELIHOOD_IF_IMPOSTOR
        } else {
            belief::MIN_LIKELIHOOD_IF_CREW
        };
        self.against = (self.against * (likelihood as f32).min(1.0)).max(floor);
        self.favour = self.favour.max(likelihood as f32);
    }

    pub fn likelihood(self) -> f64 {
        f64::from(self.against * self.favour)
    }
}

/// All that one speaker has said about one murder.
#[derive(Clone)]
pub(in crate::agent) struct CombinedHearsay {
    pub speaker: PlayerId,
    suspects: PlayerSet,
    /// Of the time of death, whoever the killer was.
    time: Timeline,
    /// By killer.
    killers: [Timeline; MAX_PLAYERS],
}

/// Of two weights for one time, the one that tells more. What rules out goes before what points at.
pub(in crate::agent) fn more_telling(a: f32, b: f32) -> f32 {
    if a.min(b) < 1.0 { a.min(b) } else { a.max(b) }
}

impl CombinedHearsay {
    pub fn new(first: &Hearsay) -> Self {
        let blank = [1.0; SLOTS];
        let mut combined = Self {
            speaker: first.speaker,
            suspects: first.suspects,
            time: blank,
            killers: [blank; MAX_PLAYERS],
        };
        combined.add(first);
        combined
    }

    pub fn add(&mut self, hearsay: &Hearsay) {
        let timeline = hearsay
            .killer
            .map_or(&mut self.time, |killer| &mut self.killers[killer.index()]);
        for (own, &weight) in timeline.iter_mut().zip(&hearsay.weights) {
            *own = more_telling(*own, weight);
        }
    }

    /// By killer and time: how much likelier the account is from an honest speaker than from an impostor.
    /// The weights have a mean of 1, so that nobody clears itself by talking.
    pub fn weights(&self, prior: &Timeline) -> [Timeline; MAX_PLAYERS] {
        let time = bounded(
            &[self.time],
            weighted_mean(&self.time, prior),
            belief::MAX_WEIGHT_OF_A_TIME,
        )[0];
        let chances: Timeline = std::array::from_fn(|slot| prior[slot] * time[slot]);
        let others = self.suspects.without(self.speaker);
        let sum: f32 = others
            .iter()
            .map(|killer| weighted_mean(&self.killers[killer.index()], &chances))
            .sum();
        let killers = bounded(
            &self.killers,
            sum / others.len().max(1) as f32,
            belief::MAX_WEIGHT_OF_A_KILLER,
        );
        killers.map(|weights| std::array::from_fn(|slot| weights[slot] * time[slot]))
    }
}

/// Divides by the `mean`, and then draws all weights towards 1 until none is above `max`.
fn bounded<const N: usize>(timelines: &[Timeline; N], mean: f32, max: f32) -> [Timeline; N] {
    let mean = mean.max(belief::MIN_LIKELIHOOD_IF_CREW);
    let greatest = timelines
        .as_flattened()
        .iter()
        .fold(0.0, |greatest: f32, &weight| greatest.max(weight))
        / mean;
    let trust = ((max - 1.0) / (greatest - 1.0).max(f32::EPSILON)).min(belief::TRUST_IN_THE_HONEST);
    timelines.map(|weights| weights.map(|weight| 1.0 + trust * (weight / mean - 1.0)))
}
