//! The ways in which an agent's process fails. Each reads on from "Red's agent failed:".

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::process::ExitStatus;

use crate::sim::{IllegalAnswer, PlayerId};

/// Why an agent's process gave no usable answer.
#[derive(Debug, thiserror::Error)]
pub enum ProcessError {
    #[error("it could not be started: {0}")]
    NotStarted(String),
    #[error("it ended without answering ({0})")]
    Ended(ExitStatus),
    #[error("it closed its output without answering")]
    ClosedOutput,
    #[error("it gave no answer within {seconds} s; does it flush its output after each line?")]
    TimedOut { seconds: f64 },
    #[error("it wrote a line that no question asked for; logs belong on stderr: {quote}")]
    UnaskedLine { quote: String },
    #[error("it floods its output: one answer is past the limit of 1 MiB")]
    LineTooLong,
    #[error("its answer is not UTF-8 text")]
    NotUtf8,
    #[error("its answer is not valid ({cause}): {quote}")]
    Malformed { cause: String, quote: String },
    #[error(
        "its answer is not valid ({cause}): {quote}. All that it prints is read as an answer, so write logs to stderr"
    )]
    NotAnObject { cause: String, quote: String },
    #[error("it answered question {answered}, where question {open} was open")]
    WrongQuestion { answered: u64, open: u64 },
    #[error("`{choice}` is not a legal choice now{suggestion}")]
    UnknownChoice { choice: String, suggestion: String },
    #[error("in its suspicions, `{0}` is not a player in this game")]
    UnknownSuspect(PlayerId),
    #[error("its suspicion of {player} is {chance}, where a chance from 0 to 1 is needed")]
    NotAChance { player: PlayerId, chance: f64 },
    #[error(transparent)]
    Illegal(#[from] IllegalAnswer),
}
