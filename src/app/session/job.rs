//! Work on another thread, whose progress the window reads while it runs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use egui::Context;

use crate::study::{Pool, cores};

/// How often the window repaints to show a job's progress.
const REPAINT_INTERVAL: Duration = Duration::from_millis(100);

/// The window's end of the work, whose results so far are an `S`. Dropping it stops the work.
pub struct Job<S> {
    worker: Arc<Worker<S>>,
    thread: JoinHandle<()>,
}

/// The other thread's end of a [`Job`].
pub struct Worker<S> {
    state: Mutex<S>,
    stop: AtomicBool,
}

impl<S> Worker<S> {
    pub fn state(&self) -> MutexGuard<'_, S> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Threads for playing many games. They leave one core to the window.
    pub fn pool(&self) -> Pool<'_> {
        Pool { threads: cores() - 1, stop: &self.stop }
    }
}

impl<S: Send + 'static> Job<S> {
    pub fn start(state: S, work: impl FnOnce(&Worker<S>) + Send + 'static) -> Self {
        let worker = Arc::new(Worker { state: Mutex::new(state), stop: AtomicBool::new(false) });
        let worker_for_thread = worker.clone();
        Self { worker, thread: std::thread::spawn(move || work(&worker_for_thread)) }
    }
}

impl<S> Job<S> {
    pub fn state(&self) -> MutexGuard<'_, S> {
        self.worker.state()
    }

    /// While it is, this keeps the window repainting now and then.
    pub fn is_running(&self, ctx: &Context) -> bool {
        let is_running = !self.thread.is_finished();
        if is_running {
            ctx.request_repaint_after(REPAINT_INTERVAL);
        }
        is_running
    }

    pub fn cancel(&self) {
        self.worker.stop.store(true, Ordering::Relaxed);
    }
}

impl<S> Drop for Job<S> {
    fn drop(&mut self) {
        self.cancel();
    }
}
