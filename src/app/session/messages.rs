//! What the session has to tell the user. The shell shows it after each frame.

use std::fmt::Display;

use crate::game::AgentFailure;
use crate::sim::PlayerId;

/// A message for the user: a note, an error, a breakpoint that was hit or an agent that failed.
pub enum SessionMessage {
    Info(String),
    Error(String),
    BreakpointHit {
        text: String,
        /// The player to look at.
        player: Option<PlayerId>,
    },
    AgentFailed(AgentFailure),
}

/// A queue of messages for the user. Each is handed out once, in the order in which they came.
#[derive(Default)]
pub struct Messages {
    unread: Vec<SessionMessage>,
}

impl Messages {
    pub fn push(&mut self, message: SessionMessage) {
        self.unread.push(message);
    }

    pub fn error(&mut self, error: impl Display) {
        self.push(SessionMessage::Error(error.to_string()));
    }

    pub fn take(&mut self) -> Vec<SessionMessage> {
        std::mem::take(&mut self.unread)
    }
}
