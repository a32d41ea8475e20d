//! Scores every legal goal as a sum of named considerations.

mod crew;
mod impostor;

use super::habits::Habits;
use super::memory::Memory;
use super::{Agent, Choice, Consideration as C, Scored, Suspicion, Temperament};
use crate::geom::Point;
use crate::map::{AreaId, ConsoleId};
use crate::sim::{Activity, Goal, Situation, Tick};

/// A walk of this many units costs one point.
const UNITS_PER_POINT: f64 = 110.0;

/// All that the scores are read from.
struct Outlook<'a> {
    here: &'a Situation<'a>,
    memory: &'a Memory,
    habits: &'a Habits,
    temperament: Temperament,
    suspicion: Suspicion,
    /// This crewmate could name an impostor, and has not yet.
    has_proof: bool,
}

impl Agent {
    pub(super) fn score_goals(&mut self, here: &Situation, legal: &[Goal]) -> Vec<Scored> {
        let suspicion = self.suspicion();
        let has_proof = self.style != crate::params::CrewMind::Random
            && self.news.iter().any(|claim| matches!(claim, crate::sim::Claim::Accuses { .. }));
        let outlook = Outlook {
            here,
            memory: &self.memory,
            habits: &self.habits,
            temperament: self.temperament,
            suspicion,
            has_proof,
        };
        let restlessness = self.habits.restlessness(here);
        let scored = legal.iter().filter_map(|&goal| {
            let mut scored = Scored::new(Choice::Goal(goal));
            let considered = if self.is_impostor() {
                outlook.impostor(goal, &mut scored)
            } else {
                outlook.crew(goal, &mut scored)
            };
            let current = here.goal == Some(goal);
            scored.add_if(current && goal != Goal::Wait, C::Inertia, here.rules.agents.inertia);
            scored.add_if(current && matches!(here.activity, Activity::Working { .. }), C::Progress, 0.25);
            scored.add_if(here.cut_off.contains(&goal), C::Blocked, -0.2);
            let may_stand = matches!(goal, Goal::Wait | Goal::Follow(_) | Goal::Hunt(_) | Goal::KeepAway(_));
            scored.add_if(may_stand && restlessness > 0.0, C::Boredom, -restlessness);
            considered.map(|()| scored)
        });
        scored.collect()
    }
}

impl Outlook<'_> {
    fn walk_to(&self, place: Point) -> f64 {
        if self.here.alive {
            self.here.level.walking_distance(self.here.at, place)
        } else {
            self.here.at.distance(place)
        }
    }

    fn cost(&self, place: Point) -> f64 {
        -self.walk_to(place) / UNITS_PER_POINT
    }

    fn console(&self, console: ConsoleId) -> Option<Point> {
        self.here.level.play_area.console(console).map(|station| station.stand)
    }

    fn since(&self, goal: Goal) -> f64 {
        self.habits.since(self.here.tick, |own| own == goal)
    }

    /// The admin table lately showed exactly one head in the area.
    fn someone_alone_in(&self, area: AreaId) -> bool {
        let fresh = |tick: Tick| self.here.tick.since(tick) < self.since(Goal::Patrol(area)).min(20.0);
        self.memory
            .head_count
            .as_ref()
            .is_some_and(|(tick, rooms)| fresh(*tick) && rooms.contains(&(area, 1)))
    }

    fn patrol(&self, area: AreaId, duty: f64, scored: &mut Scored) -> Option<()> {
        let middle = self.here.level.play_area.middle(area)?;
        let unseen = self.since(Goal::Patrol(area));
        scored
            .add(C::Duty, duty)
            .add(C::Distance, self.cost(middle) * 0.5)
            .add(C::Curiosity, 0.12 * (unseen / 60.0).min(1.0))
            .add(C::Habit, 0.05 * self.habits.liking(0x1_0000 + u64::from(area.0)))
            .add_if(self.someone_alone_in(area), C::Lead, 0.12)
            .add_if(
                middle.within(3.0, self.here.at) && self.here.goal != Some(Goal::Patrol(area)),
                C::Boredom,
                -0.6,
            );
        Some(())
    }

    /// Cameras and the admin table.
    fn spy(&self, goal: Goal, console: ConsoleId, scored: &mut Scored) -> Option<()> {
        let again = self.here.goal != Some(goal) && self.since(goal) < 45.0;
        scored
            .add(C::Duty, 0.3)
            .add(C::Curiosity, 0.1 * self.temperament.curiosity)
            .add(C::Distance, self.cost(self.console(console)?) * 1.5)
            .add_if(again, C::Boredom, -0.3);
        Some(())
    }
}
