//! Tells why each meeting went as it did, from the recorded beliefs. It knows the truth, so it is not for a player's view.

#[cfg(feature = "app")]
mod card;
#[cfg(feature = "app")]
mod death;
mod held_meeting;
mod line;
mod mistake;
#[cfg(feature = "app")]
mod near_miss;
mod recount;
mod source;
mod statements;
mod story;
mod vote_count;
mod votes;

#[cfg(all(test, feature = "app"))]
mod tests;

#[cfg(feature = "app")]
pub use card::MeetingCard;
#[cfg(feature = "app")]
pub use death::Death;
pub use held_meeting::HeldMeeting;
pub use line::{Line, Tone};
#[cfg(feature = "app")]
pub use mistake::Mistake;
#[cfg(feature = "app")]
pub use near_miss::WatchedKill;
#[cfg(feature = "app")]
pub use statements::FalseStatement;
pub use story::story;
pub use vote_count::VoteCount;
#[cfg(feature = "app")]
pub use votes::ExplainedVote;
