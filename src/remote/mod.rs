//! Minds in child processes. `docs/agents-protocol.md` describes what is said to them.
#![allow(
    clippy::disallowed_methods,
    reason = "timeouts and latencies are real time, which never reaches a game"
)]

#[cfg(feature = "app")]
mod commands;
mod error;
mod message;
#[cfg(feature = "cli")]
mod named_files;
#[cfg(feature = "app")]
mod process;
#[cfg(feature = "app")]
mod process_group;
#[cfg(feature = "app")]
mod process_mind;
mod response;

#[cfg(all(test, unix, feature = "app"))]
pub mod tests;

#[cfg(feature = "cli")]
pub use commands::USUAL_TIMEOUT;
#[cfg(feature = "app")]
pub use commands::{AgentCommand, AgentCommands};
#[cfg(any(feature = "python", test))]
pub use message::Message;
#[cfg(feature = "cli")]
pub use message::{QuestionFields, rule_values};
#[cfg(feature = "python")]
pub use response::parse as parse_answer;
