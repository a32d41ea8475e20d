//! Work on many threads whose results come back in a fixed order.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::sync_channel;

#[cfg(feature = "app")]
use crate::host::task::make_way;

/// How many results may wait to be taken before the threads pause.
const WAITING_RESULTS: usize = 64;

/// How many threads the machine can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// How many threads to work on, and the flag that stops them.
#[derive(Clone, Copy)]
pub struct Pool<'a> {
    /// The number of threads. With none, the caller's own thread does the work, and makes way after
    /// each piece.
    pub threads: usize,
    /// The flag that stops the work. Once it is set, no more work is begun.
    pub stop: &'a AtomicBool,
}

impl Pool<'_> {
    /// Does `work` for each index below `count`, and hands the results to `take` in order, each as
    /// soon as those before it are in. The first error ends it.
    #[cfg(feature = "app")]
    pub async fn run<R: Send, E>(
        self,
        count: u64,
        work: impl Fn(u64) -> R + Sync,
        mut take: impl FnMut(u64, R) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.threads > 0 {
            return self.run_on_threads(count, work, take);
        }
        for index in (0..count).take_while(|_| !self.stop.load(Relaxed)) {
            take(index, work(index))?;
            make_way().await;
        }
        Ok(())
    }

    /// Does [`Self::run`] on at least one thread, and blocks until it is over.
    pub fn run_on_threads<R: Send, E>(
        self,
        count: u64,
        work: impl Fn(u64) -> R + Sync,
        mut take: impl FnMut(u64, R) -> Result<(), E>,
    ) -> Result<(), E> {
        let next = &AtomicU64::new(0);
        let work = &work;
        let threads = (self.threads as u64).clamp(1, count.max(1));
        std::thread::scope(|scope| {
            let (sender, results) = sync_channel(WAITING_RESULTS);
            for _ in 0..threads {
                let sender = sender.clone();
                scope.spawn(move || {
                    loop {
                        let index = next.fetch_add(1, Relaxed);
                        if index >= count || self.stop.load(Relaxed) {
                            break;
                        }
                        // Sending fails once `take` has ended the run.
                        if sender.send((index, work(index))).is_err() {
                            break;
                        }
                    }
                });
            }
            // The results end when the last thread drops its sender.
            drop(sender);

            // A result that comes before its turn waits here, so the order does not depend on the
            // threads.
            let mut early = BTreeMap::new();
            let mut due = 0;
            for (index, result) in results {
                early.insert(index, result);
                while let Some(result) = early.remove(&due) {
                    take(due, result)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }
}
