//! Work on another thread, whose progress the window reads while it runs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use egui::Context;

use crate::study::{Pool, cores};

/// Dropping it stops the work.
pub struct Job<S> {
    desk: Arc<Desk<S>>,
    thread: JoinHandle<()>,
}

/// What the worker and the window share.
pub struct Desk<S> {
    state: Mutex<S>,
    stop: AtomicBool,
}

impl<S> Desk<S> {
    pub fn state(&self) -> MutexGuard<'_, S> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// It leaves one core to the window.
    pub fn pool(&self) -> Pool<'_> {
        Pool { threads: cores() - 1, stop: &self.stop }
    }
}

impl<S: Send + 'static> Job<S> {
    pub fn start(state: S, work: impl FnOnce(&Desk<S>) + Send + 'static) -> Self {
        let desk = Arc::new(Desk { state: Mutex::new(state), stop: AtomicBool::new(false) });
        let shared = desk.clone();
        Self { desk, thread: std::thread::spawn(move || work(&shared)) }
    }
}

impl<S> Job<S> {
    pub fn state(&self) -> MutexGuard<'_, S> {
        self.desk.state()
    }

    /// While it is, this keeps the window repainting now and then.
    pub fn is_running(&self, ctx: &Context) -> bool {
        let is_running = !self.thread.is_finished();
        if is_running {
            ctx.request_repaint_after(Duration::from_millis(100));
        }
        is_running
    }

    pub fn cancel(&self) {
        self.desk.stop.store(true, Ordering::Relaxed);
    }
}

impl<S> Drop for Job<S> {
    fn drop(&mut self) {
        self.cancel();
    }
}
