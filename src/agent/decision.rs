//! The scores behind a choice. The inspector shows these very numbers.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::sync::Arc;

use smallvec::SmallVec;

use crate::map::Level;
use crate::sim::{Action, Assignment, Ballot, Goal, Prompt, Tick};

/// A decision keeps this many of its best candidates.
const MAX_RANKED: usize = 10;

macro_rules! considerations {
    ($($variant:ident $name:literal $help:literal;)*) => {
        /// A named reason for or against a choice. Recordings hold these, so none is ever removed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Consideration { $($variant),* }

        impl Consideration {
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn help(self) -> &'static str {
                match self { $(Self::$variant => $help),* }
            }
        }
    };
}

considerations! {
    Duty "duty" "What this kind of goal is worth to the player's side";
    Distance "distance" "The cost of the walk";
    Inertia "inertia" "It is the current goal";
    Progress "progress" "Work that would be lost by leaving";
    Habit "habit" "This player's own seeded liking";
    Urgency "urgency" "Time is running out";
    Covered "covered" "Someone else is closer, or already there";
    Blocked "blocked" "Doors believed to be closed are in the way";
    Danger "danger" "A suspect is near";
    Trust "trust" "How safe the company is";
    Crowd "crowd" "Others are there already, or have named this suspect";
    Boredom "boredom" "It was done only just now";
    Curiosity "curiosity" "How long since it was last looked at";
    Lead "lead" "The admin table showed someone alone there, or the room was locked";
    Proof "proof" "There is evidence that the others have not heard";
    Isolation "isolation" "The prey is alone";
    Witnesses "witnesses" "Someone would see it, or has just seen the two together";
    Silence "silence" "The prey knows too much";
    Victory "victory" "It would end the game";
    Escape "escape" "It leads away from a body";
    Cover "cover" "It looks like what a crewmate would do";
    Tell "tell" "An onlooker could tell that the task is faked";
    Diversion "diversion" "It draws or keeps the crew away";
    Delay "delay" "The crew is close to finishing its tasks";
    Suspicion "suspicion" "The chance that this player is an impostor";
    Doubt "doubt" "The suspicion that this voter needs before ejecting anyone";
    LastChance "last chance" "Another round could lose the game";
    Scapegoat "scapegoat" "How much the crew is thought to suspect this player";
    Loyalty "loyalty" "It is a partner";
    Chance "chance" "A throw of the dice";
    Style "style" "What this game's style of impostor makes of it";
    Impatience "impatience" "The kill has been ready for a long time";
    Reported "reported" "The score that an outside agent gave";
}

/// Something that can be scored: a goal or a ballot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Goal(Goal),
    Ballot(Ballot),
}

impl Choice {
    pub fn action(self) -> Action {
        match self {
            Self::Goal(goal) => Action::Pursue(goal),
            Self::Ballot(ballot) => Action::Vote(ballot),
        }
    }

    pub fn is_instant(self) -> bool {
        matches!(self, Self::Goal(goal) if goal.is_instant())
    }

    pub fn describe(self, level: &Level, tasks: &[Assignment]) -> String {
        match self {
            Self::Goal(goal) => goal.describe(level, tasks),
            Self::Ballot(Ballot::Skip) => "Skip".to_owned(),
            Self::Ballot(Ballot::Eject(player)) => format!("Eject {player}"),
        }
    }
}

/// A candidate choice with the parts of its score, which is their sum.
#[derive(Clone, Debug, PartialEq)]
pub struct Scored {
    pub choice: Choice,
    pub parts: Parts,
}

type Parts = SmallVec<[(Consideration, f32); 6]>;

impl Scored {
    pub(super) fn new(choice: Choice) -> Self {
        Self {
            choice,
            parts: SmallVec::new(),
        }
    }

    /// Adds a part to the score. One of 0 is left out, so the inspector lists only what counted.
    pub(super) fn add(&mut self, consideration: Consideration, value: f64) -> &mut Self {
        if value != 0.0 {
            self.parts.push((consideration, value as f32));
        }
        self
    }

    /// Adds a part to the score if it `applies`.
    pub(super) fn add_if(
        &mut self,
        applies: bool,
        consideration: Consideration,
        value: f64,
    ) -> &mut Self {
        self.add(consideration, if applies { value } else { 0.0 })
    }

    pub fn score(&self) -> f32 {
        self.parts.iter().fold(0.0, |sum, (_, value)| sum + value)
    }

    /// The sum of the parts under one consideration.
    fn part(&self, wanted: Consideration) -> f32 {
        self.parts
            .iter()
            .filter(|(own, _)| *own == wanted)
            .map(|(_, value)| value)
            .sum()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub tick: Tick,
    pub prompt: Prompt,
    /// The choice that was made, and then its rivals, the best first. Never empty.
    pub ranked: Arc<[Scored]>,
}

/// The best [`MAX_RANKED`] candidates, in order. Of two with the same score, the earlier comes first.
pub(super) fn best_first<Ranking: FromIterator<Scored>>(candidates: &[Scored]) -> Ranking {
    let mut best: SmallVec<[(f32, &Scored); MAX_RANKED + 1]> = SmallVec::new();
    for candidate in candidates {
        let score = candidate.score();
        let worse = best
            .iter()
            .rev()
            .take_while(|(other, _)| score > *other)
            .count();
        best.insert(best.len() - worse, (score, candidate));
        best.truncate(MAX_RANKED);
    }
    best.iter()
        .map(|&(_, candidate)| candidate.clone())
        .collect()
}

impl Decision {
    /// A decision from candidates that are already ranked. `None` if there are none, as on a turn to speak.
    pub fn new(tick: Tick, prompt: Prompt, ranked: Vec<Scored>) -> Option<Self> {
        (!ranked.is_empty()).then(|| Self {
            tick,
            prompt,
            ranked: ranked.into(),
        })
    }

    pub fn action(&self) -> Action {
        self.winner().choice.action()
    }

    pub fn winner(&self) -> &Scored {
        &self.ranked[0]
    }

    /// The score of a choice, if it was among the best.
    pub fn score_of(&self, choice: Choice) -> Option<f32> {
        self.ranked
            .iter()
            .find(|scored| scored.choice == choice)
            .map(Scored::score)
    }

    /// The runner-up, and the consideration on which the winner gained most over it, with that gain.
    pub fn edge(&self) -> Option<(&Scored, Consideration, f32)> {
        let winner = self.winner();
        let rival = self.ranked.get(1)?;
        let gain = |consideration| winner.part(consideration) - rival.part(consideration);
        let considerations = winner
            .parts
            .iter()
            .chain(&rival.parts)
            .map(|&(consideration, _)| consideration);
        let decisive = considerations.max_by(|&a, &b| gain(a).total_cmp(&gain(b)))?;
        Some((rival, decisive, gain(decisive)))
    }
}
