//! The trait that every agent implements, built in or not.

use super::{Answer, Question};
use crate::map::Level;
use crate::params::Params;
use crate::sim::{Observation, Tick};

/// One player's policy. It is told what that player perceives, and is asked only when there is
/// something to decide. The game does the walking.
///
/// Each seat in each game gets a mind of its own. When a game is rewound, a fresh one is first
/// taken through the player's past with [`perceive`](Self::perceive) and [`recall`](Self::recall).
pub trait Mind: Send {
    /// Takes in something that the player saw or heard.
    fn perceive(&mut self, _percept: &Percept<'_>) {}

    /// Picks one of the question's choices. After [`Reply::Pending`], the same question is put again.
    fn answer(&mut self, question: &Question<'_>) -> Reply;

    /// Learns what was answered in a past that this mind did not take part in.
    fn recall(&mut self, _question: &Question<'_>, _answer: &Answer) {}
}

/// What a [`Mind`] has for a question.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// The decision.
    Ready(Answer),
    /// Still thinking. Game time stands still meanwhile.
    Pending,
    /// It cannot go on, for this reason.
    Failed(String),
}

/// What everyone knows at the moment of an observation.
pub struct Now<'a> {
    pub tick: Tick,
    pub level: &'a Level,
    pub rules: &'a Params,
    pub task_bar_works: bool,
}

/// Something that one player saw or heard.
pub struct Percept<'a> {
    pub(crate) now: &'a Now<'a>,
    pub(crate) observation: &'a Observation,
}
