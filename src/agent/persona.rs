//! Who a built-in agent is: its seat, its side and its character.

use rand_pcg::Pcg64Mcg;

use super::opening::Opening;
use super::weights::{StyleWeights, impostor, style};
use super::{ImpostorStyle, Temperament};
use crate::params::CrewMind;
use crate::sim::{PlayerId, PlayerSet, Role, Situation};

/// All about an agent that stays the same for a whole game.
#[derive(Clone)]
pub(super) struct Persona {
    me: PlayerId,
    team: PlayerSet,
    everyone: PlayerSet,
    crew_mind: CrewMind,
    temperament: Temperament,
    opening: Opening,
}

impl Persona {
    /// Draws the temperament from `random`, and an impostor's style from the game's `seed`.
    pub fn new(seed: u64, start: &Situation, random: &mut Pcg64Mcg) -> Self {
        let agents = &start.rules.agents;
        let is_crew = start.role == Role::Crew;
        debug_assert_eq!(is_crew, start.team.is_empty(), "only impostors have a team");
        let style = (!is_crew).then(|| ImpostorStyle::of_game(seed, start.rules));
        Self {
            me: start.me,
            team: start.team,
            everyone: PlayerSet::first(start.rules.game.players as usize),
            crew_mind: if is_crew {
                agents.crew
            } else {
                CrewMind::Bayes
            },
            temperament: Temperament::draw(random, agents.temperament, style),
            opening: Opening::of_game(seed),
        }
    }

    pub fn me(&self) -> PlayerId {
        self.me
    }

    /// All the impostors, if this agent is one. Empty for the crew.
    pub fn team(&self) -> PlayerSet {
        self.team
    }

    /// Everyone who started the game.
    pub fn everyone(&self) -> PlayerSet {
        self.everyone
    }

    pub fn temperament(&self) -> Temperament {
        self.temperament
    }

    pub fn opening(&self) -> Opening {
        self.opening
    }

    pub fn is_impostor(&self) -> bool {
        !self.team.is_empty()
    }

    /// Whether it reasons from more than hard evidence. An impostor always does.
    pub fn deduces(&self) -> bool {
        self.crew_mind == CrewMind::Bayes
    }

    /// Whether it ignores all evidence and votes by chance, as a baseline for the other minds.
    pub fn votes_at_random(&self) -> bool {
        self.crew_mind == CrewMind::Random
    }

    /// The weights of its style of impostor, or the plain ones for the crew.
    pub fn style_weights(&self) -> &'static StyleWeights {
        self.temperament
            .style
            .map_or(&style::PLAIN, ImpostorStyle::weights)
    }

    /// The suspicion above which an impostor gives up a partner as past saving.
    pub fn sacrifice_threshold(&self) -> f64 {
        impostor::PAST_SAVING + impostor::PAST_SAVING_LOYALTY * self.temperament.loyalty
    }

    /// Whether this is an impostor whose side could win by one wrong ejection, or in one round.
    pub fn is_near_victory(&self, living: PlayerSet) -> bool {
        self.is_impostor() && (living - self.team).len() <= (living & self.team).len() + 1
    }
}
