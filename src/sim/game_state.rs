//! The part of the world that changes only when something happens. Timers are kept as the tick at
//! which they run out, so the history stores a new board only then.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Ballot, PlayerId, PlayerSet, Role, Tick};
use crate::geom::{DoorSet, Point};
use crate::map::{AreaId, ConsoleId, ConsoleKind, Level};
use crate::params::Params;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameState {
    pub players: Vec<Player>,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub role: Role,
    pub life: Life,
    /// An impostor's are only there to be faked. Boards share the list until it changes.
    pub tasks: Arc<Vec<Assignment>>,
    pub kill_ready: Tick,
    pub button_presses: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub name: Arc<str>,
    pub visual: bool,
    /// Each stage's console and seconds.
    pub stages: Arc<[(ConsoleId, f64)]>,
    pub stages_done: usize,
}

impl Assignment {
    pub fn next_stage(&self) -> Option<(ConsoleId, f64)> {
        self.stages.get(self.stages_done).copied()
    }

    pub fn is_done(&self) -> bool {
        self.stages_done >= self.stages.len()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub victim: PlayerId,
    pub at: Point,
    pub since: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    pub room: AreaId,
    pub doors: DoorSet,
    pub since: Tick,
    pub until: Tick,
    /// When the room can be locked again.
    pub ready: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SabotageKind {
    Reactor,
    Oxygen,
    Lights,
    Comms,
}

impl SabotageKind {
    pub const ALL: [Self; 4] = [Self::Reactor, Self::Oxygen, Self::Lights, Self::Comms];

    pub fn name(self) -> &'static str {
        ["reactor", "oxygen", "lights", "comms"][self as usize]
    }

    /// Whether the crew loses if it is not fixed in time.
    pub fn is_critical(self) -> bool {
        matches!(self, Self::Reactor | Self::Oxygen)
    }

    /// Where it is fixed. Empty if the map lacks the equipment.
    pub fn panels(self, level: &Level) -> SmallVec<[ConsoleId; 2]> {
        let kind = [ConsoleKind::Reactor, ConsoleKind::Oxygen, ConsoleKind::Lights, ConsoleKind::Comms];
        let needed = if self.is_critical() { 2 } else { 1 };
        let panels: SmallVec<_> = level.play_area.equipment(kind[self as usize]).take(needed).collect();
        if panels.len() == needed { panels } else { SmallVec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sabotage {
    pub kind: SabotageKind,
    pub since: Tick,
    /// [`Tick::NEVER`] unless it is critical.
    pub deadline: Tick,
    /// The panels that still need someone.
    pub panels: SmallVec<[ConsoleId; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meeting {
    pub caller: PlayerId,
    /// The body that was reported; none if the button was pressed.
    pub body: Option<Body>,
    pub since: Tick,
    pub voting_from: Tick,
    pub voting_until: Tick,
    /// Who speaks when, the last turn first.
    pub(super) turns: Vec<(Tick, PlayerId)>,
    pub votes: Vec<(PlayerId, Ballot)>,
    /// When the votes were counted, and who was ejected.
    pub verdict: Option<(Tick, Option<PlayerId>)>,
}

impl Meeting {
    pub fn turns_left(&self) -> usize {
        self.turns.len()
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The crew finished every task.
    Tasks,
    /// No impostor is left.
    Ejection,
    /// The impostors are as many as the living crew.
    Parity,
    /// The reactor melted down.
    Reactor,
    /// The oxygen ran out.
    Oxygen,
    /// The time limit passed.
    Timeout,
}

/// The side that won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Winner {
    /// The crew.
    Crew,
    /// The impostors.
    Impostors,
    /// Neither side.
    None,
}

impl Cause {
    pub(crate) const ALL: [Self; 6] =
        [Self::Tasks, Self::Ejection, Self::Parity, Self::Reactor, Self::Oxygen, Self::Timeout];

    pub(crate) fn winner(self) -> Winner {
        match self {
            Self::Tasks | Self::Ejection => Winner::Crew,
            Self::Parity | Self::Reactor | Self::Oxygen => Winner::Impostors,
            Self::Timeout => Winner::None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["tasks", "ejection", "parity", "reactor", "oxygen", "timeout"][self as usize]
    }

    pub(crate) fn describe(self) -> &'static str {
        match self {
            Self::Tasks => "The crew wins: every task is done",
            Self::Ejection => "The crew wins: no impostor is left",
            Self::Parity => "The impostors win: they match the crew in number",
            Self::Reactor => "The impostors win: the reactor melted down",
            Self::Oxygen => "The impostors win: the oxygen ran out",
            Self::Timeout => "Nobody wins: time ran out",
        }
    }
}

impl GameState {
    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    pub(super) fn task_mut(&mut self, id: PlayerId, slot: usize) -> &mut Assignment {
        &mut Arc::make_mut(&mut self.players[id.index()].tasks)[slot]
    }

    pub fn everyone(&self) -> PlayerSet {
        PlayerSet::first(self.players.len())
    }

    pub fn select(&self, wanted: impl Fn(&Player) -> bool) -> PlayerSet {
        self.everyone().iter().filter(|&id| wanted(self.player(id))).collect()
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

    pub fn is_sabotaged(&self, kind: SabotageKind) -> bool {
        self.sabotage.as_ref().is_some_and(|sabotage| sabotage.kind == kind)
    }

    /// The crew's finished tasks and all of their tasks.
    pub fn task_bar(&self) -> (u32, u32) {
        let tasks =
            self.players.iter().filter(|player| player.role == Role::Crew).flat_map(|p| p.tasks.iter());
        tasks.fold((0, 0), |(done, total), task| (done + u32::from(task.is_done()), total + 1))
    }

    /// How far a living player sees.
    pub fn vision_radius(&self, id: PlayerId, rules: &Params) -> f64 {
        match self.player(id).role {
            Role::Impostor => rules.vision.impostor_radius,
            Role::Crew => self.crew_radius(rules),
        }
    }

    pub fn crew_radius(&self, rules: &Params) -> f64 {
        let factor = if self.is_sabotaged(SabotageKind::Lights) { rules.vision.lights_factor } else { 1.0 };
        rules.vision.crew_radius * factor
    }
}
