//! The part of a player that changes from tick to tick.

use std::sync::Arc;

use super::awareness::Awareness;
use crate::geom::{DoorSet, Point, pt};
use crate::map::{ConsoleId, VentId};
use crate::sim::{Doing, Goal, PlayerId, PlayerSet, Sighting, Tick};

/// What a player is doing at this tick.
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

/// What a player at a console is really doing there.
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
    /// Whether, at the keyboard, it goes on only while the key is held. The others are screens to look at.
    pub fn is_held(self) -> bool {
        !matches!(self, Self::Cameras | Self::Admin)
    }
}

/// How far a player is with a vent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VentPhase {
    Entering,
    Inside,
    Leaving,
}

impl Activity {
    /// Whether the player is inside a vent, where nobody can be seen.
    pub fn is_hidden(self) -> bool {
        matches!(
            self,
            Self::Venting {
                phase: VentPhase::Inside,
                ..
            }
        )
    }

    /// Whether the player is inside a vent, or climbing in or out.
    pub fn is_venting(self) -> bool {
        matches!(self, Self::Venting { .. })
    }

    /// Whether a climb or a crawl is still under way at `tick`. It cannot be broken off.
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

impl ActorStatus {
    /// That of a player who does nothing, and sees nobody.
    pub const STANDING: Self = Self {
        activity: Activity::Idle,
        goal: None,
        facing: pt(1.0, 0.0),
        sees: PlayerSet::NONE,
        decontaminating: None,
    };
}

/// A player's stay in a decontamination zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decontaminating {
    /// Its position in the map's list.
    pub zone: usize,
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

/// A player's progress along its route, if it has one.
#[derive(Clone, Default)]
pub(in crate::sim) struct Walk {
    /// The history shares it.
    route: Option<Arc<Route>>,
    /// The index of the route's next point.
    waypoint: usize,
}

/// One tick of a [`Walk`], worked out but not yet taken, since a door or a zone may forbid it.
pub(in crate::sim) struct Step {
    pub to: Point,
    waypoint: usize,
}

impl Walk {
    /// Starts at the beginning of `route`. With none, the player stands.
    pub fn along(route: Option<Route>) -> Self {
        Self {
            route: route.map(Arc::new),
            waypoint: 0,
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.route.is_some()
    }

    /// Where the route ends.
    pub fn destination(&self) -> Option<Point> {
        self.route.as_ref()?.points.last().copied()
    }

    pub fn stop(&mut self) {
        self.route = None;
    }

    /// Where going `stride` units on from `from` leads, around as many corners as that takes.
    pub fn next_step(&self, from: Point, mut stride: f64) -> Option<Step> {
        let route = self.route.as_ref()?;
        let mut step = Step {
            to: from,
            waypoint: self.waypoint,
        };
        while let Some(&target) = route.points.get(step.waypoint) {
            let distance = step.to.distance(target);
            if distance > stride {
                step.to = step.to.lerp(target, stride / distance);
                break;
            }
            step.to = target;
            step.waypoint += 1;
            stride -= distance;
        }
        Some(step)
    }

    /// Takes the step, and ends the walk if it was the last. Gives the point to face if it turned a corner.
    pub fn take_step(&mut self, step: Step) -> Option<Point> {
        debug_assert!(step.waypoint >= self.waypoint, "a walk never turns back");
        let has_turned = step.waypoint != self.waypoint;
        self.waypoint = step.waypoint;
        let ahead = self.route.as_ref()?.points.get(step.waypoint).copied();
        if ahead.is_none() {
            self.stop();
        }
        ahead.filter(|_| has_turned)
    }
}

/// A player's body in the world: where it is, what it is doing and what it has found out.
#[derive(Clone)]
pub struct Actor {
    pub at: Point,
    pub status: ActorStatus,
    pub(in crate::sim) walk: Walk,
    pub(in crate::sim) awareness: Awareness,
    /// When the current goal is given up, if it has no end of its own.
    patience: Tick,
    /// The goal was ordered from outside, so the mind is not asked until it ends.
    under_orders: bool,
    /// Who has already seen this climb into or out of a vent.
    vent_witnesses: PlayerSet,
}

impl Actor {
    pub(in crate::sim) fn new(at: Point) -> Self {
        Self {
            at,
            status: ActorStatus::STANDING,
            walk: Walk::default(),
            awareness: Awareness::default(),
            patience: Tick::NEVER,
            under_orders: false,
            vent_witnesses: PlayerSet::NONE,
        }
    }

    /// The route that it is walking, if any.
    pub fn route(&self) -> &Option<Arc<Route>> {
        &self.walk.route
    }

    /// What an onlooker would see of it at `tick`.
    pub(in crate::sim) fn sighting(&self, tick: Tick) -> Sighting {
        let doing = match self.status.activity {
            Activity::Walking => Doing::Walking,
            Activity::Working {
                work: WorkKind::VisualTask,
                ..
            } => Doing::VisualTask,
            Activity::Working { console, .. } => Doing::Using(console),
            Activity::Idle | Activity::Venting { .. } => Doing::Standing,
        };
        Sighting {
            tick,
            at: self.at,
            doing,
        }
    }

    /// Learns of a body, whose player it then no longer counts as in view.
    pub(in crate::sim) fn note_body(&mut self, victim: PlayerId) {
        self.awareness.note_body(victim);
        self.status.sees = self.status.sees.without(victim);
    }

    /// Turns toward `target`.
    pub(in crate::sim) fn face(&mut self, target: Point) {
        if target != self.at {
            self.status.facing = (target - self.at).unit();
        }
    }

    /// Drops its goal for another, which it gives up at the tick `patience`.
    pub(in crate::sim) fn take_up(&mut self, goal: Goal, patience: Tick) {
        debug_assert!(!goal.is_instant(), "an instant goal replaces no other");
        self.stop();
        self.status.goal = Some(goal);
        self.patience = patience;
    }

    /// Whether it still keeps to its goal at `tick`.
    pub(in crate::sim) fn is_patient(&self, tick: Tick) -> bool {
        tick < self.patience
    }

    /// Marks the current goal as ordered from outside, or as the mind's own.
    pub(in crate::sim) fn set_under_orders(&mut self, under_orders: bool) {
        self.under_orders = under_orders;
    }

    /// Whether its mind may change its goal: it is under no orders, and not on the move in a vent.
    pub(in crate::sim) fn is_free_to_choose(&self, tick: Tick) -> bool {
        !self.under_orders && !self.status.activity.is_moving_in_vent(tick)
    }

    /// Starts to climb into or out of a vent, unseen so far.
    pub(in crate::sim) fn begin_climb(
        &mut self,
        vent: VentId,
        phase: VentPhase,
        since: Tick,
        until: Tick,
    ) {
        debug_assert_ne!(phase, VentPhase::Inside, "a climb leads in or out");
        self.reset();
        self.status.activity = Activity::Venting {
            phase,
            vent,
            since,
            until,
        };
        self.vent_witnesses = PlayerSet::NONE;
    }

    /// Notes who sees the climb, and gives those who had not seen it yet.
    pub(in crate::sim) fn add_vent_witnesses(&mut self, onlookers: PlayerSet) -> PlayerSet {
        let new = onlookers - self.vent_witnesses;
        self.vent_witnesses = self.vent_witnesses | new;
        new
    }

    /// Stands still, but keeps its goal and its route.
    pub(in crate::sim) fn halt(&mut self) {
        self.status.activity = Activity::Idle;
    }

    /// Drops the goal and whatever was being done for it. A player in a vent stays there.
    pub(in crate::sim) fn stop(&mut self) {
        if !self.status.activity.is_venting() {
            self.halt();
        }
        self.status.goal = None;
        self.walk.stop();
        self.patience = Tick::NEVER;
        self.under_orders = false;
    }

    /// Does what [`Self::stop`] does, and also ends a stay in a vent or a decontamination zone.
    pub(in crate::sim) fn reset(&mut self) {
        self.halt();
        self.stop();
        self.status.decontaminating = None;
    }
}
