//! Watching a run from another thread, and stopping it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Counts the progress of runs, and cancels them. Clones share their counts, so any thread can look
/// at any time, and several runs can add up to one progress bar.
///
/// ```
/// use gridwave::{Batch, Error, Monitor};
///
/// let (input, monitor) = (b"2\n1 2\nSD\n1 3\nS.D\n", Monitor::new());
/// let batch = Batch::new().monitor(&monitor);
/// batch.solve_bytes(input, |_, _| Ok(()))?;
/// assert_eq!((monitor.bytes(), monitor.cases()), (17, 2));
/// monitor.advance(100, 1);
/// assert_eq!((monitor.bytes(), monitor.cases()), (117, 3));
///
/// monitor.cancel();
/// assert!(monitor.is_cancelled());
/// assert!(matches!(batch.solve_bytes(input, |_, _| Ok(())), Err(Error::Cancelled)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Progress>);

#[derive(Debug, Default)]
struct Progress {
    bytes: AtomicU64,
    cases: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Monitor {
    /// A monitor that has counted nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many bytes of input are done. An archive counts as stored, as its `Input::size` does.
    pub fn bytes(&self) -> u64 {
        self.0.bytes.load(Relaxed)
    }

    /// How many cases are done.
    pub fn cases(&self) -> u64 {
        self.0.cases.load(Relaxed)
    }

    /// Progress more work as done.
    pub fn advance(&self, bytes: u64, cases: u64) {
        self.0.bytes.fetch_add(bytes, Relaxed);
        self.0.cases.fetch_add(cases, Relaxed);
    }

    /// Ends its runs, present and future, with `Error::Cancelled`, even while they wait for input.
    /// Each thread first finishes the few megabytes, or the one large case, that it has in hand.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }
}
