//! Scores every legal goal as a sum of named considerations.

mod crew;
mod impostor;

use super::memory::Memory;
use super::{Agent, Choice, Consideration as C, Scored, Suspicion, Temperament};
use crate::geom::Point;
use crate::map::{AreaId, ConsoleId};
use crate::sim::{Activity, Goal, Situation, Tick};

/// A walk of this many units costs one point.
const UNITS_PER_POINT: f64 = 110.0;

/// Seconds that a player stands in one place before it grows restless, and then for each point that costs.
const PATIENCE: f64 = 10.0;

/// A player's seeded likings, and what it did lately.
#[derive(Clone)]
pub(super) struct Habits {
    seed: u64,
    round: Tick,
    /// When each goal was last taken up, or each area last stood in, as a patrol of it.
    last: Vec<(Goal, Tick)>,
    /// Where it stood for its last choice, and since when it has made them there.
    spot: Option<(Point, Tick)>,
}

impl Habits {
    pub fn new(seed: u64) -> Self {
        Self { seed, round: Tick(0), last: Vec::new(), spot: None }
    }

    pub fn begin_round(&mut self, tick: Tick) {
        (self.round, self.spot) = (tick, None);
        self.last.clear();
    }

    pub fn take_up(&mut self, here: &Situation, goal: Goal) {
        self.spot = self.spot.filter(|(at, _)| *at == here.at).or(Some((here.at, here.tick)));
        let new = Some(goal).filter(|&goal| here.goal != Some(goal) && !matches!(goal, Goal::Patrol(_)));
        let middle = |area: &AreaId| {
            here.level.play_area.middle(*area).is_some_and(|middle| middle.within(3.0, here.at))
        };
        for goal in new.into_iter().chain(here.level.area_at(here.at).filter(middle).map(Goal::Patrol)) {
            self.last.retain(|(own, _)| *own != goal);
            self.last.push((goal, here.tick));
        }
    }

    /// Seconds since any such goal was last taken up in this round.
    fn since(&self, now: Tick, wanted: impl Fn(Goal) -> bool) -> f64 {
        self.last
            .iter()
            .rev()
            .find(|(goal, _)| wanted(*goal))
            .map_or(f64::INFINITY, |(_, tick)| now.since(*tick))
    }

    /// It grows without bound, so that neither a stand-off nor a long walk keeps a player in one place.
    fn restlessness(&self, here: &Situation) -> f64 {
        let spot = self.spot.filter(|(at, _)| *at == here.at && here.activity == Activity::Idle);
        spot.map_or(0.0, |(_, since)| (here.tick.since(since) / PATIENCE - 1.0).max(0.0))
    }

    /// From -1 to 1, and the same for a whole round, so that it causes no dithering.
    fn liking(&self, topic: u64) -> f64 {
        let mixed = (self.seed ^ topic << 32 ^ u64::from(self.round.0)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        (mixed >> 40) as f64 / f64::from(1 << 23) - 1.0
    }
}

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
        let (middle, unseen) = (self.here.level.play_area.middle(area)?, self.since(Goal::Patrol(area)));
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
