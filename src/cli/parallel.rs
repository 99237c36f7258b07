//! Works on several items at once, and hands on the results in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex};

/// How many results each worker may have waiting. This bounds the memory that a batch takes.
const BACKLOG: usize = 64;
const MAX_JOBS: usize = 256;
/// Deeply nested clues recurse.
const STACK: usize = 8 << 20;

pub fn jobs(asked: Option<NonZeroUsize>) -> usize {
    asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(MAX_JOBS)
}

/// The results that wait for an earlier one.
struct Queue<R, E, F> {
    waiting: BTreeMap<usize, R>,
    next: usize,
    take: F,
    outcome: Result<(), E>,
}

impl<R, E, F: FnMut(R) -> Result<(), E>> Queue<R, E, F> {
    fn add(&mut self, at: usize, result: R) {
        self.waiting.insert(at, result);
        while self.outcome.is_ok()
            && let Some(result) = self.waiting.remove(&self.next)
        {
            (self.outcome, self.next) = ((self.take)(result), self.next + 1);
        }
    }
}

/// Whichever worker ends the next item calls `take`. It stops at the first error from that.
pub fn in_order<T, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: usize,
    work: impl Fn(T) -> R + Sync,
    take: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    if jobs == 1 {
        return items.map(work).try_for_each(take);
    }
    let items = Mutex::new(items.enumerate().fuse());
    let queue = Mutex::new(Queue { waiting: BTreeMap::new(), next: 0, take, outcome: Ok(()) });
    let (moved, room) = (Condvar::new(), jobs * BACKLOG);
    // A worker waits only while it holds no item, so the next result is always on its way.
    let work_on_one = || {
        let (at, item) = items.lock().ok()?.next()?;
        let result = work(item);
        let mut queue = queue.lock().ok()?;
        let was_full = queue.waiting.len() >= room;
        queue.add(at, result);
        if was_full {
            moved.notify_all();
        }
        let queue = moved.wait_while(queue, |queue| queue.outcome.is_ok() && queue.waiting.len() >= room);
        queue.ok()?.outcome.is_ok().then_some(())
    };
    // A panic poisons the queue, which stops those that wait for its result.
    let worker = || {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| while work_on_one().is_some() {})) {
            let _poisoned = queue.lock();
            moved.notify_all();
            resume_unwind(panic);
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..jobs {
            std::thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, worker)
                .expect("a thread can be started");
        }
    });
    queue.into_inner().expect("no worker panicked").outcome
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_slow_item_holds_the_rest_to_the_backlog_and_an_error_stops_them() {
        let (jobs, done, mut taken) = (3, AtomicUsize::new(0), Vec::new());
        let work = |item: usize| {
            while item == 0 && done.load(SeqCst) < jobs * BACKLOG {
                std::thread::yield_now();
            }
            (item, done.fetch_add(1, SeqCst))
        };
        let ended = in_order(0.., jobs, work, |(item, before)| {
            assert!(item > 0 || before <= jobs * (BACKLOG + 1), "{before}");
            taken.push(item);
            if item == 999 { Err("enough") } else { Ok(()) }
        });
        assert_eq!((ended, taken), (Err("enough"), (0..1000).collect()));
    }

    #[test]
    #[should_panic]
    fn a_panic_stops_the_other_workers() {
        _ = in_order(0.., 3, |item: usize| assert_ne!(item, 5), Ok::<(), ()>);
    }
}
