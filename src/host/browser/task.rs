//! Work in slices, between which the page draws and takes input.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::task::{Context, Waker};

use web_time::{Duration, Instant};

use super::script;

/// How long work goes on before it makes way.
const SLICE: Duration = Duration::from_millis(8);

thread_local! {
    static SLICE_START: Cell<Option<Instant>> = const { Cell::new(None) };
}

pub struct Task<T>(Rc<RefCell<Option<T>>>);

impl<T: 'static> Task<T> {
    /// Work that never makes way is finished when this returns.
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

    /// `None` unless it is finished, since a page cannot wait.
    pub fn join(self) -> Option<T> {
        self.0.take()
    }
}

/// Long work calls this between its steps.
pub async fn make_way() {
    if SLICE_START
        .get()
        .is_none_or(|start| start.elapsed() >= SLICE)
    {
        script::make_way().await;
        SLICE_START.set(Some(Instant::now()));
    }
}
