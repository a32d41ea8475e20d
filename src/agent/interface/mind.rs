//! The trait for agents from outside.

use crate::agent::{Answer, Perceived, Question};

/// One player's policy. It is asked only when there is something to decide, and each question brings
/// all that the player has [`perceived`](Question::perceived) since the last. The game does the walking.
///
/// Each seat in each game gets a mind of its own. When a game is rewound, a fresh one is first
/// taken through the player's past with [`recall`](Self::recall).
pub trait Mind: Send {
    /// Picks one of the question's choices. After [`Reply::Pending`], the same question is put again,
    /// with the same things perceived.
    fn answer(&mut self, question: &Question<'_>) -> Reply;

    /// Learns of a question and its answer from a past that this mind did not take part in. A mind
    /// that keeps notes of what it has perceived takes them here too.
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
