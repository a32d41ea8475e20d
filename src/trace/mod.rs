//! Someone else's game, as the messages that it sends: read, turned into a history, and audited.
//!
//! `docs/your-game.md` describes the format. A line becomes a `message`, which the `builder` records in a
//! history and the `audit` judges. A [`Trace`] is one game with all of those, and with the `lines` that it came from.

mod audit;
mod builder;
mod events;
mod file;
mod ground;
mod lines;
mod message;
mod notes;
mod own_game;
mod player_state;
mod tuning;
mod units;
mod view;
mod watched_game;

#[cfg(test)]
pub mod tests;

pub use audit::{Finding, FindingKind, Slack};
pub use file::{OpenedGame, OpenedGames, TraceCopy, compressed, is_trace, load_games, read_games};
pub use message::{MAX_MESSAGE_BYTES, Order, Received, as_line};
pub use own_game::trace_of;
pub use tuning::{Control, GameTunable};
pub use units::Units;
pub use view::View;
pub use watched_game::{Rereading, Trace};

/// The port on which Ghostlight waits for a game, unless it is given another.
pub const DEFAULT_PORT: u16 = 7373;
