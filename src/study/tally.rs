//! Figures over many games.

use crate::agent::Belief;
use crate::game::Summary;
use crate::sim::{Cause, PlayerSet, Winner};

const BINS: usize = 10;

/// A truth that a belief all but ruled out costs no more than this, so that one miss cannot swamp the mean.
const LEAST_CHANCE: f64 = 1e-9;

/// The beliefs of crewmates at their votes, against the truth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecasts {
    /// By tenth of suspicion: how many, their sum, and how many were of impostors.
    pub bins: [(f64, f64, f64); BINS],
    votes: f64,
    loss: f64,
    uniform_loss: f64,
}

impl Forecasts {
    /// Adds the suspicion of each of `suspects`, and the chance given to the true set.
    pub fn add(&mut self, belief: &Belief, suspects: PlayerSet, impostors: PlayerSet) {
        let (posterior, suspicion) = (belief.posterior(), belief.suspicion());
        for player in suspects.iter() {
            let chance = suspicion.of(player);
            let bin = &mut self.bins[((chance * BINS as f64) as usize).min(BINS - 1)];
            *bin = (bin.0 + 1.0, bin.1 + chance, bin.2 + f64::from(impostors.contains(player)));
        }
        let truth = posterior.iter().find(|(set, _)| *set == impostors).map_or(0.0, |(_, chance)| *chance);
        self.votes += 1.0;
        self.loss -= libm::log(truth.max(LEAST_CHANCE));
        self.uniform_loss += libm::log(posterior.len() as f64);
    }

    fn merge(&mut self, other: &Self) {
        for (own, other) in self.bins.iter_mut().zip(other.bins) {
            *own = (own.0 + other.0, own.1 + other.1, own.2 + other.2);
        }
        self.votes += other.votes;
        self.loss += other.loss;
        self.uniform_loss += other.uniform_loss;
    }

    /// The expected calibration error, the log loss, and the log loss of a uniform belief.
    pub fn scores(&self) -> Option<[f64; 3]> {
        let count: f64 = self.bins.iter().map(|bin| bin.0).sum();
        let error: f64 = self.bins.iter().map(|(_, expected, found)| (expected - found).abs()).sum();
        (self.votes > 0.0).then(|| [error / count, self.loss / self.votes, self.uniform_loss / self.votes])
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: u64,
    pub crew_wins: u64,
    /// In the order of [`Cause::ALL`].
    pub causes: [u64; Cause::ALL.len()],
    pub ticks: u64,
    pub ejected_impostors: u64,
    pub ejected: u64,
    pub forecasts: Forecasts,
}

impl Tally {
    pub fn add(&mut self, game: &Summary, forecasts: &Forecasts) {
        self.games += 1;
        self.crew_wins += u64::from(game.winner == Winner::Crew);
        self.causes[game.cause as usize] += 1;
        self.ticks += u64::from(game.ticks);
        self.ejected_impostors += u64::from(game.ejected_impostors);
        self.ejected += u64::from(game.ejected_impostors + game.ejected_crew);
        self.forecasts.merge(forecasts);
    }

    /// Wilson's 95% interval for the crew's share of wins.
    pub fn crew_interval(&self) -> (f64, f64) {
        let (n, z) = (self.games as f64, 1.959_964);
        let share = self.crew_wins as f64 / n;
        let middle = share + z * z / (2.0 * n);
        let half = z * (share * (1.0 - share) / n + z * z / (4.0 * n * n)).sqrt();
        (((middle - half) / (1.0 + z * z / n)).max(0.0), (middle + half) / (1.0 + z * z / n))
    }
}
