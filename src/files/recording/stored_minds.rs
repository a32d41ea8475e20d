//! The stored form of what minds chose, and why.

use serde::{Deserialize, Serialize};

use super::mirror::{Mirror, mirror_enum, mirror_struct, mirror_tuple};
use super::named_players::{named_in, names_players};
use super::stored_world::{
    StoredAction, StoredBallot, StoredClaim, StoredGoal, StoredPrompt, StoredRole,
};
use crate::agent::{
    Answer, Choice, Clue, Consideration, Decision, Effect, Evidence, Exchange, Fact, Hearsay,
    ImpostorStyle, Scored, Suspicion, Temperament,
};
use crate::geom::Point;
use crate::sim::{PlayerId, PlayerSet, Tick};

mirror_enum! {
    StoredConsideration for Consideration {
        Duty, Distance, Inertia, Progress, Habit, Urgency, Covered, Blocked, Danger, Trust, Crowd, Boredom,
        Curiosity, Lead, Proof, Isolation, Witnesses, Silence, Victory, Escape, Cover, Tell, Diversion, Delay,
        Suspicion, Doubt, LastChance, Scapegoat, Loyalty, Chance, Reported, Style, Impatience,
    }
}

mirror_enum! { StoredChoice for Choice { Goal(goal: StoredGoal), Ballot(ballot: StoredBallot) } }

// Without field names, since a long game has a few hundred thousand.
mirror_tuple! { StoredScored for Scored (choice: StoredChoice, parts: Vec<(StoredConsideration, f32)>) }

mirror_struct! { StoredDecision for Decision { tick: Tick, prompt: StoredPrompt, ranked: Vec<StoredScored> } }
mirror_struct! { StoredExchange for Exchange { request: String, response: String, seconds: f64 } }

mirror_struct! {
    StoredAnswer for Answer {
        action: StoredAction,
        ranked: Vec<StoredScored>,
        choice: String,
        reasoning: String,
        suspicion: Option<Box<StoredSuspicion>>,
        exchange: Option<Box<StoredExchange>>,
    }
}

mirror_struct! {
    StoredTemperament for Temperament { boldness: f64, diligence: f64, loyalty: f64, curiosity: f64, style: Option<StoredStyle> }
}

mirror_enum! { StoredStyle for ImpostorStyle { Stalker, Venter, Saboteur, Framer, Pair } }

/// The stored form of a player's suspicions, by seat.
#[derive(Serialize, Deserialize)]
pub struct StoredSuspicion([f64; 15]);

// It always has 15 numbers, one for each seat that our games can have, and so names nobody.
names_players! { StoredSuspicion, |_stored| PlayerSet::NONE }

impl Mirror<Suspicion> for StoredSuspicion {
    fn store(live: &Suspicion) -> Self {
        Self(std::array::from_fn(|seat| live.0[seat]))
    }

    fn load(self) -> Suspicion {
        Suspicion::from_chances(&self.0)
    }
}

mirror_enum! {
    StoredFact for Fact {
        SawKill { killer: PlayerId, victim: PlayerId },
        SawVent(player: PlayerId),
        SawVisualTask(player: PlayerId),
        Murdered(victim: PlayerId),
        Revealed(player: PlayerId, role: StoredRole),
        GameGoesOn,
        Body(victim: PlayerId),
        VictimAlive(victim: PlayerId),
        SceneEmpty(victim: PlayerId),
        Alibi { player: PlayerId, victim: PlayerId },
        NearScene { player: PlayerId, victim: PlayerId },
        LastWithVictim { player: PlayerId, victim: PlayerId },
        PassedBody { player: PlayerId, victim: PlayerId },
        TooFast(player: PlayerId),
        BarStill(player: PlayerId),
        BarMoved(player: PlayerId),
        Voted { voter: PlayerId, target: PlayerId },
        Said(speaker: PlayerId, claim: StoredClaim),
        Lied(speaker: PlayerId, claim: StoredClaim),
        Conflicts(speaker: PlayerId, claim: StoredClaim, other: PlayerId),
        Dropped(index: usize),
        NoTasks(player: PlayerId),
        DidTask(player: PlayerId),
        Silent(player: PlayerId),
        SceneLocked(victim: PlayerId),
        Allied { player: PlayerId, ally: PlayerId, against: PlayerId },
        SawKillInCrowd { suspects: PlayerSet, victim: PlayerId },
    }
}

mirror_struct! {
    StoredClue for Clue { victim: PlayerId, killers: PlayerSet, weights: [f32; 32], unless: PlayerSet, doubt: f32 }
}

mirror_struct! {
    StoredHearsay for Hearsay {
        speaker: PlayerId,
        victim: PlayerId,
        suspects: PlayerSet,
        killer: Option<PlayerId>,
        weights: [f32; 32],
    }
}

mirror_enum! {
    StoredEffect for Effect {
        Count { among: PlayerSet, min: usize, max: usize, otherwise: f64 },
        Pair { a: PlayerId, b: PlayerId, table: [[f64; 2]; 2] },
        Case { victim: PlayerId, prior: Box<[f32; 32]> },
        Clue(clue: Box<StoredClue>),
        Word { speaker: PlayerId, about: PlayerId, table: [[f64; 2]; 2] },
        Hearsay(hearsay: Box<StoredHearsay>),
    }
}

mirror_struct! {
    StoredEvidence for Evidence {
        tick: Tick,
        about: Tick,
        at: Option<Point>,
        fact: StoredFact,
        effects: Vec<StoredEffect>,
    }
}
