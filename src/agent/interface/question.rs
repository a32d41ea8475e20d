//! What a mind is asked, and the choices that it has.

use std::time::Duration;

use super::account::account;
use crate::agent::{Glance, Knowledge, Offer, Perceived, PerceivedLog};
use crate::geom::Point;
use crate::params::Params;
use crate::sim::{
    Action, Ballot, Charge, Claim, Goal, IllegalAnswer, PlayerId, PlayerSet, Prompt, Situation,
    World,
};

/// The most claims in one turn of an outside agent.
const MAX_CLAIMS: usize = 16;

/// What a [`Question`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ask {
    /// What to do next. The game does the walking.
    Goal,
    /// What to say in a meeting.
    Speak,
    /// Whom to eject, if anyone.
    Vote,
}

/// A decision that one player has to make: a goal, what to say, or a vote. It holds nothing that
/// is hidden from that player.
pub struct Question<'a> {
    pub(crate) prompt: Prompt,
    pub(crate) here: Situation<'a>,
    /// Empty unless a goal is asked for.
    pub(crate) legal: Vec<Goal>,
    /// `None` for a built-in agent, which is told of each thing as it happens.
    log: Option<&'a PerceivedLog>,
    pub(crate) patience: Duration,
}

impl<'a> Question<'a> {
    pub(crate) fn new(
        world: &'a World,
        player: PlayerId,
        prompt: Prompt,
        log: Option<&'a PerceivedLog>,
    ) -> Self {
        let legal = if matches!(prompt, Prompt::Choose(_)) {
            world.legal_goals(player)
        } else {
            Vec::new()
        };
        Self {
            prompt,
            here: world.situation(player),
            legal,
            log,
            patience: Duration::ZERO,
        }
    }
}

impl Question<'_> {
    /// What is asked for: a goal, a turn to speak or a vote.
    pub fn ask(&self) -> Ask {
        match self.prompt {
            Prompt::Choose(_) => Ask::Goal,
            Prompt::Speak => Ask::Speak,
            Prompt::Vote => Ask::Vote,
        }
    }

    /// Why it is asked now, in words.
    pub fn reason(&self) -> &'static str {
        match self.prompt {
            Prompt::Choose(occasion) => occasion.text(),
            Prompt::Speak => "it is your turn to speak",
            Prompt::Vote => "it is your turn to vote",
        }
    }

    /// What the player saw and heard since its last question, less the glances that showed nothing new.
    pub fn perceived(&self) -> &[Perceived] {
        self.log.map_or(&[], PerceivedLog::entries)
    }

    /// Each time that the player looked around since its last question.
    pub fn glances(&self) -> &[Glance] {
        self.log.map_or(&[], PerceivedLog::glances)
    }

    /// Roughly how far it is to walk between two places with every door open, as the built-in agents reckon it.
    pub fn walking_distance(&self, from: Point, to: Point) -> f64 {
        self.here
            .level
            .walking_distance(from.limited(), to.limited())
    }

    /// What the player knows now, without having to remember it: who and where it is, its role and
    /// partners, whom it sees, its tasks and more.
    pub fn knowledge(&self) -> Knowledge {
        Knowledge::new(&self.here)
    }

    /// What was perceived and what is known, as a short text that is fit for a prompt.
    pub fn account(&self) -> String {
        account(self.prompt, &self.here, self.perceived())
    }

    /// Everyone who started the game.
    pub fn players(&self) -> PlayerSet {
        PlayerSet::first(self.here.rules.game.players as usize)
    }

    /// The parameters that the game is played under now.
    pub fn rules(&self) -> &Params {
        self.here.rules
    }

    /// The name of the map.
    pub fn map_name(&self) -> &str {
        &self.here.level.map.name
    }

    /// The names of the map's rooms and corridors.
    pub fn rooms(&self) -> impl Iterator<Item = &str> {
        self.here.level.floors.iter().map(|floor| &*floor.name)
    }

    /// The game's time, at 60 ticks per second.
    pub fn tick(&self) -> u32 {
        self.here.tick.0
    }

    /// How long the caller can wait. A mind that needs longer may reply [`Pending`](crate::agent::Reply::Pending).
    pub fn patience(&self) -> Duration {
        self.patience
    }

    /// The legal choices, of which there is always one. The first is to do nothing: `wait`, `pass` or `skip`.
    pub fn choices(&self) -> Vec<Offer> {
        self.actions()
            .into_iter()
            .map(|action| Offer::new(action, &self.here))
            .collect()
    }

    /// What each of the [`choices`](Self::choices) does.
    pub(crate) fn actions(&self) -> Vec<Action> {
        let here = &self.here;
        match self.prompt {
            Prompt::Choose(_) => self.legal.iter().copied().map(Action::Pursue).collect(),
            Prompt::Vote => [Ballot::Skip]
                .into_iter()
                .chain(here.others.iter().map(Ballot::Eject))
                .map(Action::Vote)
                .collect(),
            Prompt::Speak => {
                let accuse = |player| {
                    vec![Claim::Accuses {
                        player,
                        charge: Charge::Suspicion,
                        at: here.at,
                        tick: here.tick,
                    }]
                };
                [Vec::new()]
                    .into_iter()
                    .chain(here.others.iter().map(accuse))
                    .map(Action::claiming)
                    .collect()
            }
        }
    }

    /// Checks that an action is a legal answer to this question.
    pub(crate) fn check(&self, action: &Action) -> Result<(), IllegalAnswer> {
        match (self.prompt, action) {
            (Prompt::Choose(_), Action::Pursue(goal)) if self.legal.contains(goal) => Ok(()),
            (Prompt::Vote, Action::Vote(Ballot::Skip)) => Ok(()),
            (Prompt::Vote, Action::Vote(Ballot::Eject(player)))
                if self.here.others.contains(*player) =>
            {
                Ok(())
            }
            (Prompt::Speak, Action::Say { claims, .. }) if claims.len() > MAX_CLAIMS => {
                Err(IllegalAnswer::TooManyClaims)
            }
            (Prompt::Speak, Action::Say { claims, .. }) => {
                claims.iter().try_for_each(|&claim| self.check_claim(claim))
            }
            _ => Err(IllegalAnswer::NotAChoice),
        }
    }

    /// Checks that a claim is well formed. It need not be true.
    fn check_claim(&self, claim: Claim) -> Result<(), IllegalAnswer> {
        let here = &self.here;
        let subject = claim.about();
        if subject.tick > here.tick {
            return Err(IllegalAnswer::ClaimAboutFuture);
        }
        // A suspicion is about no place, but it is stored with one.
        let place = if let Claim::Accuses { at, .. } = claim {
            Some(at)
        } else {
            subject.at
        };
        if place.is_some_and(|at| at.limited() != at) {
            return Err(IllegalAnswer::PlaceOutOfRange);
        }
        match claim {
            Claim::VouchesAlibi { from, to, .. } if to < from || to > here.tick => {
                Err(IllegalAnswer::BackwardAlibi)
            }
            Claim::VouchesAlibi { player, .. }
            | Claim::VouchesTask { player, .. }
            | Claim::Accuses { player, .. }
                if !here.others.contains(player) =>
            {
                Err(IllegalAnswer::NotAnotherLivingPlayer)
            }
            Claim::Saw { player, .. } if !self.players().contains(player) => {
                Err(IllegalAnswer::UnknownPlayer)
            }
            _ => Ok(()),
        }
    }
}
