//! The part of the world that changes only when something happens. Timers are kept as the tick at
//! which they run out, so the history stores a new state only then.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::geom::{DoorSet, Point};
use crate::map::{AreaId, ConsoleId};
use crate::params::Params;
use crate::sim::{Assignment, Ballot, Cause, PlayerId, PlayerSet, Role, SabotageKind, Tick};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameState {
    /// By seat.
    pub players: Vec<Player>,
    /// Those who have not joined yet, or have left. Only someone else's game has any.
    pub absent: PlayerSet,
    pub bodies: Vec<Body>,
    /// The rooms that are locked or still cooling down.
    pub locks: Vec<Lock>,
    pub closed: DoorSet,
    pub sabotage: Option<Sabotage>,
    pub sabotage_ready: Tick,
    pub button_ready: Tick,
    pub meeting: Option<Meeting>,
    pub meetings: u32,
    pub ended: Option<Cause>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub role: Role,
    pub life: Life,
    /// An impostor's are only there to be faked. States share the list until it changes.
    pub tasks: Arc<Vec<Assignment>>,
    pub kill_ready: Tick,
    pub button_presses: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Alive,
    /// With no killer, by an intervention.
    Killed {
        tick: Tick,
        by: Option<PlayerId>,
    },
    Ejected {
        tick: Tick,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub victim: PlayerId,
    pub at: Point,
    pub since: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lock {
    pub room: AreaId,
    pub doors: DoorSet,
    pub since: Tick,
    pub until: Tick,
    /// When the room can be locked again.
    pub ready: Tick,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sabotage {
    pub kind: SabotageKind,
    pub since: Tick,
    /// [`Tick::NEVER`] unless it is critical.
    pub deadline: Tick,
    /// The panels that still need someone.
    pub panels: SmallVec<[ConsoleId; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Meeting {
    pub caller: PlayerId,
    /// The body that was reported; none if the button was pressed.
    pub body: Option<Body>,
    pub since: Tick,
    pub voting_from: Tick,
    pub voting_until: Tick,
    /// Those still to come, the last one first.
    pub turns: Vec<SpeakingTurn>,
    pub votes: Vec<Vote>,
    pub verdict: Option<Verdict>,
}

impl Meeting {
    /// Whether a living player can cast a vote on the tick after `tick`.
    pub fn is_open_to_vote(&self, player: PlayerId, tick: Tick) -> bool {
        self.verdict.is_none()
            && self.voting_from <= tick.plus(1)
            && self.votes.iter().all(|vote| vote.voter != player)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeakingTurn {
    pub tick: Tick,
    pub speaker: PlayerId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vote {
    pub voter: PlayerId,
    pub ballot: Ballot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// When the votes were counted.
    pub tick: Tick,
    pub ejected: Option<PlayerId>,
}

impl GameState {
    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    pub(in crate::sim) fn task_mut(&mut self, id: PlayerId, slot: usize) -> &mut Assignment {
        &mut Arc::make_mut(&mut self.players[id.index()].tasks)[slot]
    }

    /// The players who are in the game, alive or not.
    pub fn everyone(&self) -> PlayerSet {
        PlayerSet::first(self.players.len()) - self.absent
    }

    pub fn select(&self, wanted: impl Fn(&Player) -> bool) -> PlayerSet {
        self.everyone()
            .iter()
            .filter(|&id| wanted(self.player(id)))
            .collect()
    }

    pub fn living(&self) -> PlayerSet {
        self.select(|player| player.life == Life::Alive)
    }

    pub fn impostors(&self) -> PlayerSet {
        self.select(|player| player.role == Role::Impostor)
    }

    pub fn is_alive(&self, id: PlayerId) -> bool {
        self.player(id).life == Life::Alive
    }

    /// Killed by an impostor, and not by an intervention.
    pub(in crate::sim) fn was_murdered(&self, id: PlayerId) -> bool {
        matches!(self.player(id).life, Life::Killed { by: Some(_), .. })
    }

    pub(in crate::sim) fn body_of(&self, victim: PlayerId) -> Option<Body> {
        self.bodies
            .iter()
            .find(|body| body.victim == victim)
            .copied()
    }

    pub fn is_sabotaged(&self, kind: SabotageKind) -> bool {
        self.sabotage
            .as_ref()
            .is_some_and(|sabotage| sabotage.kind == kind)
    }

    /// The crew's finished tasks and all of their tasks.
    pub fn task_bar(&self) -> (u32, u32) {
        let tasks = self
            .players
            .iter()
            .filter(|player| player.role == Role::Crew)
            .flat_map(|p| p.tasks.iter());
        tasks.fold((0, 0), |(done, total), task| {
            (done + u32::from(task.is_done()), total + 1)
        })
    }

    pub fn task_share(&self) -> f64 {
        let (done, total) = self.task_bar();
        f64::from(done) / f64::from(total.max(1))
    }

    /// How far a living player sees.
    pub fn vision_radius(&self, id: PlayerId, rules: &Params) -> f64 {
        match self.player(id).role {
            Role::Impostor => rules.vision.impostor_radius,
            Role::Crew => self.crew_radius(rules),
        }
    }

    pub fn crew_radius(&self, rules: &Params) -> f64 {
        let factor = if self.is_sabotaged(SabotageKind::Lights) {
            rules.vision.lights_factor
        } else {
            1.0
        };
        rules.vision.crew_radius * factor
    }
}
