//! A player's seeded likings, and what it did lately.

use crate::geom::Point;
use crate::map::{AreaId, ConsoleId};
use crate::sim::{Activity, Goal, SabotageKind, Situation, Tick};

/// Seconds that a player stands in one place before it grows restless, and then for each point that costs.
const PATIENCE: f64 = 10.0;

/// Within this many units of a place, a player counts as being there.
pub const ARRIVED: f64 = 3.0;

/// Ticks after which an impostor's taste in sabotage changes.
const SABOTAGE_MOOD: u32 = 1_800;

/// Something that a player can like more or less.
#[derive(Clone, Copy)]
pub enum Preference {
    Task(u8),
    Patrol(AreaId),
    Repair(ConsoleId),
    ReportOwnKill,
    PressButton,
    Spy(ConsoleId),
    /// Helping with the sabotage that began at that tick.
    Help(Tick),
    Flee(AreaId),
    Sabotage(SabotageKind, Tick),
}

impl Preference {
    /// A different number for each preference, to seed its liking.
    fn code(self) -> u64 {
        match self {
            Self::Task(slot) => slot.into(),
            Self::Patrol(area) => 0x1_0000 + u64::from(area.0),
            Self::Repair(panel) => 0x2_0000 + u64::from(panel.0),
            Self::ReportOwnKill => 0x3_0000,
            Self::PressButton => 0x3_0001,
            Self::Spy(console) => 0x6_0000 + u64::from(console.0),
            Self::Help(tick) => 0x10_0000 + u64::from(tick.0),
            Self::Flee(area) => 0x4_0000 + u64::from(area.0),
            Self::Sabotage(kind, tick) => {
                0x5_0000 + kind as u64 + u64::from(tick.0 / SABOTAGE_MOOD) * 4
            }
        }
    }
}

/// A goal, and when it was last taken up.
#[derive(Clone, Copy)]
struct PastGoal {
    goal: Goal,
    taken_up: Tick,
}

/// Where a player stood for its last choice, and since when it has made them there.
#[derive(Clone, Copy)]
struct Standstill {
    at: Point,
    since: Tick,
}

/// What keeps a player's choices steady yet its own: its likings, and the goals of this round.
#[derive(Clone)]
pub(super) struct Habits {
    seed: u64,
    round_began: Tick,
    /// Each goal once, the latest last. Standing in the middle of an area counts as a patrol of it.
    past_goals: Vec<PastGoal>,
    standstill: Option<Standstill>,
}

impl Habits {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            round_began: Tick(0),
            past_goals: Vec::new(),
            standstill: None,
        }
    }

    pub fn begin_round(&mut self, tick: Tick) {
        self.round_began = tick;
        self.standstill = None;
        self.past_goals.clear();
    }

    /// Notes that the player has chosen `goal`, and where it stood when it did.
    pub fn take_up(&mut self, here: &Situation, goal: Goal) {
        if self
            .standstill
            .is_none_or(|standstill| standstill.at != here.at)
        {
            self.standstill = Some(Standstill {
                at: here.at,
                since: here.tick,
            });
        }
        if here.goal != Some(goal) && !matches!(goal, Goal::Patrol(_)) {
            self.remember(goal, here.tick);
        }
        if let Some(area) = here.level.area_at(here.at)
            && here
                .level
                .play_area
                .middle(area)
                .is_some_and(|middle| middle.within(ARRIVED, here.at))
        {
            self.remember(Goal::Patrol(area), here.tick);
        }
    }

    fn remember(&mut self, goal: Goal, taken_up: Tick) {
        self.past_goals.retain(|past| past.goal != goal);
        self.past_goals.push(PastGoal { goal, taken_up });
    }

    /// Seconds since any such goal was last taken up in this round.
    pub fn since(&self, now: Tick, wanted: impl Fn(Goal) -> bool) -> f64 {
        let last = self.past_goals.iter().rfind(|past| wanted(past.goal));
        last.map_or(f64::INFINITY, |past| now.since(past.taken_up))
    }

    /// The points that standing on in one place costs. They grow without bound, so that neither a
    /// stand-off nor a long walk keeps a player there.
    pub fn restlessness(&self, here: &Situation) -> f64 {
        match self.standstill {
            Some(Standstill { at, since }) if at == here.at && here.activity == Activity::Idle => {
                (here.tick.since(since) / PATIENCE - 1.0).max(0.0)
            }
            _ => 0.0,
        }
    }

    /// How much the player likes something, from -1 to 1. It is the same for a whole round, so that it
    /// causes no dithering.
    pub fn liking(&self, preference: Preference) -> f64 {
        // Two rounds of SplitMix64's mixing, of which the top 24 bits are kept.
        let key = self.seed ^ preference.code() << 32 ^ u64::from(self.round_began.0);
        let mixed = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mixed = (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        (mixed >> 40) as f64 / f64::from(1 << 23) - 1.0
    }
}
