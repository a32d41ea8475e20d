//! The seeded traits by which one built-in agent differs from the next, and the impostors' styles.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::weights::{StyleWeights, style};
use crate::params::{ImpostorMind, Params};
use crate::sim::{Stream, random_stream};

/// How one player differs from the average. Each trait is from -1 to 1 at the default spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Temperament {
    /// Votes on less, and kills at more risk.
    pub boldness: f64,
    /// Puts tasks first.
    pub diligence: f64,
    /// Seeks company, and stands by a partner.
    pub loyalty: f64,
    /// Likes cameras, the admin table and empty rooms.
    pub curiosity: f64,
    /// `None` for the crew, and for the impostors of a recording that is older than styles.
    pub style: Option<ImpostorStyle>,
}

impl Temperament {
    /// The traits that stand out, as a sentence.
    #[cfg(feature = "app")]
    pub fn describe(&self, role: crate::sim::Role) -> String {
        /// A trait that is nearer than this to the average is left out.
        const NOTABLE: f64 = 0.3;
        let by_role = |crew, impostor| {
            if role == crate::sim::Role::Crew {
                crew
            } else {
                impostor
            }
        };
        let traits = [
            (
                self.boldness,
                by_role(
                    ["votes on little evidence", "needs strong evidence to vote"],
                    ["takes risks to kill", "kills only when it is safe"],
                ),
            ),
            (
                self.diligence,
                ["puts tasks first", "is easily drawn from its tasks"],
            ),
            (
                self.loyalty,
                by_role(
                    ["seeks company", "goes its own way"],
                    ["stands by a partner", "soon gives up a partner"],
                ),
            ),
            (
                self.curiosity,
                ["likes to look around", "seldom looks around"],
            ),
        ];
        let notable = traits.iter().filter(|(value, _)| value.abs() >= NOTABLE);
        let words: Vec<&str> = notable
            .map(|&(value, [high, low])| if value > 0.0 { high } else { low })
            .collect();
        match words.split_last() {
            None => "Its temperament is average.".to_owned(),
            Some((only, [])) => format!("It {only}."),
            Some((last, others)) => format!("It {} and {last}.", others.join(", ")),
        }
    }

    /// Draws each trait evenly from `-spread` to `spread`.
    pub(super) fn draw(random: &mut Pcg64Mcg, spread: f64, style: Option<ImpostorStyle>) -> Self {
        let mut draw = || (random.random::<f64>() * 2.0 - 1.0) * spread;
        Self {
            boldness: draw(),
            diligence: draw(),
            loyalty: draw(),
            curiosity: draw(),
            style,
        }
    }
}

/// The way in which the built-in impostors of one game play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImpostorStyle {
    Stalker,
    Venter,
    Saboteur,
    Framer,
    Pair,
}

impl ImpostorStyle {
    pub const ALL: [Self; 5] = [
        Self::Stalker,
        Self::Venter,
        Self::Saboteur,
        Self::Framer,
        Self::Pair,
    ];

    /// The style that the rules name or, if they say `mixed`, one drawn from the seed.
    pub fn of_game(seed: u64, rules: &Params) -> Self {
        match rules.agents.impostors {
            ImpostorMind::Mixed => {
                let index = random_stream(seed, Stream::ImpostorStyle)
                    .random_range(0..Self::ALL.len() as u32);
                Self::ALL[index as usize]
            }
            ImpostorMind::Stalker => Self::Stalker,
            ImpostorMind::Venter => Self::Venter,
            ImpostorMind::Saboteur => Self::Saboteur,
            ImpostorMind::Framer => Self::Framer,
            ImpostorMind::Pair => Self::Pair,
        }
    }

    /// The style's name, as `agents.impostors` spells it.
    #[cfg(feature = "app")]
    pub fn name(self) -> &'static str {
        match self {
            Self::Stalker => "stalker",
            Self::Venter => "venter",
            Self::Saboteur => "saboteur",
            Self::Framer => "framer",
            Self::Pair => "pair",
        }
    }

    /// What an impostor of this style does, for the inspector.
    #[cfg(feature = "app")]
    pub fn describe(self) -> &'static str {
        match self {
            Self::Stalker => "a stalker: follows one crewmate until they are alone",
            Self::Venter => "a venter: lies in wait in the vents, and leaves by them",
            Self::Saboteur => "a saboteur: kills in the dark and behind locked doors",
            Self::Framer => "a framer: reports its own kills, and blames a crewmate",
            Self::Pair => "one of a pair: hunts with a partner, and swears to its alibi",
        }
    }

    pub(super) fn weights(self) -> &'static StyleWeights {
        match self {
            Self::Stalker => &style::STALKER,
            Self::Venter => &style::VENTER,
            Self::Saboteur => &style::SABOTEUR,
            Self::Framer => &style::FRAMER,
            Self::Pair => &style::PAIR,
        }
    }
}
