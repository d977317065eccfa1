//! Reusing large buffers, since fresh ones cost a page fault every 4 KiB.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Values that any thread may borrow and give back, in whatever state they were left.
#[derive(Debug, Default)]
pub struct Pool<T>(Mutex<Vec<T>>);

impl<T: Default> Pool<T> {
    /// A used value, or else a new one.
    pub fn take(&self) -> T {
        lock(&self.0).pop().unwrap_or_default()
    }

    /// Keeps `value` for a later [`take`](Self::take).
    pub fn give(&self, value: T) {
        lock(&self.0).push(value);
    }
}

/// Locks `mutex` even if a thread panicked with it. That panic is on its way to the caller.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
