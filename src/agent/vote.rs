use rand::RngExt;

use super::{Agent, Choice, Consideration as C, Scored};
use crate::params::CrewMind;
use crate::sim::{Ballot, Situation};

/// An impostor joins a vote against a crewmate whom the crew suspects this much.
const BANDWAGON: f64 = 0.3;

impl Agent {
    pub(super) fn score_ballots(&mut self, here: &Situation) -> Vec<Scored> {
        let suspicion = self.suspicion();
        let living = self.memory.living;
        let impostors_left: f64 = living.iter().map(|player| suspicion.of(player)).sum();
        // Each impostor can kill once before the next meeting.
        let last_chance = living.len() as f64 <= 3.0 * impostors_left + 0.5;
        let ballots = std::iter::once(Ballot::Skip).chain(living.without(self.me).iter().map(Ballot::Eject));
        let scored = ballots.map(|ballot| {
            let mut scored = Scored::new(Choice::Ballot(ballot));
            match ballot {
                _ if self.style == CrewMind::Random => scored.add(C::Chance, self.random.random()),
                Ballot::Skip if self.is_impostor() => {
                    scored.add(C::Cover, BANDWAGON).add_if(last_chance, C::Victory, -0.2)
                }
                Ballot::Eject(player) if self.is_impostor() => scored
                    .add(C::Scapegoat, suspicion.of(player))
                    .add_if(self.team.contains(player), C::Loyalty, BANDWAGON - self.sacrifice_threshold())
                    .add_if(self.team.contains(player) && last_chance, C::Victory, -0.3),
                Ballot::Skip => scored
                    .add(C::Doubt, here.rules.agents.vote_threshold)
                    .add(C::Habit, -0.06 * self.temperament.boldness)
                    .add_if(last_chance && self.deduces(), C::LastChance, -0.08),
                Ballot::Eject(player) => scored.add(C::Suspicion, suspicion.of(player)),
            };
            scored
        });
        scored.collect()
    }
}
