//! What happened, as the truth has it. The timeline and the exports show these.

use std::sync::Arc;

use crate::geom::Point;
use crate::map::Level;
use crate::sim::{Ballot, Cause, Claim, PlayerId, PlayerSet, Role, SabotageKind, Tick, Winner};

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
            | Self::Lock { player, .. } => player,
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

    /// What was said; empty unless it is a statement.
    pub fn words(&self, level: &Level) -> String {
        let Self::Statement { claims, speech, .. } = self else {
            return String::new();
        };
        let mut sentences: Vec<String> = claims.iter().map(|claim| claim.describe(level)).collect();
        if !speech.is_empty() {
            sentences.insert(0, speech.clone());
        }
        sentences.join(" ")
    }

    pub fn describe(&self, level: &Level) -> String {
        let who = |player: &Option<PlayerId>| player.map_or("An intervention", PlayerId::name);
        let place = |at: &Point| level.place_name(*at);
        match self {
            Self::Start { impostors } => format!("The game starts. Impostors: {impostors}"),
            Self::Task {
                player,
                task,
                stage,
                stages,
                at,
            } if stage < stages => {
                format!("{player} does {task} {stage}/{stages} in {}", place(at))
            }
            Self::Task {
                player, task, at, ..
            } => format!("{player} finishes {task} in {}", place(at)),
            Self::Kill {
                killer,
                victim,
                at,
                witnesses,
            } => {
                format!(
                    "{} kills {victim} in {}, seen by {witnesses}",
                    who(killer),
                    place(at)
                )
            }
            Self::VentEnter { player, at, .. } => {
                format!("{player} enters a vent in {}", place(at))
            }
            Self::VentExit { player, at, .. } => format!("{player} leaves a vent in {}", place(at)),
            Self::Sabotage { player, system } => {
                format!("{} sabotages the {}", who(player), system.name())
            }
            Self::Repair { player, system } => {
                format!("{} repairs the {}", who(player), system.name())
            }
            Self::Lock { player, room, .. } => format!("{} locks {room}", who(player)),
            Self::Report { player, victim, at } => {
                format!("{player} reports {victim}'s body in {}", place(at))
            }
            Self::Emergency { player } => format!("{player} calls an emergency meeting"),
            Self::Statement { player, .. } => format!("{player}: {}", self.words(level)),
            Self::Vote {
                player,
                target: Ballot::Skip,
            } => format!("{player} skips"),
            Self::Vote {
                player,
                target: Ballot::Eject(target),
            } => format!("{player} votes for {target}"),
            Self::Verdict { ejected: None, .. } => "Nobody is ejected".to_owned(),
            Self::Verdict {
                ejected: Some(player),
                role: Some(Role::Impostor),
            } => {
                format!("{player} is ejected, and was an impostor")
            }
            Self::Verdict {
                ejected: Some(player),
                ..
            } => format!("{player} is ejected, and was innocent"),
            Self::Edit { what } => format!("Edit: {what}"),
            Self::End { cause, .. } => cause.describe().to_owned(),
        }
    }
}
