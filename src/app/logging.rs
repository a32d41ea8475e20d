//! The program's log. `RUST_LOG` chooses what goes to stderr, and warnings always reach the user.

use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::host;

/// Our own warnings that no window has shown yet.
static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Passes on what `RUST_LOG` asks for, and each of our warnings once.
struct Logger(Option<env_logger::Logger>);

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        is_warning(metadata)
            || self
                .0
                .as_ref()
                .is_some_and(|filtered| filtered.enabled(metadata))
    }

    fn log(&self, record: &Record) {
        if !is_warning(record.metadata()) {
            return self.0.iter().for_each(|filtered| filtered.log(record));
        }
        let text = record.args().to_string();
        let mut warnings = warnings();
        // A recording gives the same one for each version of its rules.
        if !warnings.contains(&text) {
            _ = writeln!(std::io::stderr(), "note: {text}");
            warnings.push(text);
        }
    }

    fn flush(&self) {}
}

fn is_warning(metadata: &Metadata) -> bool {
    metadata.level() == Level::Warn && metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
}

fn warnings() -> MutexGuard<'static, Vec<String>> {
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Call once, at the start of the program.
pub fn start_logging() {
    let environment = || env_logger::Env::default().default_filter_or("off");
    let filtered = host::CAN
        .read_environment
        .then(|| env_logger::Builder::from_env(environment()).build());
    let level = filtered
        .as_ref()
        .map_or(LevelFilter::Off, env_logger::Logger::filter);
    log::set_max_level(level.max(LevelFilter::Warn));
    _ = log::set_logger(Box::leak(Box::new(Logger(filtered))));
}

pub(super) fn take_warnings() -> Vec<String> {
    std::mem::take(&mut warnings())
}
