//! A batch's finished results, held back so that quick ones share one write.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::terminal::Stdout;

/// The bytes, and since when they have waited.
static HELD: Mutex<(Vec<u8>, Option<Instant>)> = Mutex::new((Vec::new(), None));
/// Whether anything has been held since the last call to [`hurry`].
static IS_WAITING: AtomicBool = AtomicBool::new(false);

const MAX_BYTES: usize = 1 << 15;
/// No more is added to results that have waited this long, and a puzzle that takes this long should
/// [`hurry`] them. So none waits much more than twice as long.
pub const PATIENCE: Duration = Duration::from_millis(50);

/// Adds a result. Unless it may wait, all that is held is written now.
pub fn write(result: &[u8], may_wait: bool) -> io::Result<()> {
    let (held, since) = &mut *HELD.lock().unwrap_or_else(PoisonError::into_inner);
    if held.capacity() == 0 && may_wait {
        held.reserve(MAX_BYTES + MAX_BYTES / 8);
    }
    held.extend(result);
    let waits =
        may_wait && held.len() < MAX_BYTES && since.get_or_insert_with(Instant::now).elapsed() < PATIENCE;
    IS_WAITING.store(waits, Ordering::Relaxed);
    if !waits {
        let mut stdout = Stdout::unbuffered();
        stdout.write_all(held).and_then(|()| stdout.flush())?;
        held.clear();
        *since = None;
    }
    Ok(())
}

/// Writes what is held, on another thread, so that a slow reader takes none of a puzzle's time.
/// After an error the bytes stay held, so the next write meets it too.
pub fn hurry() {
    if IS_WAITING.load(Ordering::Relaxed) && IS_WAITING.swap(false, Ordering::Relaxed) {
        _ = std::thread::Builder::new().spawn(|| write(&[], false));
    }
}
