//! What happened, as the truth has it. The timeline and the exports show these.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::sync::Arc;

use crate::geom::Point;
use crate::map::Level;
use crate::sim::{
    Ballot, Cause, Claim, PlayerId, PlayerSet, Role, Roster, SabotageKind, Tick, Winner,
};

/// Something that truly happened. It names things by text, so it outlives edits of the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub tick: Tick,
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    Start {
        impostors: PlayerSet,
    },
    /// A stage of a task was finished; the task with it if `stage` equals `stages`.
    Task {
        player: PlayerId,
        task: Arc<str>,
        stage: usize,
        stages: usize,
        at: Point,
    },
    Kill {
        killer: Option<PlayerId>,
        victim: PlayerId,
        at: Point,
        witnesses: PlayerSet,
    },
    VentEnter {
        player: PlayerId,
        vent: String,
        at: Point,
    },
    VentExit {
        player: PlayerId,
        vent: String,
        at: Point,
    },
    Sabotage {
        player: Option<PlayerId>,
        system: SabotageKind,
    },
    Repair {
        player: Option<PlayerId>,
        system: SabotageKind,
    },
    Lock {
        player: Option<PlayerId>,
        room: String,
        at: Point,
    },
    Report {
        player: PlayerId,
        victim: PlayerId,
        at: Point,
    },
    Emergency {
        player: PlayerId,
    },
    Statement {
        player: PlayerId,
        claims: Vec<Claim>,
        speech: String,
    },
    Vote {
        player: PlayerId,
        target: Ballot,
    },
    Verdict {
        ejected: Option<PlayerId>,
        role: Option<Role>,
    },
    Edit {
        what: String,
    },
    End {
        winner: Winner,
        cause: Cause,
    },
    /// An event of someone else's game that ours does not have.
    Other {
        name: String,
        text: String,
        player: Option<PlayerId>,
    },
}

impl Event {
    /// What was said, as it was said; empty unless it is a statement.
    pub fn words(&self, level: &Level, roster: &Roster) -> String {
        self.kind
            .words(|claim| claim.spoken(self.tick, level, roster))
    }
}

impl EventKind {
    /// Who did it.
    pub fn actor(&self) -> Option<PlayerId> {
        match *self {
            Self::Task { player, .. }
            | Self::VentEnter { player, .. }
            | Self::VentExit { player, .. }
            | Self::Report { player, .. }
            | Self::Emergency { player }
            | Self::Statement { player, .. }
            | Self::Vote { player, .. } => Some(player),
            Self::Kill { killer: player, .. }
            | Self::Sabotage { player, .. }
            | Self::Repair { player, .. }
            | Self::Lock { player, .. }
            | Self::Other { player, .. } => player,
            Self::Start { .. } | Self::Verdict { .. } | Self::Edit { .. } | Self::End { .. } => {
                None
            }
        }
    }

    /// To whom it was done.
    pub fn target(&self) -> Option<PlayerId> {
        match *self {
            Self::Kill { victim, .. } | Self::Report { victim, .. } => Some(victim),
            Self::Vote {
                target: Ballot::Eject(target),
                ..
            } => Some(target),
            Self::Verdict { ejected, .. } => ejected,
            _ => None,
        }
    }

    /// The player to look at: who did it, or else to whom it was done.
    pub fn main_player(&self) -> Option<PlayerId> {
        self.actor().or(self.target())
    }

    pub fn opens_meeting(&self) -> bool {
        matches!(self, Self::Report { .. } | Self::Emergency { .. })
    }

    /// Whether the player did it, or had it done to them.
    pub fn involves(&self, player: PlayerId) -> bool {
        self.actor() == Some(player) || self.target() == Some(player)
    }

    pub fn place(&self) -> Option<Point> {
        match *self {
            Self::Task { at, .. }
            | Self::Kill { at, .. }
            | Self::VentEnter { at, .. }
            | Self::VentExit { at, .. }
            | Self::Lock { at, .. }
            | Self::Report { at, .. } => Some(at),
            _ => None,
        }
    }

    /// What was said, with each claim as `phrase` puts it; empty unless it is a statement.
    fn words(&self, phrase: impl Fn(Claim) -> String) -> String {
        let Self::Statement { claims, speech, .. } = self else {
            return String::new();
        };
        let mut sentences: Vec<String> = claims.iter().copied().map(phrase).collect();
        if !speech.is_empty() {
            sentences.insert(0, speech.clone());
        }
        sentences.join(" ")
    }

    /// The event as a sentence, with nothing held back.
    pub fn describe(&self, level: &Level, roster: &Roster) -> String {
        let who = self
            .actor()
            .map_or(roster.unknown_actor(), |player| roster.name(player));
        let whom = self.target().map_or("", |player| roster.name(player));
        let place = self.place().map_or("", |at| level.place_name(at));
        match self {
            Self::Start { impostors } => {
                format!("The game starts. Impostors: {}", roster.names(*impostors))
            }
            Self::Task {
                task,
                stage,
                stages,
                ..
            } if stage < stages => {
                format!("{who} does {task} {stage}/{stages} in {place}")
            }
            Self::Task { task, .. } => format!("{who} finishes {task} in {place}"),
            Self::Kill { witnesses, .. } => {
                format!(
                    "{who} kills {whom} in {place}, seen by {}",
                    roster.names(*witnesses)
                )
            }
            Self::VentEnter { .. } => format!("{who} enters a vent in {place}"),
            Self::VentExit { .. } => format!("{who} leaves a vent in {place}"),
            Self::Sabotage { system, .. } => format!("{who} sabotages the {}", system.name()),
            Self::Repair { system, .. } => format!("{who} repairs the {}", system.name()),
            Self::Lock { room, .. } => format!("{who} locks {room}"),
            Self::Report { .. } => format!("{who} reports {whom}'s body in {place}"),
            Self::Emergency { .. } => format!("{who} calls an emergency meeting"),
            Self::Statement { .. } => format!(
                "{who}: {}",
                self.words(|claim| claim.describe_with(level, roster))
            ),
            Self::Vote {
                target: Ballot::Skip,
                ..
            } => format!("{who} skips"),
            Self::Vote { .. } => format!("{who} votes for {whom}"),
            Self::Verdict { ejected: None, .. } => "Nobody is ejected".to_owned(),
            Self::Verdict { role, .. } => match role {
                Some(Role::Impostor) => format!("{whom} is ejected, and was an impostor"),
                Some(Role::Crew) => format!("{whom} is ejected, and was innocent"),
                None => format!("{whom} is ejected"),
            },
            Self::Edit { what } => format!("Edit: {what}"),
            Self::End { cause, .. } => cause.describe().to_owned(),
            Self::Other { name, text, .. } if text.is_empty() => name.clone(),
            Self::Other { text, .. } => text.clone(),
        }
    }
}
