//! A setting that brings the win rate to the target.

use serde::{Deserialize, Serialize};

use super::example::Change;
use super::levers::Lever;
use crate::game::Setup;
use crate::params::Domain;
use crate::study::{Estimate, Pool, SolveStep, SolveTarget};

/// The search goes from a lever's value down to this fraction of it, or up to this multiple.
const MAX_STRETCH: f64 = 4.0;

/// So many levers are searched before the nearest miss is settled for.
pub(super) const LEVERS_SEARCHED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Advice {
    /// The baseline's interval holds the target.
    NoChangeNeeded,
    /// No numeric lever had an effect that the games could tell from none.
    NoLever,
    Set(Suggestion),
}

/// One change, with how it did on seeds that had no part in finding it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    pub change: Change,
    pub crew_wins: Estimate,
    pub games: u64,
}

/// The searches to try, given the levers with the strongest first. Those that take any number come before
/// those that count something, whose steps are too coarse to land on a target.
pub(super) fn searches(
    levers: &[&Lever],
    now: f64,
    base: &Setup,
    plan: SearchPlan,
) -> Vec<SolveTarget> {
    let search = |lever: &&Lever| {
        let tunable = lever.tunable();
        let effect = lever.effect().filter(|effect| !effect.holds(0.0))?;
        let value = tunable.raw(&base.params);
        let goes_up = (effect.value > 0.0) == (plan.win_rate > now);
        let end = if goes_up {
            (value * MAX_STRETCH).max(lever.high.raw)
        } else {
            value / MAX_STRETCH
        };
        let range = base.params.allowed_range(tunable);
        let end = end.clamp(range.min, range.max);
        let SearchPlan {
            win_rate,
            games,
            first_seed,
        } = plan;
        let is_numeric = matches!(tunable.domain, Domain::Real(..) | Domain::Whole(..));
        (is_numeric && end != value).then_some(SolveTarget {
            tunable,
            from: value,
            to: end,
            win_rate,
            games,
            first_seed,
        })
    };
    let mut searches: Vec<SolveTarget> = levers.iter().filter_map(search).collect();
    searches.sort_by_key(|search| matches!(search.tunable.domain, Domain::Whole(..)));
    searches.truncate(LEVERS_SEARCHED);
    searches
}

/// What all searches of one report share.
#[derive(Clone, Copy)]
pub(super) struct SearchPlan {
    pub win_rate: f64,
    pub games: u64,
    pub first_seed: u64,
}

/// Calls `count_game` for each game. Gives `None` if it was stopped.
pub(super) async fn suggest(
    search: &SolveTarget,
    base: &Setup,
    pool: Pool<'_>,
    mut count_game: impl FnMut(),
) -> Option<Suggestion> {
    let mut suggestion = None;
    search
        .solve(base, pool, |step| match step {
            SolveStep::Game => count_game(),
            SolveStep::Confirmed { value, tally } => {
                let change = Change {
                    tunable: search.tunable,
                    raw: value,
                };
                suggestion = tally.win_rate().map(|crew_wins| Suggestion {
                    change,
                    crew_wins,
                    games: tally.games,
                });
            }
            SolveStep::Tried { .. } | SolveStep::OutOfReach => {}
        })
        .await?;
    suggestion
}

impl Advice {
    /// `target` is from 0 to 1.
    pub fn text(&self, target: f64) -> String {
        let wanted = format!("{}%", (target * 1000.0).round() / 10.0);
        match self {
            Self::NoChangeNeeded => {
                format!(
                    "These games cannot tell the crew's win rate from {wanted}. No change is needed."
                )
            }
            Self::NoLever => format!(
                "No number moved the win rate clearly enough to steer it to {wanted}. Play more games."
            ),
            Self::Set(Suggestion {
                change,
                crew_wins,
                games,
            }) => {
                let won = format!(
                    "On {games} fresh seeds the crew then won {}.",
                    crew_wins.percent().text("%")
                );
                if crew_wins.holds(target) {
                    format!("For {wanted}, set {change}. {won}")
                } else {
                    format!(
                        "No single change that was tried reaches {wanted}. The nearest is {change}. {won}"
                    )
                }
            }
        }
    }
}
