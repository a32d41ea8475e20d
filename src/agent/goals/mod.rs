//! Scores every legal goal as a sum of named considerations.

mod crew;
mod impostor;
mod scorer;

use scorer::GoalScorer;

use super::weights::any;
use super::{Agent, Choice, Consideration, Scored};
use crate::params::CrewMind;
use crate::sim::{Activity, Goal, Situation};

impl Agent {
    pub(super) fn score_goals(&mut self, here: &Situation, legal: &[Goal]) -> Vec<Scored> {
        let suspicion = self.suspicion();
        let has_proof = self.crew_mind != CrewMind::Random
            && self.news.iter().any(|claim| claim.accused().is_some());
        let scorer = GoalScorer {
            here,
            memory: &self.memory,
            habits: &self.habits,
            temperament: self.temperament,
            style: self.style_weights(),
            suspicion,
            has_proof,
        };
        let restlessness = self.habits.restlessness(here);
        let is_working = matches!(here.activity, Activity::Working { .. });
        let mut candidates = Vec::new();
        for &goal in legal {
            let mut scored = Scored::new(Choice::Goal(goal));
            let considered = if self.is_impostor() {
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
}
