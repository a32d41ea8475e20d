//! What a report says to change, and what else that does.

use serde::{Deserialize, Serialize};

use super::example::Change;
use super::map_edit::MapEdit;
use crate::game::Setup;
use crate::geom::Point;
use crate::params::Params;
use crate::sim::Cause;
use crate::study::{Estimate, Tally};

/// A way of ending is mentioned if its share of the games moves by more than this.
const NOTABLE_SHIFT: f64 = 0.08;

/// A win rate counts as on target only this near to it, however wide its interval is.
const MAX_MISS: f64 = 0.1;

/// With a wider interval than this, which takes about 60 games, a win rate is only a rough guess.
const MAX_INTERVAL: f64 = 0.25;

/// If more than this share of the games time out, the crew's wins no longer tell how the impostors fare.
const MAX_TIMEOUTS: f64 = 0.05;

pub(super) fn is_rough(win_rate: Estimate) -> bool {
    win_rate.high - win_rate.low > MAX_INTERVAL
}

pub(super) fn often_times_out(tally: &Tally) -> bool {
    tally.causes[Cause::Timeout as usize] as f64 > MAX_TIMEOUTS * tally.games as f64
}

/// What a report says to change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredAdvice")]
pub enum Advice {
    /// The baseline's interval holds the target.
    NoChangeNeeded,
    /// It does, but only because it is so wide.
    TooFewGames,
    TooManyTimeouts,
    /// The best first.
    Cures(Vec<Suggestion>),
}

/// Advice as a workspace holds it. `NoLever` and `Set` are those of a workspace of version 2.
#[derive(Deserialize)]
enum StoredAdvice {
    NoChangeNeeded,
    TooFewGames,
    TooManyTimeouts,
    Cures(Vec<Suggestion>),
    NoLever,
    Set {
        change: Change,
        crew_wins: Estimate,
        games: u64,
    },
}

impl From<StoredAdvice> for Advice {
    fn from(stored: StoredAdvice) -> Self {
        match stored {
            StoredAdvice::NoChangeNeeded => Self::NoChangeNeeded,
            StoredAdvice::TooFewGames => Self::TooFewGames,
            StoredAdvice::TooManyTimeouts => Self::TooManyTimeouts,
            StoredAdvice::Cures(suggestions) => Self::Cures(suggestions),
            StoredAdvice::NoLever => Self::Cures(Vec::new()),
            StoredAdvice::Set {
                change,
                crew_wins,
                games,
            } => Self::Cures(vec![Suggestion {
                remedy: Remedy::Rules(vec![change]),
                crew_wins,
                games,
                tally: None,
                unchanged: None,
                is_useless: false,
            }]),
        }
    }
}

/// What one suggestion changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remedy {
    Rules(Vec<Change>),
    Map(MapEdit),
}

/// One cure, with how it did on seeds that had no part in finding it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    pub remedy: Remedy,
    pub crew_wins: Estimate,
    pub games: u64,
    /// All the figures of those games, if they were kept.
    pub tally: Option<Tally>,
    /// The figures of the same seeds without the cure.
    pub unchanged: Option<Tally>,
    /// Whether it was tried and did not help, and so is only reported.
    #[serde(default)]
    pub is_useless: bool,
}

impl Advice {
    pub fn suggestions(&self) -> &[Suggestion] {
        match self {
            Self::Cures(suggestions) => suggestions,
            _ => &[],
        }
    }

    /// The sentence that goes before the suggestions. `target` is the wanted share of crew wins, from 0 to 1.
    pub fn headline(&self, target: f64) -> String {
        let wanted = format!("{}%", (target * 1000.0).round() / 10.0);
        match self {
            Self::NoChangeNeeded => format!(
                "These games cannot tell the crew's win rate from {wanted}. No change is needed."
            ),
            Self::TooFewGames => format!("These games are too few to tell the crew's win rate from {wanted}. Play more."),
            Self::TooManyTimeouts => "Too many games time out to weigh the sides. Raise the time limit, or find what keeps them from ending.".into(),
            Self::Cures(all) if all.iter().all(|own| own.is_useless) => {
                format!("Nothing that was tried brings the win rate nearer to {wanted}.")
            }
            Self::Cures(all) if is_rough(all[0].crew_wins) => {
                format!("So few games give only rough guesses. For {wanted}, try one of these:")
            }
            Self::Cures(all) if all[0].is_on_target(target) => {
                format!("For {wanted}, choose one. The best is first:")
            }
            Self::Cures(_) => {
                format!("Nothing that was tried reaches {wanted}. These come nearest:")
            }
        }
    }
}

impl Remedy {
    /// A copy of the parameters with its changes.
    pub fn applied(&self, params: &Params) -> Params {
        let changes = if let Self::Rules(changes) = self {
            &changes[..]
        } else {
            &[]
        };
        changes
            .iter()
            .fold(params.clone(), |params, change| change.applied(&params))
    }

    /// How to carry it out without the window: the flags that set the rules, or the place on the map.
    pub fn recipe(&self, base: &Setup) -> String {
        let parts: Vec<String> = match self {
            Self::Rules(changes) => {
                let flag =
                    |change: &Change| format!("--set {}={}", change.tunable.key, change.value());
                changes.iter().map(flag).collect()
            }
            Self::Map(edit) => {
                let places = edit.places(&base.level.map);
                let leads = if places.len() == 1 {
                    ["At", ""]
                } else {
                    ["From", "to"]
                };
                let place =
                    |(lead, at): (&&str, &Point)| format!("{lead} ({:.1}, {:.1})", at.x, at.y);
                leads.iter().zip(&places).map(place).collect()
            }
        };
        parts.join(" ")
    }

    /// What to do to the report's setup: "Kill cooldown 22 s instead of 18 s".
    pub fn words(&self, base: &Setup) -> String {
        match self {
            Self::Map(edit) => edit.words(&base.level),
            Self::Rules(changes) => {
                let instead = |change: &Change| {
                    format!(
                        "{} instead of {}",
                        change.words(),
                        change.tunable.text(&base.params)
                    )
                };
                changes
                    .iter()
                    .map(instead)
                    .collect::<Vec<_>>()
                    .join(", and ")
            }
        }
    }
}

impl Suggestion {
    pub fn is_on_target(&self, target: f64) -> bool {
        !self.is_useless
            && self.crew_wins.holds(target)
            && (self.crew_wins.value - target).abs() <= MAX_MISS
    }

    /// How its games went, against the same seeds without it.
    pub fn outcome(&self) -> String {
        let verdict = if self.is_useless {
            "This was tried, and did not help. "
        } else {
            ""
        };
        let mut words = format!(
            "{verdict}On {} fresh seeds the crew then won {}.",
            self.games,
            self.crew_wins.percent().text("%")
        );
        let (Some(tally), Some(baseline)) = (&self.tally, &self.unchanged) else {
            return words;
        };
        if let Some(now) = baseline.win_rate() {
            let doubt = if self.crew_wins.holds(now.value) {
                ", so the difference may be chance"
            } else {
                ""
            };
            words += &format!(" Without it they won {:.1}%{doubt}.", now.percent().value);
        }
        if let Some((then, now)) = tally.length().zip(baseline.length()) {
            words += &format!(
                " A game lasted {:.0} s, against {:.0} s now.",
                then.value, now.value
            );
        }
        let shares = |cause: Cause| {
            [tally, baseline].map(|own| own.causes[cause as usize] as f64 / own.games.max(1) as f64)
        };
        let shift = |&cause: &Cause| (shares(cause)[0] - shares(cause)[1]).abs();
        let ways = Cause::ALL
            .into_iter()
            .filter(|&cause| cause != Cause::Parity && shift(&cause) > NOTABLE_SHIFT);
        if let Some(cause) = ways.max_by(|a, b| shift(a).total_cmp(&shift(b))) {
            let [then, now] = shares(cause).map(|share| share * 100.0);
            let way = format!("{cause:?}").to_lowercase();
            words += &format!(" {then:.0}% ended by {way}, against {now:.0}%.");
        }
        words
    }
}
