//! How well the crew's beliefs match the truth.

use crate::agent::Belief;
use crate::game::{PlayError, Setup, Summary};
use crate::sim::{EventKind, PlayerSet, Role};

const BINS: usize = 10;

/// A truth that a belief all but ruled out costs no more than this, so that one miss cannot swamp the mean.
const LEAST_CHANCE: f64 = 1e-9;

/// The beliefs of crewmates at their votes, against the truth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Calibration {
    /// By tenth of suspicion: how many, their sum, and how many were of impostors.
    pub bins: [(f64, f64, f64); BINS],
    votes: f64,
    loss: f64,
    uniform_loss: f64,
}

impl Calibration {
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

    pub fn merge(&mut self, other: &Self) {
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

/// Plays one game, and notes what each built-in crewmate believed when it voted.
pub fn play_scored(setup: &Setup) -> Result<(Summary, Calibration), PlayError> {
    let mut forecasts = Calibration::default();
    let summary = setup.play(|game, event| {
        let game_state = &game.world.game_state;
        if let EventKind::Vote { player, .. } = event.kind
            && game_state.player(player).role == Role::Crew
            && !game.outside_seats.contains(player)
        {
            forecasts.add(
                game.agents[player.index()].belief(),
                game_state.living().without(player),
                game_state.impostors(),
            );
        }
    })?;
    Ok((summary, forecasts))
}
