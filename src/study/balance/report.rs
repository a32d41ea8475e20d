//! A report, and the playing of its games.

use std::ops::{DerefMut, Range};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::advice::{self, Advice, SearchPlan, Suggestion};
use super::baseline::Baseline;
use super::example::Change;
use super::levers::Lever;
use super::repairs::RepairWalk;
use super::watched_game::WatchedGame;
use crate::game::{PlayError, Setup, SetupError, Summary};
use crate::sim::Cause;
use crate::study::Pool;

pub const USUAL_GAMES: u64 = 1000;
pub const USUAL_TARGET: f64 = 0.5;

/// A lever plays a fifth of the seeds, but no fewer than this many if there are that many.
const MIN_LEVER_SEEDS: u64 = 200;
const SEEDS_PER_LEVER_SEED: u64 = 5;

#[derive(Clone)]
pub struct BalanceReport {
    pub base: Setup,
    pub seeds: Range<u64>,
    /// The wanted share of crew wins, from 0 to 1.
    pub target: f64,
    /// What about the map itself would skew every game.
    pub map_warning: Option<String>,
    pub baseline: Baseline,
    pub repairs: Vec<RepairWalk>,
    pub(super) levers: Vec<Lever>,
    /// The seeds that every lever has played so far.
    pub lever_seeds: u64,
    /// `None` until the last stage is over.
    pub advice: Option<Advice>,
    pub games_played: u64,
    /// It grows when a search for advice begins.
    pub games_planned: u64,
}

impl BalanceReport {
    /// A report of no games yet.
    pub fn new(base: Setup, seeds: Range<u64>, target: f64) -> Result<Self, SetupError> {
        base.params.check()?;
        base.level.play_area.check_playable()?;
        let mut report = Self {
            map_warning: base.level.shut_in_warning(),
            baseline: Baseline::new(&base.level),
            repairs: Vec::new(),
            levers: Lever::all(&base),
            lever_seeds: 0,
            advice: None,
            games_played: 0,
            games_planned: 0,
            base,
            seeds,
            target,
        };
        report.games_planned = report
            .seed_count()
            .saturating_add(report.lever_pairs().saturating_mul(2));
        Ok(report)
    }

    fn add_time_limit_lever(&mut self) {
        let has_timeouts = self.baseline.endings[Cause::Timeout as usize].count > 0;
        if let Some(lever) = Lever::time_limit(&self.base).filter(|_| has_timeouts) {
            self.levers.push(lever);
            self.games_planned = self
                .games_planned
                .saturating_add(self.seeds_for_each_lever().saturating_mul(2));
        }
    }

    fn seed_count(&self) -> u64 {
        self.seeds.end.saturating_sub(self.seeds.start)
    }

    fn seeds_for_each_lever(&self) -> u64 {
        self.seed_count()
            .min(MIN_LEVER_SEEDS)
            .max(self.seed_count() / SEEDS_PER_LEVER_SEED)
    }

    fn lever_pairs(&self) -> u64 {
        self.seeds_for_each_lever()
            .saturating_mul(self.levers.len() as u64)
    }

    /// Whether the baseline and the levers have played all their seeds.
    pub fn is_measured(&self) -> bool {
        self.lever_seeds == self.seeds_for_each_lever()
    }

    /// Those that have played, the strongest first.
    pub fn levers(&self) -> Vec<&Lever> {
        let mut levers: Vec<&Lever> = self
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
        lock().repairs = repairs;

        let watch = |index| {
            WatchedGame::play(&Setup {
                seed: plan.seeds.start + index,
                ..plan.base.clone()
            })
        };
        pool.run(plan.seed_count(), watch, |_, game| {
            let mut report = lock();
            report.baseline.add(&plan.base, game?);
            report.games_played += 1;
            Ok::<(), PlayError>(())
        })
        .await?;

        lock().add_time_limit_lever();
        let plan = lock().clone();

        // Seed by seed, so that all levers sharpen together.
        let lever_count = plan.levers.len() as u64;
        let play_pair = |index: u64| -> Result<[Summary; 2], PlayError> {
            let lever = &plan.levers[(index % lever_count) as usize];
            let seed = plan.seeds.start + index / lever_count;
            let play = |change: Change| {
                Setup {
                    params: Arc::new(change.applied(&plan.base.params)),
                    seed,
                    ..plan.base.clone()
                }
                .play(|_, _| {})
            };
            Ok([play(lever.low)?, play(lever.high)?])
        };
        pool.run(plan.lever_pairs(), play_pair, |index, pair| {
            let [at_low, at_high] = pair?;
            let mut report = lock();
            report.levers[(index % lever_count) as usize].add(&at_low, &at_high);
            report.lever_seeds = (index + 1) / lever_count;
            report.games_played += 2;
            Ok::<(), PlayError>(())
        })
        .await?;

        if !pool.stop.load(Ordering::Relaxed) {
            Self::advise(lock, pool).await;
        }
        Ok(())
    }

    /// The last stage alone, which is all that another target needs.
    pub async fn advise<R: DerefMut<Target = Self>>(lock: impl Fn() -> R, pool: Pool<'_>) {
        let report = lock().clone();
        let Some(now) = report.baseline.tally.win_rate() else {
            return;
        };
        if now.holds(report.target) {
            lock().advice = Some(Advice::NoChangeNeeded);
            return;
        }
        let plan = SearchPlan {
            win_rate: report.target,
            games: report.seeds_for_each_lever(),
            first_seed: report.seeds.end,
        };
        let miss = |suggestion: &Suggestion| (suggestion.crew_wins.value - report.target).abs();
        let mut best: Option<Suggestion> = None;
        for search in advice::searches(&report.levers(), now.value, &report.base, plan) {
            let played = lock().games_played;
            lock().games_planned = played.saturating_add(search.cost());
            let Some(found) =
                advice::suggest(&search, &report.base, pool, || lock().games_played += 1).await
            else {
                return;
            };
            let is_on_target = found.crew_wins.holds(report.target);
            if is_on_target || best.is_none_or(|best| miss(&found) < miss(&best)) {
                best = Some(found);
            }
            if is_on_target {
                break;
            }
        }
        lock().advice = Some(best.map_or(Advice::NoLever, Advice::Set));
    }
}
