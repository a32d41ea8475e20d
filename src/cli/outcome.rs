//! How a command ends, and how it tells the user.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A command ends with a status of its own when it has already said what went wrong.
pub type Outcome = anyhow::Result<ExitCode>;

pub fn status(succeeded: bool) -> ExitCode {
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Writes to stderr. If that is closed there is nobody left to tell.
pub fn tell(level: &str, message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{level}: {message}");
}

/// What a shell reports for a program that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

/// Gives a flag that Ctrl-C sets, so that the work can stop and keep what it has. A second Ctrl-C does not wait for that.
pub fn catch_interrupt() -> Result<Arc<AtomicBool>, ctrlc::Error> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = interrupted.clone();
    ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    })?;
    Ok(interrupted)
}
