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

/// Stops at the first error from `take`.
pub fn in_order<T, R: Send, E>(
    items: impl Iterator<Item = T> + Send,
    jobs: usize,
    work: impl Fn(T) -> R + Sync,
    take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    if jobs == 1 {
        return items.map(work).try_for_each(take);
    }
    let (queue, slots) = sync_channel(jobs * BACKLOG);
    let items = Mutex::new(items.fuse());
    std::thread::scope(|scope| {
        for queue in std::iter::repeat_n(queue, jobs) {
            let (items, work) = (&items, &work);
            // An item and its place in the queue are taken under one lock.
            let next = move || {
                let (mut items, (result, slot)) = (items.lock().ok()?, sync_channel(1));
                let item = items.next()?;
                queue.send(slot).ok().map(|()| (item, result))
            };
            let worker =
                move || std::iter::from_fn(next).for_each(|(item, result)| _ = result.send(work(item)));
            std::thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, worker)
                .expect("a thread can be started");
        }
        slots.into_iter().flat_map(|slot| slot.recv()).try_for_each(take)
    })
}
