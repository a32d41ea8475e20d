//! Figures over many games, with 95% intervals.

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "only the commands use some of this")
)]

use distrs::StudentsT;
use serde::{Deserialize, Serialize};

use crate::game::Summary;
use crate::sim::{Cause, Tick, Winner};

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z: f64 = 1.959_964;

/// A figure with its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval for a share p of n trials.
    ///
    /// (p + z²/2n ± z · √(p(1 − p)/n + z²/4n²)) / (1 + z²/n)
    fn share(share: f64, count: f64) -> Self {
        let middle = share + Z * Z / (2.0 * count);
        let scale = 1.0 + Z * Z / count;
        let half = Z * (share * (1.0 - share) / count + Z * Z / (4.0 * count * count)).sqrt();
        Self {
            value: share,
            low: ((middle - half) / scale).max(0.0),
            high: ((middle + half) / scale).min(1.0),
        }
    }

    /// The share of `trials` that `hits` are. `None` if there was no trial.
    pub fn of_trials(hits: u64, trials: u64) -> Option<Self> {
        (trials > 0).then(|| Self::share(hits as f64 / trials as f64, trials as f64))
    }

    /// Whether the interval has that value in it.
    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The figure and its interval, times 100.
    pub fn percent(self) -> Self {
        Self {
            value: self.value * 100.0,
            low: self.low * 100.0,
            high: self.high * 100.0,
        }
    }

    /// The figure in words: "41.0% (38.0 to 44.1)".
    pub fn text(self, unit: &str) -> String {
        format!(
            "{:.1}{unit} ({:.1} to {:.1})",
            self.value, self.low, self.high
        )
    }

    /// A difference between two shares in words: "+3.0 points (-1.2 to +7.2)".
    pub fn points(self) -> String {
        let Self { value, low, high } = self.percent();
        format!("{value:+.1} points ({low:+.1} to {high:+.1})")
    }
}

/// How much more often the crew wins under one setting than under another, on the same seeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PairedGain {
    pairs: f64,
    /// The seeds that it wins under the one setting alone, and under the other alone.
    gained: f64,
    lost: f64,
}

impl PairedGain {
    /// Adds one seed's result under both settings.
    pub fn add(&mut self, wins_now: bool, won_before: bool) {
        self.pairs += 1.0;
        self.gained += f64::from(wins_now && !won_before);
        self.lost += f64::from(won_before && !wins_now);
    }

    /// Bonett and Price's adjusted Wald interval (2012). It counts one more seed gained and one more lost,
    /// so it has a width even if no game came out differently.
    ///
    /// g − l ± z · √((g + l − (g − l)²) / (n + 2)), where g = (gained + 1) / (n + 2) and l = (lost + 1) / (n + 2)
    pub fn estimate(self) -> Option<Estimate> {
        self.estimate_within(Z)
    }

    /// How many seeds it holds.
    pub fn pairs(self) -> u64 {
        self.pairs as u64
    }

    /// The same with an interval of `z` standard deviations.
    pub fn estimate_within(self, z: f64) -> Option<Estimate> {
        let pairs = self.pairs + 2.0;
        let gained = (self.gained + 1.0) / pairs;
        let lost = (self.lost + 1.0) / pairs;
        let middle = gained - lost;
        let half = z * ((gained + lost - middle * middle) / pairs).sqrt();
        (self.pairs > 0.0).then(|| Estimate {
            value: (self.gained - self.lost) / self.pairs,
            low: (middle - half).max(-1.0),
            high: (middle + half).min(1.0),
        })
    }
}

/// Running sums from which a mean and its interval follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Mean {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, value: f64) {
        self.count += 1.0;
        self.sum += value;
        self.squares += value * value;
    }

    /// Student's interval, for values that are never negative. It takes two values to have one.
    ///
    /// mean ± t(0.975, n − 1) · s / √n, where s² = Σ(x − mean)² / (n − 1)
    pub fn estimate(self) -> Option<Estimate> {
        (self.count > 1.0).then(|| {
            let value = self.sum / self.count;
            let variance = (self.squares - self.sum * value).max(0.0) / (self.count - 1.0);
            let half = StudentsT::ppf(0.975, self.count - 1.0) * (variance / self.count).sqrt();
            Estimate {
                value,
                low: (value - half).max(0.0),
                high: value + half,
            }
        })
    }
}

/// How many of their turns outside agents left to the built-in ones, whose play is then in their results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BuiltInTurns {
    left: u64,
    given: u64,
}

impl BuiltInTurns {
    pub fn of(game: &Summary) -> Self {
        Self {
            left: game.built_in_turns.into(),
            given: game.outside_turns.into(),
        }
    }

    pub fn add(&mut self, game: &Summary) {
        self.left += u64::from(game.built_in_turns);
        self.given += u64::from(game.outside_turns);
    }

    /// The share in words, to go beside a result. `None` if no turn was left.
    pub fn text(self) -> Option<String> {
        let Self { left, given } = self;
        let percent = 100.0 * left as f64 / given.max(left) as f64;
        (left > 0).then(|| {
            format!("built-in agents took {percent:.1}% of the outside agents' turns ({left} of {given})")
        })
    }

    /// A win rate in words, with that share after it if there is one.
    pub fn beside(self, win_rate: String) -> String {
        match self.text() {
            Some(share) => format!("{win_rate}; {share}"),
            None => win_rate,
        }
    }
}

/// Running totals over games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    crew_wins: u64,
    /// How many games ended each way, in the order of [`Cause::ALL`].
    pub causes: [u64; Cause::ALL.len()],
    pub built_in_turns: BuiltInTurns,
    seconds: Mean,
    /// Sums over the games of the ejected, of the impostors among them, and of the product of the
    /// two.
    ejected: Mean,
    caught: Mean,
    product: f64,
}

impl Tally {
    pub fn add(&mut self, game: &Summary) {
        let caught = f64::from(game.ejected_impostors);
        let ejected = caught + f64::from(game.ejected_crew);
        self.games += 1;
        self.crew_wins += u64::from(game.winner == Winner::Crew);
        self.causes[game.cause as usize] += 1;
        self.built_in_turns.add(game);
        self.seconds.add(Tick(game.ticks).seconds());
        self.ejected.add(ejected);
        self.caught.add(caught);
        self.product += caught * ejected;
    }

    /// The share of the games that the crew won. `None` before the first game.
    pub fn win_rate(&self) -> Option<Estimate> {
        Estimate::of_trials(self.crew_wins, self.games)
    }

    /// The mean length of a game in seconds. `None` before the second game.
    pub fn length(&self) -> Option<Estimate> {
        self.seconds.estimate()
    }

    /// The mean number of ejections in a game.
    pub fn ejections(&self) -> f64 {
        self.ejected.sum / self.games.max(1) as f64
    }

    /// The share of the ejected who were impostors. Ejections in one game are not independent, so
    /// they count as fewer trials if the games differ more than chance would make them.
    ///
    /// That is Wilson's interval for Σe / d trials. With e ejected and c caught in a game, and p = Σc / Σe, the design
    /// effect is d = Σ(c − p·e)² / (Σe · p(1 − p)), or 1 if that is less.
    pub fn accuracy(&self) -> Option<Estimate> {
        let count = self.ejected.sum;
        let share = self.caught.sum / count;
        let spread =
            self.caught.squares - 2.0 * share * self.product + share * share * self.ejected.squares;
        let overlap = (spread / (count * share * (1.0 - share))).max(1.0);
        (count > 0.0).then(|| {
            Estimate::share(
                share,
                if overlap.is_finite() {
                    count / overlap
                } else {
                    count
                },
            )
        })
    }
}
