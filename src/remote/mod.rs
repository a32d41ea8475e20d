//! Minds in child processes. `docs/agents-protocol.md` describes what is said to them.
#![allow(
    clippy::disallowed_methods,
    reason = "timeouts and latencies are real time, which never reaches a game"
)]

mod commands;
mod error;
mod message;
mod named_files;
mod process;
mod process_group;
mod process_mind;
mod response;

#[cfg(all(test, unix))]
pub mod tests;

pub use commands::{AgentCommand, AgentCommands, USUAL_TIMEOUT};
#[cfg(any(feature = "python", test))]
pub use message::Message;
pub use message::{QuestionFields, rule_values};
#[cfg(feature = "python")]
pub use response::parse as parse_answer;
