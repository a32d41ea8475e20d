//! How well the crew's beliefs match the truth.

use crate::agent::{Belief, Suspicion};
use crate::game::{PlayError, Setup, Summary};
use crate::sim::{EventKind, PlayerSet, Role};

const BINS: usize = 10;

/// A truth that a belief all but ruled out costs no more than this, so that one miss cannot swamp the mean.
const MIN_CHANCE: f64 = 1e-9;

/// The suspicions that fall into one tenth of the range from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct SuspicionBin {
    count: f64,
    /// Their sum, which is how many of the suspects should have been impostors.
    expected_impostors: f64,
    actual_impostors: f64,
}

/// The measures of how well beliefs matched the truth. Lower is better.
#[cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "only the commands print all of them")
)]
pub struct CalibrationScores {
    /// The expected calibration error: how far suspicions are from the true rates, on average.
    ///
    /// Σ |sum of the suspicions in a bin − impostors among its suspects| / number of suspicions, over the bins
    pub error: f64,
    /// The mean of minus the logarithm of the chance given to the true impostors.
    pub log_loss: f64,
    /// The log loss of a belief that suspects everyone alike.
    pub uniform_log_loss: f64,
}

/// The beliefs of crewmates at their votes, against the truth. An outside one counts if it reports suspicions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Calibration {
    bins: [SuspicionBin; BINS],
    votes: f64,
    loss: f64,
    uniform_loss: f64,
}

impl Calibration {
    /// Adds the suspicion of each of `suspects`, and the chance given to the true set.
    pub(crate) fn add(&mut self, belief: &Belief, suspects: PlayerSet, impostors: PlayerSet) {
        self.add_chances(
            &belief.posterior(),
            &belief.suspicion(),
            suspects,
            impostors,
        );
    }

    /// Adds the belief of a mind that reports a chance for each of the `others`, but none for sets.
    /// The chances are taken to be independent.
    fn add_reported(
        &mut self,
        suspicion: &Suspicion,
        others: PlayerSet,
        suspects: PlayerSet,
        impostors: PlayerSet,
    ) {
        let odds = |player| {
            let chance = suspicion.of(player).clamp(MIN_CHANCE, 1.0 - MIN_CHANCE);
            chance / (1.0 - chance)
        };
        let sets = others.subsets(impostors.len());
        let mut posterior: Vec<(PlayerSet, f64)> = sets
            .map(|set| (set, set.iter().map(odds).product()))
            .collect();
        let total: f64 = posterior.iter().map(|(_, weight)| weight).sum();
        for (_, weight) in &mut posterior {
            *weight /= total;
        }
        self.add_chances(&posterior, suspicion, suspects, impostors);
    }

    fn add_chances(
        &mut self,
        posterior: &[(PlayerSet, f64)],
        suspicion: &Suspicion,
        suspects: PlayerSet,
        impostors: PlayerSet,
    ) {
        for player in suspects.iter() {
            let chance = suspicion.of(player);
            let bin = &mut self.bins[((chance * BINS as f64) as usize).min(BINS - 1)];
            bin.count += 1.0;
            bin.expected_impostors += chance;
            bin.actual_impostors += f64::from(impostors.contains(player));
        }
        let truth = posterior
            .iter()
            .find(|(set, _)| *set == impostors)
            .map_or(0.0, |(_, chance)| *chance);
        self.votes += 1.0;
        self.loss -= libm::log(truth.max(MIN_CHANCE));
        self.uniform_loss += libm::log(posterior.len() as f64);
    }

    /// Adds the votes of other games.
    pub fn merge(&mut self, other: &Self) {
        for (own, other) in self.bins.iter_mut().zip(other.bins) {
            own.count += other.count;
            own.expected_impostors += other.expected_impostors;
            own.actual_impostors += other.actual_impostors;
        }
        self.votes += other.votes;
        self.loss += other.loss;
        self.uniform_loss += other.uniform_loss;
    }

    /// How far suspicions are from the true rates, on average over ten bins. `None` if nobody has voted.
    pub fn error(&self) -> Option<f64> {
        self.scores().map(|scores| scores.error)
    }

    /// All the measures. `None` if nobody has voted.
    pub(crate) fn scores(&self) -> Option<CalibrationScores> {
        let count: f64 = self.bins.iter().map(|bin| bin.count).sum();
        let error: f64 = self
            .bins
            .iter()
            .map(|bin| (bin.expected_impostors - bin.actual_impostors).abs())
            .sum();
        (self.votes > 0.0).then(|| CalibrationScores {
            error: error / count,
            log_loss: self.loss / self.votes,
            uniform_log_loss: self.uniform_loss / self.votes,
        })
    }
}

/// Plays one game, and notes what each crewmate believed when it voted.
pub fn play_scored(setup: &Setup) -> Result<(Summary, Calibration), PlayError> {
    let mut calibration = Calibration::default();
    let summary = setup.play(|game, event| {
        let game_state = &game.world.game_state;
        if let EventKind::Vote { player, .. } = event.kind
            && game_state.player(player).role == Role::Crew
        {
            let suspects = game_state.living().without(player);
            let reported = game.reported_suspicion(player);
            if !game.outside_seats.contains(player) {
                calibration.add(
                    game.agents[player.index()].belief(),
                    suspects,
                    game_state.impostors(),
                );
            } else if *reported != Suspicion::default() {
                let others = game_state.everyone().without(player);
                calibration.add_reported(reported, others, suspects, game_state.impostors());
            }
        }
    })?;
    Ok((summary, calibration))
}
