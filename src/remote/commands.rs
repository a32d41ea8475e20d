//! Which shell commands play which seats.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

#[cfg(feature = "cli")]
use super::named_files::NamedFiles;
use super::process_mind::ProcessMind;
use crate::game::{Lineup, Seat, SeatError};

pub const USUAL_TIMEOUT: Duration = Duration::from_secs(60);

/// A seat, and the shell command that plays it. It has no serialized form: no file may hold one.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentCommand {
    pub seat: Seat,
    pub command: String,
}

/// Why a text is not `SEAT=COMMAND`.
#[derive(Debug, thiserror::Error)]
pub enum AgentCommandError {
    #[error("write SEAT=COMMAND, like \"red=python3 agent.py\"")]
    NoCommand,
    #[error(transparent)]
    Seat(#[from] SeatError),
}

impl FromStr for AgentCommand {
    type Err = AgentCommandError;

    fn from_str(text: &str) -> Result<Self, AgentCommandError> {
        let parts = text
            .split_once('=')
            .filter(|(_, command)| !command.trim().is_empty());
        let (seat, command) = parts.ok_or(AgentCommandError::NoCommand)?;
        Ok(Self {
            seat: seat.parse()?,
            command: command.trim().to_owned(),
        })
    }
}

impl fmt::Display for AgentCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.seat, self.command)
    }
}

/// Who plays from outside, and how long each may take over one answer.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentCommands {
    pub seats: Vec<AgentCommand>,
    pub timeout: Duration,
}

impl Default for AgentCommands {
    fn default() -> Self {
        Self {
            seats: Vec::new(),
            timeout: USUAL_TIMEOUT,
        }
    }
}

impl AgentCommands {
    /// The scripts and other files that the commands name, as they are now.
    #[cfg(feature = "cli")]
    pub fn named_files(&self) -> NamedFiles {
        NamedFiles::of(self.seats.iter().map(|seating| seating.command.as_str()))
    }

    /// The lineup in which each of these seats is played by its command's process.
    pub fn lineup(&self) -> Lineup {
        let mut lineup = Lineup::default();
        let timeout = self.timeout;
        for AgentCommand { seat, command } in self.seats.clone() {
            lineup.add(seat, move || ProcessMind::new(command.clone(), timeout));
        }
        lineup
    }
}
