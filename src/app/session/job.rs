//! Work in the background, whose progress the window reads while it runs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use egui::Context;
use web_time::Instant;

use crate::host::task::Task;
use crate::study::{Pool, cores};

/// How often the window repaints to show a job's progress.
const REPAINT_INTERVAL: Duration = Duration::from_millis(100);

/// The window's end of the work, whose results so far are an `S`. Dropping it stops the work.
pub struct Job<S> {
    worker: Arc<Worker<S>>,
    /// The background task. `None` for results that were brought back from a file.
    task: Option<Task<()>>,
    started: Instant,
}

/// The background's end of a [`Job`].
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

    /// Threads for playing many games. They leave one core to the window, so a browser gets none.
    pub fn pool(&self) -> Pool<'_> {
        Pool {
            threads: cores() - 1,
            stop: &self.stop,
        }
    }
}

impl<S: Send + 'static> Job<S> {
    pub fn start(state: S, work: impl AsyncFnOnce(&Worker<S>) + Send + 'static) -> Self {
        let worker = Arc::new(Worker {
            state: Mutex::new(state),
            stop: AtomicBool::new(false),
        });
        let worker_for_task = worker.clone();
        Self {
            worker,
            task: Some(Task::start(async move || work(&worker_for_task).await)),
            started: Instant::now(),
        }
    }
}

impl<S> Job<S> {
    /// A job that is finished already, for work that was done earlier.
    pub fn finished(state: S) -> Self {
        Self {
            worker: Arc::new(Worker {
                state: Mutex::new(state),
                stop: AtomicBool::new(true),
            }),
            task: None,
            started: Instant::now(),
        }
    }

    /// The results, to be shared with another thread. `None` while they can still change.
    pub fn final_results(&self) -> Option<Arc<Worker<S>>> {
        self.task
            .as_ref()
            .is_none_or(Task::is_finished)
            .then(|| self.worker.clone())
    }

    pub fn state(&self) -> MutexGuard<'_, S> {
        self.worker.state()
    }

    /// Whether the job is still running. While it is, this keeps the window repainting now and
    /// then.
    pub fn is_running(&self, ctx: &Context) -> bool {
        let is_running = self.final_results().is_none();
        if is_running {
            ctx.request_repaint_after(REPAINT_INTERVAL);
        }
        is_running
    }

    /// How long ago it was started.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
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
