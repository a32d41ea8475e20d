//! Work on another thread.

use std::thread::JoinHandle;

/// Background work, run on a thread of its own.
pub struct Task<T>(JoinHandle<T>);

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        Self(std::thread::spawn(move || pollster::block_on(work())))
    }
}

impl<T> Task<T> {
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for the result. `None` if the work panicked.
    pub fn join(self) -> Option<T> {
        self.0.join().ok()
    }
}

/// Does nothing, since work on its own thread has nobody to make way for. Long work calls this
/// between its steps.
pub async fn make_way() {}
