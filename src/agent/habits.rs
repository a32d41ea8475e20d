use crate::geom::Point;
use crate::map::AreaId;
use crate::sim::{Activity, Goal, Situation, Tick};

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
        self.round = tick;
        self.spot = None;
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
    pub fn since(&self, now: Tick, wanted: impl Fn(Goal) -> bool) -> f64 {
        self.last
            .iter()
            .rev()
            .find(|(goal, _)| wanted(*goal))
            .map_or(f64::INFINITY, |(_, tick)| now.since(*tick))
    }

    /// It grows without bound, so that neither a stand-off nor a long walk keeps a player in one place.
    pub fn restlessness(&self, here: &Situation) -> f64 {
        let spot = self.spot.filter(|(at, _)| *at == here.at && here.activity == Activity::Idle);
        spot.map_or(0.0, |(_, since)| (here.tick.since(since) / PATIENCE - 1.0).max(0.0))
    }

    /// From -1 to 1, and the same for a whole round, so that it causes no dithering.
    pub fn liking(&self, topic: u64) -> f64 {
        let mixed = (self.seed ^ topic << 32 ^ u64::from(self.round.0)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        (mixed >> 40) as f64 / f64::from(1 << 23) - 1.0
    }
}
