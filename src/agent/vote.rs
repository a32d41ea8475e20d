use rand::RngExt;

use super::Consideration::{Chance, Cover, Doubt, Habit, LastChance, Loyalty, Scapegoat, Suspicion, Victory};
use super::weights::{crew, impostor};
use super::{Agent, Choice, Scored};
use crate::params::CrewMind;
use crate::sim::{Ballot, Situation};

impl Agent {
    pub(super) fn score_ballots(&mut self, here: &Situation) -> Vec<Scored> {
        let suspicion = self.suspicion();
        let living = self.memory.living;
        let impostors_left: f64 = living.iter().map(|player| suspicion.of(player)).sum();
        // Each impostor can kill once before the next meeting.
        let last_chance = living.len() as f64 <= 3.0 * impostors_left + 0.5;
        let mut candidates = Vec::new();
        for ballot in std::iter::once(Ballot::Skip).chain(living.without(self.me).iter().map(Ballot::Eject)) {
            let mut scored = Scored::new(Choice::Ballot(ballot));
            match ballot {
                _ if self.style == CrewMind::Random => scored.add(Chance, self.random.random()),
                Ballot::Skip if self.is_impostor() => {
                    scored.add(Cover, impostor::SKIP).add_if(last_chance, Victory, impostor::SKIP_LAST_CHANCE)
                }
                Ballot::Eject(player) if self.is_impostor() => {
                    let is_partner = self.team.contains(player);
                    scored
                        .add(Scapegoat, suspicion.of(player))
                        .add_if(is_partner, Loyalty, impostor::SKIP - self.sacrifice_threshold())
                        .add_if(is_partner && last_chance, Victory, impostor::EJECT_PARTNER_LAST_CHANCE)
                }
                Ballot::Skip => scored
                    .add(Doubt, here.rules.agents.vote_threshold)
                    .add(Habit, crew::SKIP_BOLDNESS * self.temperament.boldness)
                    .add_if(last_chance && self.deduces(), LastChance, crew::SKIP_LAST_CHANCE),
                Ballot::Eject(player) => scored.add(Suspicion, suspicion.of(player)),
            };
            candidates.push(scored);
        }
        candidates
    }
}
