//! How a command ends, and how it tells the user.

use std::io::{self, Write};
use std::process::ExitCode;

/// How a command ends. It gives a status of its own when it has already said what went wrong.
pub type Outcome = anyhow::Result<ExitCode>;

pub fn status(succeeded: bool) -> ExitCode {
    if succeeded {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// Writes to stderr. If that is closed there is nobody left to tell.
pub fn tell(level: &str, message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{level}: {message}");
}

/// What a shell reports for a program that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;
