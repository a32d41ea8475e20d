//! The stored form of the world: states, actions and events.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::mirror::{Mirror, mirror_enum, mirror_struct, mirror_tuple};
use super::named_players::{named_in, names_players};
use crate::geom::{DoorSet, Point};
use crate::map::{AreaId, ConsoleId, VentId};
use crate::sim::{
    Action, Activity, ActorStatus, AssignedStage, Assignment, Ballot, Body, Cause, Charge, Claim,
    Decontaminating, Event, EventKind, GameState, Goal, Heading, Intervention, KeyboardInput, Life,
    Lock, Meeting, Occasion, Player, PlayerId, PlayerSet, Prompt, Role, Route, Sabotage,
    SabotageKind, SpeakingTurn, Tick, VentPhase, Verdict, Vote, Winner, WorkKind,
};

mirror_enum! { StoredRole for Role { Crew, Impostor } }
mirror_enum! { StoredSystem for SabotageKind { Reactor, Oxygen, Lights, Comms } }
mirror_enum! { StoredCause for Cause { Tasks, Ejection, Parity, Reactor, Oxygen, Timeout } }
mirror_enum! { StoredWinner for Winner { Crew, Impostors, None } }
mirror_enum! { StoredCharge for Charge { Kill, Vent, Speed, Lie, Suspicion } }
mirror_enum! { StoredWork for WorkKind { Task, VisualTask, Pretence, Repair, Cameras, Admin } }
mirror_enum! { StoredVentPhase for VentPhase { Entering, Inside, Leaving } }
mirror_enum! { #[serde(untagged)] StoredBallot for Ballot { Skip, Eject(player: PlayerId) } }
mirror_enum! { StoredPrompt for Prompt { Choose(occasion: StoredOccasion), Speak, Vote } }

mirror_enum! {
    StoredOccasion for Occasion {
        RoundStart, GoalEnded, WayLocked, CompanyChanged, SawBody, SawCrime, Alarm, CooldownOver, Sabotaged,
        Died, Edited,
    }
}

mirror_enum! {
    StoredGoal for Goal {
        Wait,
        Task(slot: u8),
        FakeTask(slot: u8),
        Repair(panel: ConsoleId),
        Report(victim: PlayerId),
        CallMeeting,
        Follow(player: PlayerId),
        KeepAway(player: PlayerId),
        WatchCameras(desk: ConsoleId),
        CheckAdmin(table: ConsoleId),
        Patrol(area: AreaId),
        Hunt(prey: PlayerId),
        Kill(prey: PlayerId),
        Flee(area: AreaId),
        Vent(vent: VentId),
        LeaveVent,
        Sabotage(system: StoredSystem),
        Lock(room: AreaId),
    }
}

mirror_enum! {
    #[serde(tag = "claim")]
    StoredClaim for Claim {
        WasAt { at: Point, tick: Tick },
        Saw { player: PlayerId, at: Point, tick: Tick },
        VouchesAlibi { player: PlayerId, from: Tick, to: Tick },
        VouchesTask { player: PlayerId, at: Point, tick: Tick },
        Accuses { player: PlayerId, charge: StoredCharge, at: Point, tick: Tick },
    }
}

mirror_enum! {
    StoredAction for Action {
        Pursue(goal: StoredGoal),
        Say { claims: Vec<StoredClaim>, speech: String },
        Vote(ballot: StoredBallot),
    }
}

mirror_enum! {
    StoredIntervention for Intervention {
        Move(player: PlayerId, to: Point),
        Kill(player: PlayerId),
        Sabotage(system: StoredSystem),
        Repair,
        Lock(room: AreaId),
        CallMeeting(caller: PlayerId),
        Order(player: PlayerId, goal: StoredGoal),
    }
}

mirror_tuple! { StoredHeading for Heading (right: i8, down: i8) }

mirror_enum! {
    StoredKeyboardInput for KeyboardInput {
        TakeOver(player: PlayerId),
        HandBack,
        Steer(heading: StoredHeading),
        WalkTo(to: Point),
        Act(goal: StoredGoal),
        Release,
        Say(claims: Vec<StoredClaim>),
        Vote(ballot: StoredBallot),
    }
}

mirror_enum! {
    StoredActivity for Activity {
        Idle,
        Walking,
        Working { work: StoredWork, console: ConsoleId, since: Tick, until: Tick },
        Venting { phase: StoredVentPhase, vent: VentId, since: Tick, until: Tick },
    }
}

mirror_struct! {
    StoredStatus for ActorStatus {
        activity: StoredActivity,
        goal: Option<StoredGoal>,
        facing: Point,
        sees: PlayerSet,
        cleansing as decontaminating: Option<StoredDecontaminating>,
    }
}

mirror_tuple! { StoredDecontaminating for Decontaminating (zone: usize, since: Tick) }
mirror_tuple! { StoredAssignedStage for AssignedStage (console: ConsoleId, seconds: f64) }
mirror_tuple! { StoredTurn for SpeakingTurn (tick: Tick, speaker: PlayerId) }
mirror_tuple! { StoredVote for Vote (voter: PlayerId, ballot: StoredBallot) }
mirror_tuple! { StoredVerdict for Verdict (tick: Tick, ejected: Option<PlayerId>) }
mirror_struct! { StoredRoute for Route { points: Vec<Point>, avoiding: DoorSet } }

mirror_enum! {
    StoredLife for Life { Alive, Killed { tick: Tick, by: Option<PlayerId> }, Ejected { tick: Tick } }
}

mirror_struct! {
    StoredAssignment for Assignment {
        name: Arc<str>,
        visual: bool,
        stages: Vec<StoredAssignedStage>,
        stages_done: usize,
    }
}

mirror_struct! {
    StoredPlayer for Player {
        role: StoredRole,
        life: StoredLife,
        tasks: Box<Vec<StoredAssignment>>,
        kill_ready: Tick,
        button_presses: u32,
    }
}

mirror_struct! { StoredBody for Body { victim: PlayerId, at: Point, since: Tick } }
mirror_struct! { StoredLock for Lock { room: AreaId, doors: DoorSet, since: Tick, until: Tick, ready: Tick } }

mirror_struct! {
    StoredSabotage for Sabotage { kind: StoredSystem, since: Tick, deadline: Tick, panels: Vec<ConsoleId> }
}

mirror_struct! {
    StoredMeeting for Meeting {
        caller: PlayerId,
        body: Option<StoredBody>,
        since: Tick,
        voting_from: Tick,
        voting_until: Tick,
        turns: Vec<StoredTurn>,
        votes: Vec<StoredVote>,
        verdict: Option<StoredVerdict>,
    }
}

mirror_struct! {
    StoredGameState for GameState {
        players: Vec<StoredPlayer>,
        bodies: Vec<StoredBody>,
        locks: Vec<StoredLock>,
        closed: DoorSet,
        sabotage: Option<StoredSabotage>,
        sabotage_ready: Tick,
        button_ready: Tick,
        meeting: Option<StoredMeeting>,
        meetings: u32,
        ended: Option<StoredCause>,
    } without absent
}

mirror_enum! {
    #[serde(tag = "kind")]
    StoredEventKind for EventKind {
        Start { impostors: PlayerSet },
        Task { player: PlayerId, task: Arc<str>, stage: usize, stages: usize, at: Point },
        Kill { killer: Option<PlayerId>, victim: PlayerId, at: Point, witnesses: PlayerSet },
        VentEnter { player: PlayerId, vent: String, at: Point },
        VentExit { player: PlayerId, vent: String, at: Point },
        Sabotage { player: Option<PlayerId>, system: StoredSystem },
        Repair { player: Option<PlayerId>, system: StoredSystem },
        Lock { player: Option<PlayerId>, room: String, at: Point },
        Report { player: PlayerId, victim: PlayerId, at: Point },
        Emergency { player: PlayerId },
        Statement {
            player: PlayerId,
            claims: Vec<StoredClaim>,
            #[serde(default, skip_serializing_if = "String::is_empty")]
            speech: String,
        },
        Vote { player: PlayerId, target: StoredBallot },
        Verdict { ejected: Option<PlayerId>, role: Option<StoredRole> },
        Edit { what: String },
        End { winner: StoredWinner, cause: StoredCause },
        Other { name: String, text: String, player: Option<PlayerId> },
    }
}

/// The stored form of an event, which is also a line of what `--events` writes.
#[derive(Serialize, Deserialize)]
pub struct StoredEvent {
    tick: Tick,
    #[serde(flatten)]
    kind: StoredEventKind,
}

impl StoredEvent {
    #[cfg(feature = "app")]
    pub fn new(event: &Event) -> Self {
        Self::store(event)
    }
}

names_players! { StoredEvent, |event| named_in!(&event.kind) }

impl Mirror<Event> for StoredEvent {
    fn store(event: &Event) -> Self {
        Self {
            tick: event.tick,
            kind: Mirror::store(&event.kind),
        }
    }

    fn load(self) -> Event {
        Event {
            tick: self.tick,
            kind: self.kind.load(),
        }
    }
}
