//! How a built-in agent votes: the score of each ballot. `built_in` casts the best, and `sim::rules::meeting` counts them.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::notes::MeetingNotes;
use crate::agent::Consideration::{
    Chance, Cover, Crowd, Doubt, Habit, LastChance, Loyalty, Scapegoat, Suspicion, Victory,
};
use crate::agent::persona::Persona;
use crate::agent::weights::{crew, impostor};
use crate::agent::{Choice, Scored};
use crate::params::Params;
use crate::sim::{Ballot, MAX_PLAYERS, PlayerId, PlayerSet};

/// All that a crewmate's vote depends on, besides its suspicion.
pub struct CrewVoter {
    pub me: PlayerId,
    pub living: PlayerSet,
    /// Whether it reasons from more than hard evidence.
    pub deduces: bool,
    pub vote_threshold: f64,
    pub boldness: f64,
    /// By player: who has accused them in this meeting.
    pub accusers: [PlayerSet; MAX_PLAYERS],
}

/// The parts of the suspicion that a crewmate needs before it votes for anyone.
pub(in crate::agent) struct DoubtParts {
    threshold: f64,
    temperament: f64,
    urgency: f64,
}

impl DoubtParts {
    pub fn total(&self) -> f64 {
        self.threshold + self.temperament + self.urgency
    }
}

impl CrewVoter {
    pub(in crate::agent) fn of(
        rules: &Params,
        persona: &Persona,
        living: PlayerSet,
        meeting: &MeetingNotes,
    ) -> Self {
        Self {
            me: persona.me(),
            living,
            deduces: persona.deduces(),
            vote_threshold: rules.agents.vote_threshold,
            boldness: persona.temperament().boldness,
            accusers: std::array::from_fn(|seat| {
                meeting.accusers_of(PlayerId(seat as u8)).collect()
            }),
        }
    }

    /// The suspicion that this crewmate needs before it votes for anyone. It falls as the crew nears defeat.
    pub(in crate::agent) fn doubt(&self, suspicion: &crate::agent::Suspicion) -> DoubtParts {
        let impostors: f64 = self.living.iter().map(|player| suspicion.of(player)).sum();
        let kills_to_lose = self.living.len() as f64 - 2.0 * impostors;
        // The number is an expectation, so it is compared with half a kill to spare.
        let urgency = if !self.deduces {
            0.0
        } else if kills_to_lose < 1.5 {
            crew::SKIP_ONE_KILL_FROM_LOSING
        } else if kills_to_lose < impostors + 0.5 {
            crew::SKIP_ONE_ROUND_FROM_LOSING
        } else {
            0.0
        };
        DoubtParts {
            threshold: self.vote_threshold,
            temperament: crew::SKIP_BOLDNESS * self.boldness,
            urgency,
        }
    }

    /// The ballots that can be cast, skip first. Of two with the same score, the earlier is cast.
    pub fn ballots(&self) -> impl Iterator<Item = Ballot> + use<> {
        std::iter::once(Ballot::Skip).chain(self.living.without(self.me).iter().map(Ballot::Eject))
    }

    /// Scores a ballot: a skip by the doubt, and an ejection by the suspicion and the others' accusations.
    pub fn score(&self, ballot: Ballot, suspicion: &crate::agent::Suspicion) -> Scored {
        let mut scored = Scored::new(Choice::Ballot(ballot));
        match ballot {
            Ballot::Skip => {
                let doubt = self.doubt(suspicion);
                scored
                    .add(Doubt, doubt.threshold)
                    .add(Habit, doubt.temperament)
                    .add(LastChance, doubt.urgency)
            }
            Ballot::Eject(player) => {
                // A split vote ejects nobody.
                let trusted = if self.deduces {
                    self.accusers[player.index()].without(self.me)
                } else {
                    PlayerSet::NONE
                };
                let backing: f64 = trusted.iter().map(|own| 1.0 - suspicion.of(own)).sum();
                scored
                    .add(Suspicion, suspicion.of(player))
                    .add(Crowd, crew::EJECT_PER_ACCUSER * backing)
            }
        };
        scored
    }
}

/// Scores every ballot that an agent can cast. A crewmate goes by [`CrewVoter`]. An impostor joins the
/// vote against whomever the crew suspects, but shields a partner who can still be saved.
pub(in crate::agent) fn score_ballots(
    rules: &Params,
    persona: &Persona,
    living: PlayerSet,
    meeting: &MeetingNotes,
    suspicion: &crate::agent::Suspicion,
    random: &mut Pcg64Mcg,
) -> Vec<Scored> {
    let voter = CrewVoter::of(rules, persona, living, meeting);
    let last_chance = persona.is_near_victory(living);
    let mut candidates = Vec::new();
    for ballot in voter.ballots() {
        if !persona.is_impostor() && !persona.votes_at_random() {
            candidates.push(voter.score(ballot, suspicion));
            continue;
        }
        let mut scored = Scored::new(Choice::Ballot(ballot));
        match ballot {
            _ if persona.votes_at_random() => scored.add(Chance, random.random()),
            Ballot::Skip => scored.add(Cover, impostor::SKIP).add_if(
                last_chance,
                Victory,
                impostor::SKIP_LAST_CHANCE,
            ),
            Ballot::Eject(player) => {
                let is_partner = persona.team().contains(player);
                scored
                    .add(Scapegoat, suspicion.of(player))
                    .add_if(
                        meeting.mob_victim(living - persona.team()) == Some(player),
                        Crowd,
                        impostor::EJECT_WITH_THE_MOB,
                    )
                    .add_if(
                        is_partner,
                        Loyalty,
                        impostor::SKIP - persona.sacrifice_threshold(),
                    )
                    .add_if(
                        is_partner && last_chance,
                        Victory,
                        impostor::EJECT_PARTNER_LAST_CHANCE,
                    )
            }
        };
        candidates.push(scored);
    }
    candidates
}
