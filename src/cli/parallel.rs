//! Works on several items at once, and hands on the results in order.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;

/// How many results each worker may have waiting. This bounds the memory that a batch takes.
const BACKLOG: usize = 64;
const MAX_JOBS: usize = 256;
/// Deeply nested clues recurse.
const STACK: usize = 8 << 20;

pub fn jobs(asked: Option<NonZeroUsize>) -> usize {
    asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(MAX_JOBS)
}

/// It stops at the first error from `take`.
pub fn in_order<T, R: Send, E>(
    items: impl Iterator<Item = T> + Send,
    jobs: usize,
    work: impl Fn(T) -> R + Sync,
    take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    if jobs == 1 {
        return items.map(work).try_for_each(take);
    }
    let (items, work) = (&Mutex::new(items.fuse()), &work);
    // Each item has a channel for its result, and these queue in the order of the items.
    let (queue, results) = sync_channel(jobs * BACKLOG);
    std::thread::scope(|scope| {
        for queue in std::iter::repeat_n(queue, jobs) {
            let next = move || {
                let (mut items, (sender, result)) = (items.lock().ok()?, sync_channel(1));
                let item = items.next()?;
                queue.send(result).ok().map(|()| (item, sender))
            };
            let worker =
                move || std::iter::from_fn(next).all(|(item, sender)| sender.send(work(item)).is_ok());
            let thread = std::thread::Builder::new().stack_size(STACK);
            thread.spawn_scoped(scope, worker).expect("a thread can be started");
        }
        // A worker that panics sends no result. Dropping the queue stops the others.
        results.into_iter().map_while(|result| result.recv().ok()).try_for_each(take)
    })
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
