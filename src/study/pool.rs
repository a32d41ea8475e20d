//! WorkKind on many threads whose results come back in a fixed order.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::sync_channel;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[derive(Clone, Copy)]
pub struct Pool<'a> {
    pub threads: usize,
    /// Once it is set, no more work is begun.
    pub stop: &'a AtomicBool,
}

impl Pool<'_> {
    /// Does `work` for each index below `count`, and hands the results to `take` in order, each as
    /// soon as those before it are in. The first error ends it.
    pub fn run<R: Send, E>(
        self,
        count: u64,
        work: impl Fn(u64) -> R + Sync,
        mut take: impl FnMut(u64, R) -> Result<(), E>,
    ) -> Result<(), E> {
        let (next, work) = (&AtomicU64::new(0), &work);
        std::thread::scope(|scope| {
            let (sender, results) = sync_channel(64);
            for sender in vec![sender; (self.threads as u64).clamp(1, count.max(1)) as usize] {
                scope.spawn(move || {
                    let mut indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                        .take_while(|&index| index < count && !self.stop.load(Relaxed));
                    indices.try_for_each(|index| sender.send((index, work(index))).ok())
                });
            }
            let (mut early, mut due) = (BTreeMap::new(), 0);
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
