//! What Ctrl-C, SIGTERM and a closed terminal do to a command that writes files.
//!
//! The handler closes every output between two writes, and exits. So it makes no difference how far the work
//! is, or how many signals follow.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use super::outcome::{INTERRUPTED, tell};
use crate::files::{FileError, Output};

/// How long a command that stops by itself is left alone with that. `timeout` sends its signal twice.
const TIME_TO_STOP: Duration = Duration::from_secs(10);

static HANDLER: Mutex<Handler> = Mutex::new(Handler {
    is_installed: false,
    outputs: Vec::new(),
    stop: None,
    advice: None,
});

struct Handler {
    is_installed: bool,
    outputs: Vec<Weak<Output>>,
    /// The flag of a command that stops by itself. If there is one, the first signal only sets it.
    stop: Option<Arc<AtomicBool>>,
    /// What to print if the outputs hold any games.
    advice: Option<&'static str>,
}

fn handler() -> MutexGuard<'static, Handler> {
    HANDLER.lock().unwrap_or_else(PoisonError::into_inner)
}

fn installed_handler() -> anyhow::Result<MutexGuard<'static, Handler>> {
    let mut handler = handler();
    if !std::mem::replace(&mut handler.is_installed, true) {
        ctrlc::set_handler(on_signal)?;
        #[cfg(unix)]
        listen_to_unix_signals()?;
    }
    Ok(handler)
}

#[cfg(unix)]
fn listen_to_unix_signals() -> std::io::Result<()> {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGTERM, SIGXFSZ};

    // Under `nohup`, stderr is no terminal, and a handler would undo its order to ignore a hangup.
    let hangup = std::io::stderr().is_terminal().then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGXFSZ].into_iter().chain(hangup))?;
    std::thread::spawn(move || {
        // A limit on the size of files would kill the program within a line. Caught, it is a failed write.
        signals
            .forever()
            .filter(|&signal| signal != SIGXFSZ)
            .for_each(|_| on_signal());
    });
    Ok(())
}

fn on_signal() {
    let mut handler = handler();
    if let Some(stop) = handler.stop.take() {
        stop.store(true, Ordering::Relaxed);
        // Further signals wait for the handler's lock.
        return std::thread::sleep(TIME_TO_STOP);
    }
    let outputs: Vec<Arc<Output>> = handler.outputs.iter().filter_map(Weak::upgrade).collect();
    let games: u64 = outputs.iter().map(|output| output.halt()).sum();
    match handler.advice.filter(|_| games > 0) {
        Some(advice) => tell("note", format_args!("interrupted. {advice}")),
        None => tell("note", "interrupted"),
    }
    std::process::exit(INTERRUPTED.into());
}

/// Claims an output, which a signal then closes. No signal is handled while `claim` runs.
pub fn halt_at_signal(
    claim: impl FnOnce() -> Result<Output, FileError>,
) -> anyhow::Result<Arc<Output>> {
    let mut handler = installed_handler()?;
    let output = Arc::new(claim()?);
    handler.outputs.push(Arc::downgrade(&output));
    Ok(output)
}

/// Says how to go on from the games that an interruption leaves.
pub fn advise_at_signal(advice: &'static str) {
    handler().advice = Some(advice);
}

/// Gives a flag that the first signal sets, for work that writes what it has when it stops.
/// Call it after every output has been claimed.
pub fn catch_first_signal() -> anyhow::Result<Arc<AtomicBool>> {
    Ok(installed_handler()?.stop.insert(Arc::default()).clone())
}
