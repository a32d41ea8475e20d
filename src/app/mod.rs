//! The window. It is built in layers, and each imports only from those before it:
//!
//! 1. `widgets`: controls that know nothing of the open work. `logging` is beside them.
//! 2. `session`: the open documents, playback, background jobs, and the state that panels read.
//! 3. `command`: all that the user can ask for, as plain data.
//! 4. `panel`: what a panel is, what it is given, and the controls that queue commands.
//! 5. `panels`, `canvas` and `dialogs`: they read the state and queue commands.
//! 6. `shell`: the [`App`], which lays those out and executes the commands after each frame.

#![allow(
    clippy::disallowed_methods,
    reason = "the window has a wall clock, which never reaches a game"
)]

mod canvas;
mod command;
mod dialogs;
mod logging;
mod panel;
mod panels;
mod session;
mod shell;
mod widgets;

#[cfg(test)]
mod tests;

pub use logging::start_logging;
#[cfg(feature = "bench")]
pub use session::Branches;
pub use session::Session;
#[cfg(feature = "cli")]
pub use session::{Preset, SessionMessage};
pub use shell::{App, Start, UserConfig};
