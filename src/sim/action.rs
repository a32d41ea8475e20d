//! What a mind is asked, and what it can answer.

use serde::{Deserialize, Serialize};

use super::{Assignment, PlayerId, SabotageKind, Tick};
use crate::geom::Point;
use crate::map::{AreaId, ConsoleId, Item, Level, VentId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prompt {
    Choose(Occasion),
    Speak,
    Vote,
}

/// Why a mind is asked for a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    RoundStart,
    GoalEnded,
    WayLocked,
    CompanyChanged,
    SawBody,
    SawCrime,
    Alarm,
    CooldownOver,
    Sabotaged,
    Died,
    Edited,
}

impl Occasion {
    pub fn text(self) -> &'static str {
        match self {
            Self::RoundStart => "the round began",
            Self::GoalEnded => "the last goal ended",
            Self::WayLocked => "the doors changed",
            Self::CompanyChanged => "someone came or went",
            Self::SawBody => "a body came into view",
            Self::SawCrime => "a kill or a vent was seen",
            Self::Alarm => "a sabotage changed",
            Self::CooldownOver => "a cooldown ran out",
            Self::Sabotaged => "a sabotage took no time",
            Self::Died => "the player died",
            Self::Edited => "the game was edited",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Pursue(Goal),
    /// Built-in agents make claims; free speech is for other minds and for the transcript.
    Say {
        claims: Vec<Claim>,
        speech: String,
    },
    Vote(Ballot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    Wait,
    /// The next stage of the task at this position in the player's list.
    Task(u8),
    FakeTask(u8),
    Repair(ConsoleId),
    Report(PlayerId),
    CallMeeting,
    Follow(PlayerId),
    KeepAway(PlayerId),
    WatchCameras(ConsoleId),
    CheckAdmin(ConsoleId),
    Patrol(AreaId),
    Hunt(PlayerId),
    Kill(PlayerId),
    Flee(AreaId),
    /// Climb into this vent, or crawl to it from a linked one.
    Vent(VentId),
    LeaveVent,
    Sabotage(SabotageKind),
    Lock(AreaId),
}

impl Goal {
    /// Done on the spot, without giving up the current goal.
    pub fn is_instant(self) -> bool {
        matches!(self, Self::Sabotage(_) | Self::Lock(_))
    }

    /// In words. `tasks` is the list of the player whose goal it is.
    pub fn describe(self, level: &Level, tasks: &[Assignment]) -> String {
        let task = |slot: u8| tasks.get(usize::from(slot)).map_or("a removed task", |task| &task.name);
        match self {
            Self::Wait => "Wait".to_owned(),
            Self::Task(slot) => format!("Task: {}", task(slot)),
            Self::FakeTask(slot) => format!("Fake: {}", task(slot)),
            Self::Repair(console) => match level.map.consoles.get(console.index()) {
                Some(console) => format!("Repair {}", console.id),
                None => "Repair".to_owned(),
            },
            Self::Report(victim) => format!("Report {victim}'s body"),
            Self::CallMeeting => "Call a meeting".to_owned(),
            Self::Follow(player) => format!("Follow {player}"),
            Self::KeepAway(player) => format!("Keep away from {player}"),
            Self::WatchCameras(_) => "Watch the cameras".to_owned(),
            Self::CheckAdmin(_) => "Check the admin table".to_owned(),
            Self::Patrol(area) => format!("Patrol {}", level.area_name(area)),
            Self::Hunt(player) => format!("Hunt {player}"),
            Self::Kill(player) => format!("Kill {player}"),
            Self::Flee(area) => format!("Flee to {}", level.area_name(area)),
            Self::Vent(vent) => format!("Take vent {}", level.map.id(Item::Vent(vent.index()))),
            Self::LeaveVent => "Leave the vent".to_owned(),
            Self::Sabotage(kind) => format!("Sabotage the {}", kind.name()),
            Self::Lock(area) => format!("Lock {}", level.area_name(area)),
        }
    }
}

/// One thing said in a meeting. It need not be true.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "claim", rename_all = "snake_case")]
pub enum Claim {
    WasAt {
        at: Point,
        tick: Tick,
    },
    Saw {
        player: PlayerId,
        at: Point,
        tick: Tick,
    },
    /// The player never left the speaker's sight in that time.
    VouchesAlibi {
        player: PlayerId,
        from: Tick,
        to: Tick,
    },
    /// The player did a visual task.
    VouchesTask {
        player: PlayerId,
        at: Point,
        tick: Tick,
    },
    Accuses {
        player: PlayerId,
        charge: Charge,
        at: Point,
        tick: Tick,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Charge {
    Kill,
    Vent,
    /// Got somewhere faster than anyone can walk.
    Speed,
    Lie,
    /// Nothing more than the speaker's belief.
    Suspicion,
}

impl Claim {
    /// The time and, if it has one, the place that it is about.
    pub fn about(self) -> (Tick, Option<Point>) {
        match self {
            Self::VouchesAlibi { from, .. } => (from, None),
            Self::Accuses { charge: Charge::Suspicion, tick, .. } => (tick, None),
            Self::WasAt { at, tick }
            | Self::Saw { at, tick, .. }
            | Self::VouchesTask { at, tick, .. }
            | Self::Accuses { at, tick, .. } => (tick, Some(at)),
        }
    }

    /// In the speaker's own words.
    pub fn describe(self, level: &Level) -> String {
        let place = |at| level.place_name(at);
        match self {
            Self::WasAt { at, tick } => format!("I was in {} at {tick}.", place(at)),
            Self::Saw { player, at, tick } => format!("I saw {player} in {} at {tick}.", place(at)),
            Self::VouchesAlibi { player, from, to } => format!("{player} was with me from {from} to {to}."),
            Self::VouchesTask { player, at, .. } => format!("{player} did a visual task in {}.", place(at)),
            Self::Accuses { player, charge, at, tick } => match charge {
                Charge::Kill => format!("I saw {player} kill in {} at {tick}!", place(at)),
                Charge::Vent => format!("I saw {player} vent in {} at {tick}!", place(at)),
                Charge::Speed => format!("{player} got to {} too fast to have walked.", place(at)),
                Charge::Lie => format!("{player} is lying about {} at {tick}.", place(at)),
                Charge::Suspicion => format!("I think it is {player}."),
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Ballot {
    Skip,
    Eject(PlayerId),
}
