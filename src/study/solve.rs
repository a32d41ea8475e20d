//! Finds the value of one tunable that gives the crew a wanted share of wins.
//!
//! A coarse scan finds two neighbours on either side of the target, since the rate need not be
//! monotonic. Bisection narrows them on the same seeds, and a line through the trials near the end
//! evens out their noise. The answer is then played on seeds that had no part in finding it.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::{Pool, SweepAxis, Tally};
use crate::game::Setup;
use crate::params::{Domain, Params, Tunable};

const SCAN: u32 = 5;
const HALVINGS: u32 = 4;

/// The confirmation plays this many times the games of one trial.
const CONFIRMATION: u64 = 3;

#[derive(Clone, Copy)]
pub struct SolveTarget {
    /// A numeric one.
    pub tunable: &'static Tunable,
    pub from: f64,
    pub to: f64,
    /// From 0 to 1.
    pub win_rate: f64,
    /// For each trial.
    pub games: u64,
}

#[derive(Clone, Debug, PartialEq)]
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

    /// Gives `None` if it was stopped.
    pub fn solve(&self, base: &Setup, pool: Pool, mut report: impl FnMut(SolveStep)) -> Option<()> {
        let allowed = |raw: f64| {
            let mut params = Params::clone(&base.params);
            self.tunable.set_nearest(&mut params, (raw * 1e3).round() / 1e3);
            (self.tunable.raw(&params), Arc::new(params))
        };
        let play = |raw: f64, seeds: Range<u64>, report: &mut dyn FnMut(SolveStep)| {
            let (params, mut tally) = (allowed(raw).1, Tally::default());
            let game = |index| {
                Setup { params: params.clone(), seed: seeds.start + index, ..base.clone() }.play(|_, _| {})
            };
            let take =
                |_, game: Result<_, _>| game.map(|game| tally.add(&game)).map(|()| report(SolveStep::Game));
            pool.run(seeds.end - seeds.start, game, take).ok()?;
            Some(tally).filter(|_| !pool.stop.load(Ordering::Relaxed))
        };
        // Each is a value and how far its rate is above the target.
        let mut trials: Vec<(f64, f64)> = Vec::new();
        let mut trial = |raw: f64, trials: &mut Vec<(f64, f64)>| {
            let tally = play(raw, 0..self.games, &mut report)?;
            trials.push((raw, tally.win_rate()?.value - self.win_rate));
            report(SolveStep::Tried { value: raw, tally });
            trials.last().copied()
        };

        let axis = SweepAxis::spanning(self.tunable, self.from, self.to, SCAN);
        let mut scan: Vec<f64> = axis
            .values
            .iter()
            .filter_map(|value| value.to_string().parse().ok())
            .map(|raw| allowed(raw).0)
            .collect();
        scan.dedup();
        scan.into_iter().try_for_each(|raw| trial(raw, &mut trials).map(drop))?;
        let off_current = |pair: &&[(f64, f64)]| {
            ((pair[0].0 + pair[1].0) / 2.0 - self.tunable.raw(&base.params)).abs().to_bits()
        };
        let bracket = trials
            .windows(2)
            .filter(|pair| pair[0].1 * pair[1].1 <= 0.0)
            .min_by_key(off_current)
            .map(|pair| [pair[0], pair[1]]);
        let mut fitted = None;
        if let Some([mut low, mut high]) = bracket {
            let (span, reach) = (low.0..=high.0, (high.0 - low.0) / 2.0);
            for _ in 0..HALVINGS {
                let raw = allowed((low.0 + high.0) / 2.0).0;
                if raw <= low.0 || raw >= high.0 {
                    break;
                }
                let middle = trial(raw, &mut trials)?;
                *(if middle.1 * low.1 > 0.0 { &mut low } else { &mut high }) = middle;
            }
            let near: Vec<_> = trials
                .iter()
                .copied()
                .filter(|(raw, _)| span.contains(raw) && (raw - (low.0 + high.0) / 2.0).abs() <= reach)
                .collect();
            fitted = root(&near)
                .filter(|raw| span.contains(raw) && matches!(self.tunable.domain, Domain::Real(..)));
        }
        if bracket.is_none() {
            report(SolveStep::OutOfReach);
        }
        let nearest = trials.iter().min_by_key(|(_, miss)| miss.abs().to_bits())?.0;
        let raw = allowed(fitted.unwrap_or(nearest)).0;
        let tally = play(raw, self.games..self.games * (1 + CONFIRMATION), &mut report)?;
        report(SolveStep::Confirmed { value: raw, tally });
        Some(())
    }
}

/// Where the least-squares line through the points crosses zero.
fn root(points: &[(f64, f64)]) -> Option<f64> {
    let mean = |part: &dyn Fn(&(f64, f64)) -> f64| points.iter().map(part).sum::<f64>() / points.len() as f64;
    let (x, y) = (mean(&|point| point.0), mean(&|point| point.1));
    let slope = mean(&|point| (point.0 - x) * (point.1 - y)) / mean(&|point| (point.0 - x) * (point.0 - x));
    Some(x - y / slope).filter(|root| root.is_finite())
}
