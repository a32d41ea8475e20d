//! Work in slices, between which the page draws and takes input.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Waker};

use web_time::Instant;

use super::script;

/// How long work goes on before it makes way, in microseconds.
const SLICE_MICROS: u64 = 8_000;

/// When the current slice is used up, by the clock of [`now_micros`]. All tasks share it, since
/// they share the page's one thread.
static SLICE_END: AtomicU64 = AtomicU64::new(0);

/// Microseconds since this was first called.
fn now_micros() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_micros() as u64
}

/// Background work, run on the page's own thread.
pub struct Task<T>(Rc<RefCell<Option<T>>>);

impl<T: 'static> Task<T> {
    /// Starts the work. Work that never makes way is finished when this returns.
    pub fn start(work: impl AsyncFnOnce() -> T + 'static) -> Self {
        let result = Rc::new(RefCell::new(None));
        let slot = result.clone();
        let mut work = Box::pin(async move { drop(slot.replace(Some(work().await))) });
        if work
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
            .is_pending()
        {
            wasm_bindgen_futures::spawn_local(work);
        }
        Self(result)
    }
}

impl<T> Task<T> {
    pub fn is_finished(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// Takes the result. `None` unless the work is finished, since a page cannot wait.
    pub fn join(self) -> Option<T> {
        self.0.take()
    }
}

/// Lets the page have its turn if the slice is used up. Long work calls this between its steps.
pub async fn make_way() {
    if now_micros() >= SLICE_END.load(Ordering::Relaxed) {
        script::make_way().await;
        SLICE_END.store(now_micros() + SLICE_MICROS, Ordering::Relaxed);
    }
}
