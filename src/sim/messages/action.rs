//! What a mind is asked, what it can answer, and why an answer is refused.

use serde::Serialize;

use crate::map::{AreaId, ConsoleId, Item, Level, VentId};
use crate::sim::{Assignment, Claim, PlayerId, SabotageKind};

/// What the world asks of a mind: a goal, a turn to speak or a vote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Choose(Occasion),
    Speak,
    Vote,
}

/// Why a mind is asked for a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// A mind's answer to a [`Prompt`].
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Pursue(Goal),
    /// Built-in agents make claims; free speech is for other minds and for the transcript.
    Say {
        claims: Vec<Claim>,
        speech: String,
    },
    Vote(Ballot),
}

impl Action {
    /// A turn to speak with claims and no free speech.
    pub fn claiming(claims: Vec<Claim>) -> Self {
        Self::Say {
            claims,
            speech: String::new(),
        }
    }
}

/// What a player sets out to do. The world walks it there and carries it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// Whether it is done on the spot, without giving up the current goal.
    pub fn is_instant(self) -> bool {
        matches!(self, Self::Sabotage(_) | Self::Lock(_))
    }

    /// Where its work is done, if it is work at a console. `tasks` is the list of the player whose goal it is.
    pub fn console(self, tasks: &[Assignment]) -> Option<ConsoleId> {
        match self {
            Self::Task(slot) | Self::FakeTask(slot) => {
                Some(tasks.get(usize::from(slot))?.next_stage()?.console)
            }
            Self::Repair(console) | Self::WatchCameras(console) | Self::CheckAdmin(console) => {
                Some(console)
            }
            _ => None,
        }
    }

    /// The goal in words. `tasks` is the list of the player whose goal it is.
    pub fn describe(self, level: &Level, tasks: &[Assignment]) -> String {
        let task = |slot: u8| {
            tasks
                .get(usize::from(slot))
                .map_or("a removed task", |task| &task.name)
        };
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

/// A vote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Ballot {
    /// For ejecting nobody.
    Skip,
    /// For ejecting this player.
    Eject(PlayerId),
}

/// Why an action is no answer to the question that was put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalAnswer {
    #[error("no question is open")]
    NoQuestion,
    #[error("that is not one of the question's choices")]
    NotAChoice,
    #[error("a turn is past the limit of 16 claims")]
    TooManyClaims,
    #[error("a claim is about the future")]
    ClaimAboutFuture,
    #[error("a claim's place is past the coordinate limit")]
    PlaceOutOfRange,
    #[error("an alibi must run forward, and end by now")]
    BackwardAlibi,
    #[error("only another living player can be accused or vouched for")]
    NotAnotherLivingPlayer,
    #[error("a claim is about a player who is not in this game")]
    UnknownPlayer,
}
