//! Evidence: the facts that a belief is made of, and the likelihoods that each brings.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use crate::geom::Point;
use crate::map::Level;
use crate::sim::{Claim, PlayerId, PlayerSet, Role, Tick};

/// The time in which a victim may have died is cut into this many slots.
pub const SLOTS: usize = 32;

/// A weight for each slot.
pub type Timeline = [f32; SLOTS];

/// Multiplies each slot of `timeline` by its weight.
pub(in crate::agent) fn multiply(timeline: &mut Timeline, weights: &Timeline) {
    for (chance, weight) in timeline.iter_mut().zip(weights) {
        *chance *= weight;
    }
}

/// The mean of `weights`, where each slot has the given chance.
pub(in crate::agent) fn weighted_mean(weights: &Timeline, chances: &Timeline) -> f32 {
    weights
        .iter()
        .zip(chances)
        .map(|(weight, chance)| weight * chance)
        .sum()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    /// When it was learnt.
    pub tick: Tick,
    /// The moment that it is about.
    pub about: Tick,
    pub at: Option<Point>,
    pub fact: Fact,
    pub effects: Vec<Effect>,
}

/// What an item of evidence is, for showing and for sorting. What it does to a belief is in its effects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    SawKill {
        killer: PlayerId,
        victim: PlayerId,
    },
    SawKillInCrowd {
        suspects: PlayerSet,
        victim: PlayerId,
    },
    SawVent(PlayerId),
    SawVisualTask(PlayerId),
    Murdered(PlayerId),
    Revealed(PlayerId, Role),
    GameGoesOn,
    /// Someone must have had the chance to kill this victim.
    Body(PlayerId),
    VictimAlive(PlayerId),
    SceneEmpty(PlayerId),
    Alibi {
        player: PlayerId,
        victim: PlayerId,
    },
    NearScene {
        player: PlayerId,
        victim: PlayerId,
    },
    LastWithVictim {
        player: PlayerId,
        victim: PlayerId,
    },
    PassedBody {
        player: PlayerId,
        victim: PlayerId,
    },
    TooFast(PlayerId),
    BarStill(PlayerId),
    BarMoved(PlayerId),
    /// Watched for a long time, and never seen at a task.
    NoTasks(PlayerId),
    DidTask(PlayerId),
    /// It claimed nothing in a meeting.
    Silent(PlayerId),
    /// The room of this victim's body was seen locked.
    SceneLocked(PlayerId),
    Voted {
        voter: PlayerId,
        target: PlayerId,
    },
    Said(PlayerId, Claim),
    /// The listener knows better.
    Lied(PlayerId, Claim),
    /// It cannot be squared with what the second player said.
    Conflicts(PlayerId, Claim, PlayerId),
    /// Two are at odds with the same third.
    Allied {
        player: PlayerId,
        ally: PlayerId,
        against: PlayerId,
    },
    /// The item at this position in the log was dropped, since no set of impostors was left.
    Dropped(usize),
}

/// How far an item can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvidenceKind {
    Hard,
    Opportunity,
    Soft,
    Testimony,
}

impl EvidenceKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hard => "hard",
            Self::Opportunity => "opportunity",
            Self::Soft => "soft",
            Self::Testimony => "testimony",
        }
    }
}

/// How an item of evidence changes a belief: a likelihood for each set of impostors.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// 1 for a set with from `min` to `max` of its members in `among`.
    Count {
        among: PlayerSet,
        min: usize,
        max: usize,
        otherwise: f64,
    },
    /// Indexed by whether `a`, and then `b`, is in the set. Only older recordings have it.
    Pair {
        a: PlayerId,
        b: PlayerId,
        table: [[f64; 2]; 2],
    },
    /// Opens a case, with the chance of each time of death.
    Case {
        victim: PlayerId,
        prior: Box<Timeline>,
    },
    Clue(Box<Clue>),
    /// A statement or a vote, indexed by whether the speaker, and then the player `about`, is in the set.
    /// All words of one speaker together have a bounded weight.
    Word {
        speaker: PlayerId,
        about: PlayerId,
        table: [[f64; 2]; 2],
    },
    Hearsay(Box<Hearsay>),
}

/// What a speaker's word says of a murder. It counts only for the sets that the speaker is not in.
#[derive(Clone, Debug, PartialEq)]
pub struct Hearsay {
    pub speaker: PlayerId,
    pub victim: PlayerId,
    /// The living, of whom one is the killer.
    pub suspects: PlayerSet,
    /// Whom it is about; `None` if it only tells the time of death.
    pub killer: Option<PlayerId>,
    pub weights: Timeline,
}

/// Weighs each time at which a victim may have died.
#[derive(Clone, Debug, PartialEq)]
pub struct Clue {
    pub victim: PlayerId,
    /// The killers whom it is about.
    pub killers: PlayerSet,
    pub weights: Timeline,
    /// For a set with one of `unless` in it, the weights move toward 1 by the share `doubt`.
    pub unless: PlayerSet,
    pub doubt: f32,
}

impl Effect {
    /// Evidence against a player. `if_crew` is its likelihood if the player is not an impostor, so 0 is proof.
    pub fn guilty(player: PlayerId, if_crew: f64) -> Self {
        Self::Count {
            among: PlayerSet::only(player),
            min: 1,
            max: 1,
            otherwise: if_crew,
        }
    }

    /// Evidence for a player. `if_impostor` is its likelihood if the player is one after all, so 0 is proof.
    pub fn innocent(player: PlayerId, if_impostor: f64) -> Self {
        Self::Count {
            among: PlayerSet::only(player),
            min: 0,
            max: 0,
            otherwise: if_impostor,
        }
    }
}

impl Fact {
    pub fn kind(self) -> EvidenceKind {
        use Fact::*;
        match self {
            SawKill { .. }
            | SawKillInCrowd { .. }
            | SawVent(_)
            | SawVisualTask(_)
            | Murdered(_)
            | Revealed(..)
            | GameGoesOn
            | Dropped(_) => EvidenceKind::Hard,
            Body(_) | VictimAlive(_) | SceneEmpty(_) | SceneLocked(_) | Alibi { .. } => {
                EvidenceKind::Opportunity
            }
            NearScene { .. } | LastWithVictim { .. } | PassedBody { .. } => EvidenceKind::Soft,
            TooFast(_)
            | BarStill(_)
            | BarMoved(_)
            | NoTasks(_)
            | DidTask(_)
            | Silent(_)
            | Voted { .. } => EvidenceKind::Soft,
            Said(..) | Lied(..) | Conflicts(..) | Allied { .. } => EvidenceKind::Testimony,
        }
    }

    /// The player whose innocence it speaks for, if it is of that kind.
    pub fn speaks_for(self) -> Option<PlayerId> {
        match self {
            Self::SawVisualTask(player)
            | Self::BarMoved(player)
            | Self::DidTask(player)
            | Self::Alibi { player, .. }
            | Self::Said(
                _,
                Claim::VouchesAlibi { player, .. } | Claim::VouchesTask { player, .. },
            ) => Some(player),
            _ => None,
        }
    }

    /// The speaker and the claim, if it was heard rather than seen.
    pub fn testimony(self) -> Option<(PlayerId, Claim)> {
        match self {
            Self::Said(speaker, claim)
            | Self::Lied(speaker, claim)
            | Self::Conflicts(speaker, claim, _) => Some((speaker, claim)),
            _ => None,
        }
    }
}

impl Evidence {
    /// The item as a sentence.
    pub fn describe(&self, level: &Level) -> String {
        let place = self.at.map_or("", |at| level.place_name(at));
        match self.fact {
            Fact::SawKill { killer, victim } => format!("Saw {killer} kill {victim} in {place}"),
            Fact::SawKillInCrowd { suspects, victim } => {
                format!("Saw {victim} killed in {place}, by one of these: {suspects}")
            }
            Fact::SawVent(player) => format!("Saw {player} use a vent in {place}"),
            Fact::SawVisualTask(player) => format!("Saw {player} do a visual task in {place}"),
            Fact::Murdered(victim) => format!("{victim} was killed, so was crew"),
            Fact::Revealed(player, Role::Crew) => format!("{player} was ejected and was crew"),
            Fact::Revealed(player, Role::Impostor) => {
                format!("{player} was ejected and was an impostor")
            }
            Fact::GameGoesOn => {
                "The game goes on, so neither side has the numbers to win".to_owned()
            }
            Fact::Body(victim) => format!("Someone still in the game killed {victim}"),
            Fact::VictimAlive(victim) => format!("Saw {victim} still alive in {place}"),
            Fact::SceneEmpty(victim) => format!("Passed {place} before {victim}'s body was there"),
            Fact::Alibi { player, victim } => format!("Saw {player} away from where {victim} died"),
            Fact::NearScene { player, victim } => {
                format!("Saw {player} in {place}, near where {victim} died")
            }
            Fact::LastWithVictim { player, victim } => {
                format!("Last saw {victim} with {player} in {place}")
            }
            Fact::PassedBody { player, victim } => {
                format!("{player} passed where {victim} lay and did not report")
            }
            Fact::TooFast(player) => format!("{player} reached {place} faster than anyone walks"),
            Fact::BarStill(player) => {
                format!("{player} finished a task in {place} and the bar did not move")
            }
            Fact::BarMoved(player) => {
                format!("The bar moved as {player} finished a task in {place}")
            }
            Fact::NoTasks(player) => format!("Watched {player} for a long time, and saw no task"),
            Fact::DidTask(player) => format!("Watched {player} work at a task in {place}"),
            Fact::Silent(player) => format!("{player} gave no account of the round"),
            Fact::SceneLocked(victim) => format!("Saw {place} locked, where {victim} was found"),
            Fact::Allied {
                player,
                ally,
                against,
            } => {
                format!("{player} and {ally} are both against {against}, as partners would be")
            }
            Fact::Voted { voter, target } => format!("{voter} voted for {target}"),
            Fact::Said(speaker, claim) => format!("{speaker}: “{}”", claim.describe(level)),
            Fact::Lied(speaker, claim) => {
                format!("Knows that {speaker} lied: “{}”", claim.describe(level))
            }
            Fact::Conflicts(speaker, claim, other) => {
                format!("{speaker} contradicts {other}: “{}”", claim.describe(level))
            }
            Fact::Dropped(index) => {
                format!(
                    "Dropped item {}, since the evidence ruled out everyone",
                    index.saturating_add(1)
                )
            }
        }
    }
}
