//! Scores every legal goal as a sum of named considerations.

mod crew;
mod impostor;
mod scorer;

pub(super) use scorer::GoalScorer;

use super::weights::any;
use super::{Choice, Consideration, Scored};
use crate::sim::{Activity, Goal};

/// Scores each of the `legal` goals that is worth a thought: first by the player's side, and then by
/// what holds for every goal, such as a liking for the current one.
pub(super) fn score_goals(scorer: &GoalScorer, is_impostor: bool, legal: &[Goal]) -> Vec<Scored> {
    let here = scorer.here;
    let restlessness = scorer.habits.restlessness(here);
    let is_working = matches!(here.activity, Activity::Working { .. });
    let mut candidates = Vec::with_capacity(legal.len());
    for &goal in legal {
        let mut scored = Scored::new(Choice::Goal(goal));
        let considered = if is_impostor {
            scorer.score_for_impostor(goal, &mut scored)
        } else {
            scorer.score_for_crew(goal, &mut scored)
        };
        if considered.is_none() {
            continue;
        }
        let is_current = here.goal == Some(goal);
        let may_stand = matches!(
            goal,
            Goal::Wait | Goal::Follow(_) | Goal::Hunt(_) | Goal::KeepAway(_)
        );
        scored
            .add_if(
                is_current && goal != Goal::Wait,
                Consideration::Inertia,
                here.rules.agents.inertia,
            )
            .add_if(
                is_current && is_working,
                Consideration::Progress,
                any::WORK_IN_PROGRESS,
            )
            .add_if(
                here.cut_off.contains(&goal),
                Consideration::Blocked,
                any::DOORS_IN_THE_WAY,
            )
            .add_if(may_stand, Consideration::Boredom, -restlessness);
        candidates.push(scored);
    }
    candidates
}
