//! What the scores are read from, and the goals that both sides share.
//!
//! A function that scores a goal gives `None` if the goal is not worth a thought.

use crate::agent::Consideration::{Boredom, Curiosity, Distance, Duty, Habit, Lead};
use crate::agent::habits::{ARRIVED, Habits, Preference};
use crate::agent::meeting::notes::CrewWays;
use crate::agent::observing::memory::Memory;
use crate::agent::opening::Opening;
use crate::agent::weights::{StyleWeights, any};
use crate::agent::{Scored, Suspicion, Temperament};
use crate::geom::Point;
use crate::map::{AreaId, ConsoleId};
use crate::sim::{Goal, Situation};

/// Seconds for which a head count is worth acting on.
const HEAD_COUNT_FRESH: f64 = 20.0;
/// Seconds after which an area is as interesting as one never seen.
const LONG_UNSEEN: f64 = 60.0;
/// Seconds before the cameras or the admin table are worth another look.
const SPY_INTERVAL: f64 = 45.0;

/// All that the score of a goal depends on, at one choice of one player.
pub struct GoalScorer<'a> {
    pub here: &'a Situation<'a>,
    pub memory: &'a Memory,
    pub habits: &'a Habits,
    pub temperament: Temperament,
    pub style: &'static StyleWeights,
    pub opening: Opening,
    pub crew_ways: CrewWays,
    pub suspicion: Suspicion,
    /// This crewmate could name an impostor, and has not yet.
    pub has_proof: bool,
}

impl GoalScorer<'_> {
    /// The distance to `place` in units: on foot, or straight through the walls for a ghost.
    pub fn walk_to(&self, place: Point) -> f64 {
        if self.here.alive {
            self.here.level.walking_distance(self.here.at, place)
        } else {
            self.here.at.distance(place)
        }
    }

    /// What the walk to `place` adds to a score, which is never above 0.
    pub fn walk_cost(&self, place: Point) -> f64 {
        -self.walk_to(place) / any::UNITS_PER_POINT
    }

    /// Where a player stands to use a console.
    pub fn console(&self, console: ConsoleId) -> Option<Point> {
        self.here
            .level
            .play_area
            .console(console)
            .map(|station| station.stand)
    }

    /// Seconds since the goal was last taken up in this round.
    pub fn since(&self, goal: Goal) -> f64 {
        self.habits.since(self.here.tick, |own| own == goal)
    }

    /// Whether the admin table lately showed exactly one head in the area.
    fn someone_alone_in(&self, area: AreaId) -> bool {
        self.memory.head_count().is_some_and(|count| {
            let is_fresh = self.here.tick.since(count.tick)
                < self.since(Goal::Patrol(area)).min(HEAD_COUNT_FRESH);
            is_fresh && count.rooms.contains(&(area, 1))
        })
    }

    /// Scores a walk to an area, which is worth `duty`, and more the longer it has gone unseen.
    pub fn score_patrol(&self, area: AreaId, duty: f64, scored: &mut Scored) -> Option<()> {
        let middle = self.here.level.play_area.middle(area)?;
        let staleness = (self.since(Goal::Patrol(area)) / LONG_UNSEEN).min(1.0);
        let is_there =
            middle.within(ARRIVED, self.here.at) && self.here.goal != Some(Goal::Patrol(area));
        scored
            .add(Duty, duty)
            .add(Distance, self.walk_cost(middle) * any::PATROL_WALK_FACTOR)
            .add(Curiosity, any::PATROL_LONG_UNSEEN * staleness)
            .add(
                Habit,
                any::PATROL_LIKING * self.habits.liking(Preference::Patrol(area)),
            )
            .add_if(self.someone_alone_in(area), Lead, any::PATROL_SOMEONE_ALONE)
            .add_if(is_there, Boredom, any::PATROL_ALREADY_THERE);
        Some(())
    }

    /// Scores a look at the cameras or the admin table.
    pub fn score_spying(&self, goal: Goal, console: ConsoleId, scored: &mut Scored) -> Option<()> {
        let again = self.here.goal != Some(goal) && self.since(goal) < SPY_INTERVAL;
        scored
            .add(Duty, any::SPY)
            .add(Curiosity, any::SPY_CURIOSITY * self.temperament.curiosity)
            .add(
                Distance,
                self.walk_cost(self.console(console)?) * any::SPY_WALK_FACTOR,
            )
            .add_if(again, Boredom, any::SPY_AGAIN);
        Some(())
    }
}
