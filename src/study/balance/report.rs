//! A report, and the playing of its games.

use std::ops::{DerefMut, Range};
use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};

use super::advice::{self, Adviser};
use super::baseline::Baseline;
use super::lever_games::GamePair;
use super::levers::Lever;
use super::repairs::RepairWalk;
use super::suggestion::Advice;
use super::watched_game::WatchedGame;
use crate::game::{PlayError, Setup, SetupError};
use crate::study::Pool;

pub const USUAL_GAMES: u64 = 1000;
pub const USUAL_TARGET: f64 = 0.5;

/// A lever plays a fifth of the seeds, but no fewer than this many if there are that many.
const MIN_LEVER_SEEDS: u64 = 200;
const SEEDS_PER_LEVER_SEED: u64 = 5;

/// How fair a map and its rules are, as far as the games played so far tell.
#[derive(Clone)]
pub struct BalanceReport {
    /// The map and the rules that are judged.
    pub base: Setup,
    /// What about the map itself would skew every game.
    pub map_warning: Option<String>,
    pub findings: Findings,
    /// About how many games the whole report takes.
    pub games_planned: u64,
}

/// What a report was asked and has found: the part that a workspace stores.
///
/// The names of the fields, here and in the types that they hold, are those of the file. The frozen
/// workspace under `tests/formats` fails to open if one is renamed without a `serde` alias.
#[derive(Clone, Serialize, Deserialize)]
pub struct Findings {
    pub seeds: Range<u64>,
    /// The wanted share of crew wins, from 0 to 1.
    pub target: f64,
    pub baseline: Baseline,
    pub repairs: Vec<RepairWalk>,
    pub(super) levers: Vec<Lever>,
    /// How many seeds the levers that have not stopped have played so far.
    pub lever_seeds: u64,
    /// What to change. `None` until the last stage is over.
    pub advice: Option<Advice>,
    pub games_played: u64,
}

impl BalanceReport {
    /// A report of no games yet.
    pub fn new(base: Setup, seeds: Range<u64>, target: f64) -> Result<Self, SetupError> {
        base.params.check()?;
        base.level.play_area.check_playable()?;
        let mut report = Self {
            map_warning: base.level.shut_in_warning(),
            findings: Findings {
                seeds,
                target,
                baseline: Baseline::new(&base.level),
                repairs: Vec::new(),
                levers: Lever::all(&base),
                lever_seeds: 0,
                advice: None,
                games_played: 0,
            },
            games_planned: 0,
            base,
        };
        report.plan_games(report.seed_count());
        Ok(report)
    }

    /// Joins stored findings with their setup. `None` if they tell of rooms that its map lacks.
    pub fn restore(base: Setup, findings: Findings) -> Option<Self> {
        let mut areas = findings.baseline.places.keys();
        let fits_map = areas.all(|area| area.index() < base.level.floors.len());
        fits_map.then(|| Self {
            map_warning: base.level.shut_in_warning(),
            games_planned: findings.games_played,
            base,
            findings,
        })
    }

    /// Estimates the games of the whole report, of which the baseline has `baseline_left` still to play.
    fn plan_games(&mut self, baseline_left: u64) {
        let rounds_left = self.seeds_for_each_lever() - self.findings.lever_seeds;
        let next = self
            .findings
            .lever_seeds
            .max(self.seeds_for_each_lever() / 2);
        let games_a_round = 2 * GamePair::plan(&self.findings.levers, next..next + 1).len() as u64;
        self.games_planned = [
            baseline_left,
            rounds_left.saturating_mul(games_a_round),
            advice::cost(self.seeds_for_each_lever()),
        ]
        .into_iter()
        .fold(self.findings.games_played, u64::saturating_add);
    }

    fn seed_count(&self) -> u64 {
        self.findings
            .seeds
            .end
            .saturating_sub(self.findings.seeds.start)
    }

    fn seeds_for_each_lever(&self) -> u64 {
        self.seed_count()
            .min(MIN_LEVER_SEEDS)
            .max(self.seed_count() / SEEDS_PER_LEVER_SEED)
    }

    /// Whether the baseline and the levers have played all their seeds.
    pub fn is_measured(&self) -> bool {
        self.findings.lever_seeds == self.seeds_for_each_lever()
    }

    /// The levers that have played, the strongest first.
    pub fn levers(&self) -> Vec<&Lever> {
        let mut levers: Vec<&Lever> = self
            .findings
            .levers
            .iter()
            .filter(|lever| lever.effect().is_some())
            .collect();
        let strength = |lever: &Lever| lever.effect().map_or(0.0, |effect| effect.value.abs());
        levers.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
        levers
    }

    /// Plays all three stages, or as much of them as it can before the pool is stopped.
    /// `lock` gives the report, and is never held while a game is played.
    pub async fn fill<R: DerefMut<Target = Self>>(
        lock: impl Fn() -> R,
        pool: Pool<'_>,
    ) -> Result<(), PlayError> {
        let plan = lock().clone();
        let repairs = RepairWalk::all(&plan.base);
        lock().findings.repairs = repairs;

        let watch = |index| {
            WatchedGame::play(&Setup {
                seed: plan.findings.seeds.start + index,
                ..plan.base.clone()
            })
        };
        pool.run(plan.seed_count(), watch, |_, game| {
            let mut report = lock();
            report.findings.baseline.add(&plan.base, game?);
            report.findings.games_played += 1;
            Ok::<(), PlayError>(())
        })
        .await?;

        Self::play_levers(&lock, pool).await?;
        if !pool.stop.load(Ordering::Relaxed) {
            Self::advise(lock, pool).await;
        }
        Ok(())
    }

    /// Plays the levers seed by seed, so that all sharpen together, and stops the clear ones after each quarter.
    async fn play_levers<R: DerefMut<Target = Self>>(
        lock: &impl Fn() -> R,
        pool: Pool<'_>,
    ) -> Result<(), PlayError> {
        let rounds = {
            let mut report = lock();
            let Findings {
                levers, baseline, ..
            } = &mut report.findings;
            levers.retain(|lever| !lever.is_idle_in(baseline));
            report.seeds_for_each_lever()
        };
        let quarter = rounds.div_ceil(4).max(1);
        // So many rounds are planned at a time, to bound the memory of a very long report.
        let batch = quarter.min(MIN_LEVER_SEEDS);
        for first in (0..rounds).step_by(batch as usize) {
            let plan = {
                let mut report = lock();
                if first % quarter < batch {
                    report
                        .findings
                        .levers
                        .iter_mut()
                        .for_each(Lever::stop_if_clear);
                }
                report.plan_games(0);
                report.clone()
            };
            let end = (first + batch).min(rounds);
            let pairs = GamePair::plan(&plan.findings.levers, first..end);
            let play = |index| {
                pairs[index as usize].play(
                    &plan.findings.levers,
                    &plan.base,
                    plan.findings.seeds.start,
                )
            };
            pool.run(pairs.len() as u64, play, |index, games| {
                let pair = &pairs[index as usize];
                let findings = &mut lock().findings;
                pair.add_to(&mut findings.levers, &games?);
                findings.lever_seeds = pair.round;
                findings.games_played += 2;
                Ok::<(), PlayError>(())
            })
            .await?;
            if pool.stop.load(Ordering::Relaxed) {
                break;
            }
            lock().findings.lever_seeds = end;
        }
        Ok(())
    }

    /// Plays only the last stage, the search for advice. That is all that another target needs.
    pub async fn advise<R: DerefMut<Target = Self>>(lock: impl Fn() -> R, pool: Pool<'_>) {
        lock().plan_games(0);
        let report = lock().clone();
        let mut adviser = Adviser {
            base: &report.base,
            baseline: &report.findings.baseline,
            target: report.findings.target,
            games: report.seeds_for_each_lever(),
            first_seed: report.findings.seeds.end,
            pool,
            count_game: || lock().findings.games_played += 1,
        };
        let advice = adviser.advise(&report.findings.levers).await;
        let mut report = lock();
        report.findings.advice = advice;
        report.games_planned = report.findings.games_played;
    }
}
