//! Finds cures that bring the win rate to the target: two settings, one setting, and a change to the map.
//!
//! Settings are searched along a [ladder](super::ladder). The log-odds of a crew win are taken to grow in a straight
//! line from the baseline's with what the levers expect of a rung. Each trial plays the rung at which that line meets
//! the target, and the line's slope is then fitted again, by weighted least squares over all trials so far.
//! If a ladder ends short of the target, or a coarse setting jumps past it, one more setting makes up for that.

use std::sync::Arc;

use super::baseline::Baseline;
use super::example::Change;
use super::ladder::{Dial, Rung, ladder, stretch};
use super::levers::Lever;
use super::map_edit::MapEdit;
use super::suggestion::{Advice, Remedy, Suggestion, is_rough, often_times_out};
use crate::game::Setup;
use crate::study::solve::play_trial;
use crate::study::{Pool, Tally};

/// The most trials for one cure. Each plays half as many games as a lever has seeds.
const TRIALS: u64 = 3;
const CURES: u64 = 3;

/// To close a wider gap than this, the two strongest settings go together. Otherwise the strongest is kept for a cure of its own.
const WIDE_GAP: f64 = 0.15;

/// A cure that is expected to miss the target by more than this gets one more setting.
const MAX_GUESS_MISS: f64 = 0.05;

/// The log-odds rise by at least this much for each share of the games that the levers expect to turn, whatever the trials say.
const MIN_SLOPE: f64 = 0.5;

/// The most games that advice takes, if a lever has so many seeds.
pub(super) fn cost(games: u64) -> u64 {
    (CURES * (TRIALS + 2) + 2).saturating_mul(games.div_ceil(2))
}

/// The share of crew wins, with half a game added to each side, so that it is neither 0 nor 1.
fn smoothed_share(tally: &Tally) -> f64 {
    let games = tally.games as f64;
    (tally.win_rate().map_or(0.0, |rate| rate.value) * games + 0.5) / (games + 1.0)
}

fn log_odds(share: f64) -> f64 {
    libm::log(share / (1.0 - share))
}

/// Some changes to the rules, and the share of crew wins that the trials expect of them.
#[derive(Clone)]
struct Guess {
    changes: Vec<Change>,
    share: f64,
}

/// One search for advice. The methods that play games give `None` if they were stopped.
pub(super) struct Adviser<'a, CountGame> {
    pub base: &'a Setup,
    pub baseline: &'a Baseline,
    pub target: f64,
    /// How many games confirm a cure. They are the seeds from `first_seed` on, and the trials play those after them.
    pub games: u64,
    pub first_seed: u64,
    pub pool: Pool<'a>,
    pub count_game: CountGame,
}

impl<CountGame: FnMut()> Adviser<'_, CountGame> {
    pub async fn advise(&mut self, levers: &[Lever]) -> Option<Advice> {
        let now = self.baseline.tally.win_rate()?;
        if often_times_out(&self.baseline.tally) {
            return Some(Advice::TooManyTimeouts);
        }
        if now.holds(self.target) {
            return Some(if is_rough(now) {
                Advice::TooFewGames
            } else {
                Advice::NoChangeNeeded
            });
        }
        let gap = self.target - now.value;
        let mut cures = Vec::new();
        for changes in self.changes_to_rules(levers, gap).await? {
            let remedy = Remedy::Rules(changes);
            cures.push((self.setup_with(&remedy), remedy));
        }
        if let Some((edit, setup)) = self.best_map_edit(gap > 0.0).await? {
            cures.push((setup, Remedy::Map(edit)));
        }

        // Each is held against the same seeds without it, or luck with the seeds would pass for an effect.
        let unchanged = self.confirm(self.base).await?;
        let mut suggestions = Vec::new();
        for (setup, remedy) in cures {
            let tally = self.confirm(&setup).await?;
            let crew_wins = tally.win_rate()?;
            let moved = crew_wins.value - unchanged.win_rate()?.value;
            let comes_nearer =
                crew_wins.holds(self.target) || (crew_wins.value - self.target).abs() < gap.abs();
            // So few games cannot show a step across a narrow gap.
            let is_too_small_to_show = gap.abs() < (crew_wins.high - crew_wins.low) / 2.0;
            let helps = (moved * gap > 0.0 || is_too_small_to_show)
                && comes_nearer
                && !often_times_out(&tally);
            // That the best change to the map does not help is worth knowing too.
            if helps || matches!(remedy, Remedy::Map(_)) {
                suggestions.push(Suggestion {
                    remedy,
                    crew_wins,
                    games: tally.games,
                    tally: Some(tally),
                    unchanged: Some(unchanged.clone()),
                    is_useless: !helps,
                });
            }
        }
        suggestions.sort_by(|a, b| self.rank(a).total_cmp(&self.rank(b)));
        Some(Advice::Cures(suggestions))
    }

    /// Up to two ways to add `gap` to the crew's wins: by a pair of settings, and by the strongest one.
    async fn changes_to_rules(&mut self, levers: &[Lever], gap: f64) -> Option<Vec<Vec<Change>>> {
        let start = Guess {
            changes: Vec::new(),
            share: smoothed_share(&self.baseline.tally),
        };
        let dials = Dial::all(levers, &self.base.params, gap);
        let Some(strongest) = dials.first() else {
            return Some(Vec::new());
        };
        let mut found = Vec::new();
        let leaves_strongest =
            strongest.is_impostors() || (gap.abs() <= WIDE_GAP && dials.len() > 2);
        let others: Vec<&Dial> = dials
            .iter()
            .skip(leaves_strongest.into())
            .filter(|dial| !dial.is_impostors())
            .collect();
        let (pair, spare) = others.split_at(others.len().min(2));
        if !pair.is_empty() {
            let mut guess = self.climb(&start, &ladder(pair)).await?;
            if let Some(&third) = spare.first()
                && (self.target - guess.share) * gap.signum() > MAX_GUESS_MISS
            {
                guess = self.climb(&guess, &ladder(&[third])).await?;
            }
            found.push(guess.changes);
        }

        let mut single = self.climb(&start, &ladder(&[strongest])).await?;
        let rest = self.target - single.share;
        if -rest * gap.signum() > MAX_GUESS_MISS
            && let Some(cooldown) = Dial::cooldown(levers, &self.base.params, rest)
            && cooldown.key() != strongest.key()
        {
            single = self.climb(&single, &ladder(&[&cooldown])).await?;
        }
        found.push(single.changes);
        found.dedup();
        Some(found)
    }

    /// Lower is better: first those that reach the target, by their largest change, and then the others by how far they miss.
    fn rank(&self, suggestion: &Suggestion) -> f64 {
        if suggestion.is_useless {
            return f64::INFINITY;
        }
        if !suggestion.is_on_target(self.target) {
            return (suggestion.crew_wins.value - self.target).abs();
        }
        let size = |&change: &Change| {
            stretch(
                Change {
                    raw: change.tunable.raw(&self.base.params),
                    ..change
                },
                change,
            )
        };
        let largest = match &suggestion.remedy {
            Remedy::Rules(changes) => changes.iter().map(size).fold(0.0, f64::max),
            Remedy::Map(_) => 1.0,
        };
        -1.0 / (1.0 + largest)
    }

    fn setup_with(&self, remedy: &Remedy) -> Setup {
        Setup {
            params: Arc::new(remedy.applied(&self.base.params)),
            ..self.base.clone()
        }
    }

    /// Plays the seeds of the trial with that `number`.
    async fn trial(&mut self, setup: &Setup, number: u64) -> Option<Tally> {
        let games = self.games.div_ceil(2);
        let first_seed = self.first_seed.wrapping_add(self.games + number * games);
        play_trial(setup, first_seed, games, self.pool, &mut self.count_game).await
    }

    /// Plays the seeds that no trial plays.
    async fn confirm(&mut self, setup: &Setup) -> Option<Tally> {
        play_trial(
            setup,
            self.first_seed,
            self.games,
            self.pool,
            &mut self.count_game,
        )
        .await
    }

    /// Adds to the changes of `from` those of the rung that then comes nearest to the target. A ladder has at least one.
    async fn climb(&mut self, from: &Guess, rungs: &[Rung]) -> Option<Guess> {
        let start = from.share;
        let changes = |rung: &Rung| [&from.changes[..], &rung.changes].concat();
        let wanted = log_odds(self.target) - log_odds(start);
        let nearest = |slope: f64| {
            rungs
                .iter()
                .min_by_key(|rung| (rung.expected * slope - wanted.abs()).abs().to_bits())
        };
        let mut slope = wanted.abs() / (self.target - start).abs();
        let (mut products, mut squares) = (0.0, 0.0);
        for number in 0..TRIALS {
            let rung = nearest(slope)?;
            let setup = self.setup_with(&Remedy::Rules(changes(rung)));
            let share = smoothed_share(&self.trial(&setup, number).await?);
            let weight = share * (1.0 - share);
            products +=
                weight * rung.expected * (log_odds(share) - log_odds(start)) * wanted.signum();
            squares += weight * rung.expected * rung.expected;
            slope = (products / squares).max(MIN_SLOPE);
        }
        let rung = nearest(slope)?;
        let odds = libm::exp(log_odds(start) + wanted.signum() * slope * rung.expected);
        Some(Guess {
            changes: changes(rung),
            share: odds / (1.0 + odds),
        })
    }

    /// Plays each candidate on the same seeds, and gives the one that comes nearest to the target, if there is any.
    async fn best_map_edit(&mut self, is_for_crew: bool) -> Option<Option<(MapEdit, Setup)>> {
        let mut tried = Vec::new();
        for (edit, level) in MapEdit::candidates(&self.base.level, self.baseline, is_for_crew) {
            let setup = Setup {
                level: Arc::new(level),
                ..self.base.clone()
            };
            let miss = (smoothed_share(&self.trial(&setup, 0).await?) - self.target).abs();
            tried.push((miss, (edit, setup)));
        }
        Some(
            tried
                .into_iter()
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, best)| best),
        )
    }
}
