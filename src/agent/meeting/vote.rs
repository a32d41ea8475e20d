//! How a built-in agent votes: it scores each ballot, and casts the best. `sim::rules::meeting` counts them.

use rand::RngExt;

use crate::agent::Consideration::{
    Chance, Cover, Crowd, Doubt, Habit, LastChance, Loyalty, Scapegoat, Suspicion, Victory,
};
use crate::agent::weights::{crew, impostor};
use crate::agent::{Agent, Choice, Scored};
use crate::params::CrewMind;
use crate::sim::{Ballot, MAX_PLAYERS, PlayerId, PlayerSet, Situation};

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

    /// Of two with the same score, the earlier is cast.
    pub fn ballots(&self) -> impl Iterator<Item = Ballot> + use<> {
        std::iter::once(Ballot::Skip).chain(self.living.without(self.me).iter().map(Ballot::Eject))
    }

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

impl Agent {
    pub(in crate::agent) fn as_crew_voter(&self, here: &Situation) -> CrewVoter {
        CrewVoter {
            me: self.me,
            living: self.memory.living,
            deduces: self.deduces(),
            vote_threshold: here.rules.agents.vote_threshold,
            boldness: self.temperament.boldness,
            accusers: std::array::from_fn(|seat| {
                self.meeting.accusers_of(PlayerId(seat as u8)).collect()
            }),
        }
    }

    pub(in crate::agent) fn score_ballots(&mut self, here: &Situation) -> Vec<Scored> {
        self.note_silences(here.tick);
        let suspicion = self.suspicion();
        let voter = self.as_crew_voter(here);
        let last_chance = self.is_impostor() && self.is_near_victory();
        let mut candidates = Vec::new();
        for ballot in voter.ballots() {
            if !self.is_impostor() && self.crew_mind != CrewMind::Random {
                candidates.push(voter.score(ballot, &suspicion));
                continue;
            }
            let mut scored = Scored::new(Choice::Ballot(ballot));
            match ballot {
                _ if self.crew_mind == CrewMind::Random => scored.add(Chance, self.random.random()),
                Ballot::Skip => scored.add(Cover, impostor::SKIP).add_if(
                    last_chance,
                    Victory,
                    impostor::SKIP_LAST_CHANCE,
                ),
                Ballot::Eject(player) => {
                    let is_partner = self.team.contains(player);
                    scored
                        .add(Scapegoat, suspicion.of(player))
                        .add_if(
                            is_partner,
                            Loyalty,
                            impostor::SKIP - self.sacrifice_threshold(),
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
}
