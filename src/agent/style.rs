//! The ways in which built-in impostors play.

use rand::RngExt;

use super::weights::{StyleWeights, style};
use crate::params::{ImpostorMind, Params};
use crate::sim::{Stream, random_stream};

/// How the impostors of one game go about it.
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

    /// As `agents.impostors` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stalker => "stalker",
            Self::Venter => "venter",
            Self::Saboteur => "saboteur",
            Self::Framer => "framer",
            Self::Pair => "pair",
        }
    }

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
