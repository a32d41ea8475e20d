use rand::RngExt;

use super::Consideration::{
    Chance, Cover, Crowd, Doubt, Habit, LastChance, Loyalty, Scapegoat, Suspicion, Victory,
};
use super::weights::{crew, impostor};
use super::{Agent, Choice, Scored};
use crate::params::CrewMind;
use crate::sim::{Ballot, PlayerSet, Situation};

impl Agent {
    /// The parts of the suspicion that a crewmate needs before it votes: the rule's, its own, and that of the hour.
    pub(super) fn doubt(&self, here: &Situation, suspicion: &super::Suspicion) -> [f64; 3] {
        let living = self.memory.living;
        let impostors: f64 = living.iter().map(|player| suspicion.of(player)).sum();
        let kills_to_lose = living.len() as f64 - 2.0 * impostors;
        let urgency = if !self.deduces() {
            0.0
        } else if kills_to_lose < 1.5 {
            crew::SKIP_ONE_KILL_FROM_LOSING
        } else if kills_to_lose < impostors + 0.5 {
            crew::SKIP_ONE_ROUND_FROM_LOSING
        } else {
            0.0
        };
        [here.rules.agents.vote_threshold, crew::SKIP_BOLDNESS * self.temperament.boldness, urgency]
    }

    pub(super) fn score_ballots(&mut self, here: &Situation) -> Vec<Scored> {
        self.note_silences(here.tick);
        let suspicion = self.suspicion();
        let living = self.memory.living;
        let last_chance = self.is_impostor() && self.is_near_victory();
        let [doubt, habit, urgency] = self.doubt(here, &suspicion);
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
                Ballot::Skip => scored.add(Doubt, doubt).add(Habit, habit).add(LastChance, urgency),
                Ballot::Eject(player) => {
                    // A split vote ejects nobody.
                    let trusted =
                        self.hearing.accusers_of(player).filter(|&own| self.deduces() && own != self.me);
                    let backing: f64 =
                        trusted.collect::<PlayerSet>().iter().map(|own| 1.0 - suspicion.of(own)).sum();
                    scored.add(Suspicion, suspicion.of(player)).add(Crowd, crew::EJECT_PER_ACCUSER * backing)
                }
            };
            candidates.push(scored);
        }
        candidates
    }
}
