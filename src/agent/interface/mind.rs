//! The trait for agents from outside.

use crate::agent::{Answer, Perceived, Percept, Question};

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

    /// Learns that the game is over, with all that the player perceived since its last question.
    fn on_game_over(&mut self, _perceived: &[Perceived]) {}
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
