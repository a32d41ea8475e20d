//! The part of a player that changes from tick to tick.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::geom::{DoorId, DoorSet, Point, pt};
use crate::map::{ConsoleId, VentId};
use crate::sim::{Goal, MAX_PLAYERS, PlayerSet, Prompt, Sighting, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Idle,
    Walking,
    Working {
        work: WorkKind,
        console: ConsoleId,
        since: Tick,
        until: Tick,
    },
    Venting {
        phase: VentPhase,
        vent: VentId,
        since: Tick,
        until: Tick,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkKind {
    Task,
    VisualTask,
    Pretence,
    Repair,
    Cameras,
    Admin,
}

impl WorkKind {
    /// At the keyboard, it goes on only while the key is held. The others are screens to look at.
    pub fn is_held(self) -> bool {
        !matches!(self, Self::Cameras | Self::Admin)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VentPhase {
    Entering,
    Inside,
    Leaving,
}

impl Activity {
    /// Inside a vent, where nobody can be seen.
    pub fn is_hidden(self) -> bool {
        matches!(
            self,
            Self::Venting {
                phase: VentPhase::Inside,
                ..
            }
        )
    }

    /// Inside a vent, or climbing in or out.
    pub fn is_venting(self) -> bool {
        matches!(self, Self::Venting { .. })
    }

    /// A climb or a crawl that has not ended by `tick` cannot be broken off.
    pub(in crate::sim) fn is_moving_in_vent(self, tick: Tick) -> bool {
        matches!(self, Self::Venting { until, .. } if until > tick)
    }

    pub fn work(self) -> Option<WorkKind> {
        if let Self::Working { work, .. } = self {
            Some(work)
        } else {
            None
        }
    }
}

/// All that is needed to draw a player, but for the position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActorStatus {
    pub activity: Activity,
    pub goal: Option<Goal>,
    /// A direction of length 1.
    pub facing: Point,
    /// The living players that were in view at the last glance.
    pub sees: PlayerSet,
    pub decontaminating: Option<Decontaminating>,
}

/// A player's stay in a decontamination zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decontaminating {
    /// Its position in the map's list.
    pub zone: usize,
    pub since: Tick,
}

/// A door that a player believes to be closed.
#[derive(Clone, Copy)]
pub(in crate::sim) struct ClosedDoor {
    pub door: DoorId,
    /// When it was first found so.
    pub since: Tick,
}

/// A planned walk.
#[derive(Debug, PartialEq)]
pub struct Route {
    /// From where it was planned to where it ends.
    pub points: Vec<Point>,
    /// The doors that it was planned around.
    pub avoiding: DoorSet,
}

#[derive(Clone)]
pub struct Actor {
    pub at: Point,
    pub status: ActorStatus,
    pub route: Option<Arc<Route>>,
    /// The index of the route's next point.
    pub(in crate::sim) waypoint: usize,
    /// When the current goal is given up, if it has no end of its own.
    pub(in crate::sim) patience: Tick,
    /// The goal was ordered from outside, so the mind is not asked until it ends.
    pub(in crate::sim) under_orders: bool,
    pub(in crate::sim) prompt: Option<Prompt>,
    pub last_seen: [Option<Sighting>; MAX_PLAYERS],
    /// The players whom this one knows to be dead.
    pub(in crate::sim) known_dead: PlayerSet,
    /// The victims whose bodies this player has seen, and that are still there.
    pub(in crate::sim) known_bodies: PlayerSet,
    pub(in crate::sim) known_closed: SmallVec<[ClosedDoor; 4]>,
    /// Goals that those doors cut off.
    pub(in crate::sim) cut_off: SmallVec<[Goal; 4]>,
    /// Who has already seen this climb into or out of a vent.
    pub(in crate::sim) vent_witnesses: PlayerSet,
}

impl Actor {
    pub(in crate::sim) fn new(at: Point) -> Self {
        let status = ActorStatus {
            activity: Activity::Idle,
            goal: None,
            facing: pt(1.0, 0.0),
            sees: PlayerSet::NONE,
            decontaminating: None,
        };
        Self {
            at,
            status,
            route: None,
            waypoint: 0,
            patience: Tick::NEVER,
            under_orders: false,
            prompt: None,
            last_seen: [None; MAX_PLAYERS],
            known_dead: PlayerSet::NONE,
            known_bodies: PlayerSet::NONE,
            known_closed: SmallVec::new(),
            cut_off: SmallVec::new(),
            vent_witnesses: PlayerSet::NONE,
        }
    }

    pub(in crate::sim) fn believed_closed(&self) -> DoorSet {
        self.known_closed.iter().map(|known| known.door).collect()
    }

    pub(in crate::sim) fn face(&mut self, target: Point) {
        if target != self.at {
            self.status.facing = (target - self.at).unit();
        }
    }

    pub(in crate::sim) fn set_route(&mut self, route: Option<Route>) {
        self.route = route.map(Arc::new);
        self.waypoint = 0;
    }

    /// Drops the goal and whatever was being done for it.
    pub(in crate::sim) fn stop(&mut self) {
        if !self.status.activity.is_venting() {
            self.status.activity = Activity::Idle;
        }
        self.status.goal = None;
        self.route = None;
        self.patience = Tick::NEVER;
        self.under_orders = false;
    }
}
