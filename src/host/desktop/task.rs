//! Work on another thread.

use std::thread::JoinHandle;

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

/// Long work calls this between its steps. A thread of its own has nobody to make way for.
pub async fn make_way() {}
