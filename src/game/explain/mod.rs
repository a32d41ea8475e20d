//! Tells why each meeting went as it did, from the recorded beliefs. It knows the truth, so it is not for a player's view.

mod card;
mod death;
mod held_meeting;
mod line;
mod mistake;
mod recount;
mod source;
mod statements;
mod story;
mod votes;

#[cfg(test)]
mod tests;

pub use card::MeetingCard;
pub use death::Death;
pub use held_meeting::HeldMeeting;
pub use line::{Line, Tone};
pub use mistake::Mistake;
pub use statements::FalseStatement;
pub use story::story;
pub use votes::ExplainedVote;
