//! Finds the value of one tunable that gives the crew a wanted share of wins.
//!
//! A coarse scan finds two neighbours on either side of the target, since the rate need not be
//! monotonic. Bisection narrows them on the same seeds, and a line through the trials near the end
//! evens out their noise. The answer is then played on seeds that had no part in finding it.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};

use super::rounding::{THREE_DECIMALS, round_to};
use super::{Pool, SweepAxis, Tally};
use crate::game::{PlayError, Setup};
use crate::params::{Domain, Params, Tunable};

/// The trials of the scan, and the most that bisection adds.
const SCAN: u32 = 5;
const HALVINGS: u32 = 4;

/// The confirmation plays this many times the games of one trial.
const CONFIRMATION: u64 = 3;

/// What to solve for. A *trial* plays a number of games with one value.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SolveTarget {
    /// The tunable to move, which must be numeric.
    pub tunable: &'static Tunable,
    pub from: f64,
    pub to: f64,
    /// The wanted share of crew wins, from 0 to 1.
    pub win_rate: f64,
    /// How many games each trial plays.
    pub games: u64,
    /// Every trial plays the seeds from this one on, and the confirmation those after them.
    pub first_seed: u64,
}

/// What the solver reports as it goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SolveStep {
    /// One game was played.
    Game,
    /// The games of one value are over.
    Tried { value: f64, tally: Tally },
    /// No two trials lay on either side of the target; the nearest is confirmed instead.
    OutOfReach,
    /// The answer, with its games on fresh seeds.
    Confirmed { value: f64, tally: Tally },
}

impl SolveTarget {
    /// About how many games it takes.
    pub fn cost(&self) -> u64 {
        self.games * (u64::from(SCAN + HALVINGS) + CONFIRMATION)
    }

    /// Searches for the value, and tells `report` of each step and of the answer. Gives `None` if
    /// it was stopped.
    pub async fn solve(
        &self,
        base: &Setup,
        pool: Pool<'_>,
        mut report: impl FnMut(SolveStep),
    ) -> Option<()> {
        let mut solver = Solver {
            target: self,
            base,
            pool,
            report: &mut report,
            trials: Vec::new(),
        };
        solver.scan().await?;
        let mut fitted = None;
        match solver.bracket() {
            Some(bracket) => {
                let narrowed = solver.bisect(bracket).await?;
                fitted = solver.fit(bracket, narrowed);
            }
            None => (solver.report)(SolveStep::OutOfReach),
        }
        let nearest = solver
            .trials
            .iter()
            .min_by(|a, b| a.miss.abs().total_cmp(&b.miss.abs()))?
            .value;
        solver.confirm(fitted.unwrap_or(nearest)).await
    }
}

/// Plays so many `games` from `first_seed` on, and calls `count_game` for each. Gives `None` if it was stopped.
pub(super) async fn play_trial(
    setup: &Setup,
    first_seed: u64,
    games: u64,
    pool: Pool<'_>,
    mut count_game: impl FnMut(),
) -> Option<Tally> {
    let mut tally = Tally::default();
    let play = |index| {
        Setup {
            seed: first_seed.wrapping_add(index),
            ..setup.clone()
        }
        .play(|_, _| {})
    };
    let played: Result<(), PlayError> = pool
        .run(games, play, |_, game| {
            tally.add(&game?);
            count_game();
            Ok(())
        })
        .await;
    (played.is_ok() && !pool.stop.load(Ordering::Relaxed)).then_some(tally)
}

#[derive(Clone, Copy)]
struct Trial {
    value: f64,
    /// How far its win rate is above the target.
    miss: f64,
}

/// Two trials with the target between their win rates.
#[derive(Clone, Copy)]
struct Bracket {
    low: Trial,
    high: Trial,
}

impl Bracket {
    fn middle(self) -> f64 {
        (self.low.value + self.high.value) / 2.0
    }
}

/// One search in progress. The methods that play games give `None` if they were stopped.
struct Solver<'a> {
    target: &'a SolveTarget,
    base: &'a Setup,
    pool: Pool<'a>,
    report: &'a mut dyn FnMut(SolveStep),
    trials: Vec<Trial>,
}

impl Solver<'_> {
    fn params_with(&self, value: f64) -> Params {
        let mut params = Params::clone(&self.base.params);
        self.target
            .tunable
            .set_nearest(&mut params, round_to(value, THREE_DECIMALS));
        params
    }

    /// The nearest value that the tunable can take.
    fn allowed(&self, value: f64) -> f64 {
        self.target.tunable.raw(&self.params_with(value))
    }

    async fn play(&mut self, value: f64, seeds: Range<u64>) -> Option<Tally> {
        let setup = Setup {
            params: Arc::new(self.params_with(value)),
            ..self.base.clone()
        };
        let first_seed = self.target.first_seed.wrapping_add(seeds.start);
        play_trial(
            &setup,
            first_seed,
            seeds.end - seeds.start,
            self.pool,
            || (self.report)(SolveStep::Game),
        )
        .await
    }

    async fn try_value(&mut self, value: f64) -> Option<Trial> {
        let tally = self.play(value, 0..self.target.games).await?;
        let trial = Trial {
            value,
            miss: tally.win_rate()?.value - self.target.win_rate,
        };
        self.trials.push(trial);
        (self.report)(SolveStep::Tried { value, tally });
        Some(trial)
    }

    /// Tries evenly spaced values over the whole range.
    async fn scan(&mut self) -> Option<()> {
        let axis = SweepAxis::spanning(self.target.tunable, self.target.from, self.target.to, SCAN);
        let numbers = axis
            .values
            .iter()
            .filter_map(|value| value.to_string().parse().ok());
        let mut values: Vec<f64> = numbers.map(|value| self.allowed(value)).collect();
        values.dedup();
        for value in values {
            self.try_value(value).await?;
        }
        Some(())
    }

    /// Finds two neighbours in the scan with the target between them. Of several such pairs, it
    /// takes the one nearest the current value.
    fn bracket(&self) -> Option<Bracket> {
        let current = self.target.tunable.raw(&self.base.params);
        let distance = |bracket: &Bracket| (bracket.middle() - current).abs();
        self.trials
            .array_windows()
            .map(|&[low, high]| Bracket { low, high })
            .filter(|bracket| bracket.low.miss * bracket.high.miss <= 0.0)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Halves a bracket a few times, and keeps the target within it.
    async fn bisect(&mut self, mut bracket: Bracket) -> Option<Bracket> {
        for _ in 0..HALVINGS {
            let value = self.allowed(bracket.middle());
            if value <= bracket.low.value || value >= bracket.high.value {
                break;
            }
            let trial = self.try_value(value).await?;
            if trial.miss * bracket.low.miss > 0.0 {
                bracket.low = trial;
            } else {
                bracket.high = trial;
            }
        }
        Some(bracket)
    }

    /// Where a line through the trials around `narrowed` meets the target, if that is within `first`.
    /// A tunable of whole numbers has no values between its trials, and gets `None`.
    fn fit(&self, first: Bracket, narrowed: Bracket) -> Option<f64> {
        if !matches!(self.target.tunable.domain, Domain::Real(..)) {
            return None;
        }
        let span = first.low.value..=first.high.value;
        let reach = (first.high.value - first.low.value) / 2.0;
        let is_near = |trial: &Trial| {
            span.contains(&trial.value) && (trial.value - narrowed.middle()).abs() <= reach
        };
        let near: Vec<Trial> = self.trials.iter().copied().filter(is_near).collect();
        least_squares_root(&near).filter(|value| span.contains(value))
    }

    async fn confirm(&mut self, value: f64) -> Option<()> {
        let value = self.allowed(value);
        let games = self.target.games;
        let tally = self.play(value, games..games * (1 + CONFIRMATION)).await?;
        (self.report)(SolveStep::Confirmed { value, tally });
        Some(())
    }
}

/// The value at which the least-squares line through the trials has no miss.
fn least_squares_root(trials: &[Trial]) -> Option<f64> {
    let mean =
        |part: &dyn Fn(&Trial) -> f64| trials.iter().map(part).sum::<f64>() / trials.len() as f64;
    let mean_value = mean(&|trial| trial.value);
    let mean_miss = mean(&|trial| trial.miss);
    let covariance = mean(&|trial| (trial.value - mean_value) * (trial.miss - mean_miss));
    let variance = mean(&|trial| (trial.value - mean_value) * (trial.value - mean_value));
    let root = mean_value - mean_miss / (covariance / variance);
    root.is_finite().then_some(root)
}
