//! An ordered pipeline with no thread of its own and no barrier.
//!
//! ```text
//! source ──► work ──► settle ──► render ──► deliver
//! serial   parallel  in order   parallel   in order
//! ```
//!
//! Every worker does whatever is furthest along and not already being done. So one worker alone
//! can finish the job, and while one waits for a slow reader or writer, the others carry on until
//! the bounded number of items in flight is used up.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::pool::lock;

/// The five steps that each item goes through. `W` is a worker's scratch.
#[allow(clippy::type_complexity)]
pub struct Stages<'a, W, A, B, C, D> {
    /// Makes a worker's scratch.
    pub scratch: &'a (dyn Fn() -> W + Sync),
    /// The next item. If it blocks, it should give up once its argument says that the run is over.
    pub source: &'a mut (dyn FnMut(&dyn Fn() -> bool) -> Option<A> + Send),
    pub work: &'a (dyn Fn(&mut W, A) -> B + Sync),
    /// Breaks with the last item to be delivered.
    pub settle: &'a mut (dyn FnMut(&mut W, B) -> ControlFlow<C, C> + Send),
    pub render: &'a (dyn Fn(C) -> D + Sync),
    /// Breaks to stop at once.
    pub deliver: &'a mut (dyn FnMut(D) -> ControlFlow<()> + Send),
}

/// Items that leave in the order of their numbers, whatever order they come in.
struct Reorder<T> {
    /// The number of the next item to leave.
    next: usize,
    slots: VecDeque<Option<T>>,
}

impl<T> Reorder<T> {
    fn new() -> Self {
        Self {
            next: 0,
            slots: VecDeque::new(),
        }
    }

    fn put(&mut self, number: usize, item: T) {
        let index = number - self.next;
        self.slots
            .resize_with(self.slots.len().max(index + 1), || None);
        self.slots[index] = Some(item);
    }

    /// The next item, if it is there. The one after is held back until [`advance`](Self::advance).
    fn take(&mut self) -> Option<T> {
        self.slots.front_mut()?.take()
    }

    fn advance(&mut self) {
        self.slots.pop_front();
        self.next += 1;
    }
}

struct State<B, D> {
    sourced: usize,
    is_sourcing: bool,
    worked: Reorder<B>,
    rendered: Reorder<D>,
    /// How many items will be delivered, once that is known.
    total: Option<usize>,
    sleepers: usize,
}

/// What the workers coordinate through.
struct Shared<B, D> {
    state: Mutex<State<B, D>>,
    changed: Condvar,
    is_closed: AtomicBool,
}

impl<B, D> Shared<B, D> {
    /// Lets other workers see the state, while this one goes off to do something long.
    fn leave(&self, state: MutexGuard<State<B, D>>) {
        if state.sleepers > 0 {
            self.changed.notify_all();
        }
    }

    fn end_after(&self, state: &mut State<B, D>, total: usize) {
        state.total = Some(state.total.map_or(total, |known| known.min(total)));
        self.is_closed.store(true, Relaxed);
    }
}

/// Ends the run when a worker leaves, so that one that panics leaves nobody waiting for its item.
struct EndOnExit<'a, B, D>(&'a Shared<B, D>);

impl<B, D> Drop for EndOnExit<'_, B, D> {
    fn drop(&mut self) {
        let mut state = lock(&self.0.state);
        self.0.end_after(&mut state, 0);
        self.0.leave(state);
    }
}

/// Runs `stages` on `threads` threads, the calling one included, with at most `depth` items in flight.
pub fn run<W, A, B: Send, C, D: Send>(threads: usize, depth: usize, stages: Stages<W, A, B, C, D>) {
    let Stages {
        scratch,
        source,
        work,
        settle,
        render,
        deliver,
    } = stages;
    // The state gives each serial stage to one worker at a time, so these are never contended.
    let (source, settle, deliver) = (Mutex::new(source), Mutex::new(settle), Mutex::new(deliver));
    let (worked, rendered) = (Reorder::new(), Reorder::new());
    let state = State {
        sourced: 0,
        is_sourcing: false,
        worked,
        rendered,
        total: None,
        sleepers: 0,
    };
    let shared = Shared {
        state: Mutex::new(state),
        changed: Condvar::new(),
        is_closed: AtomicBool::new(false),
    };

    let worker = || {
        let _end = EndOnExit(&shared);
        let mut scratch = scratch();
        let mut state = lock(&shared.state);
        while state.total.is_none_or(|total| state.rendered.next < total) {
            let (to_settle, to_deliver) = (state.worked.next, state.rendered.next);
            // Rendered items are the large ones, so few of them wait for a slow writer.
            let may_settle = to_settle <= to_deliver + threads
                && state.total.is_none_or(|total| to_settle < total);
            if let Some(item) = state.rendered.take() {
                shared.leave(state);
                let flow = lock(&deliver)(item);
                state = lock(&shared.state);
                state.rendered.advance();
                if flow.is_break() {
                    shared.end_after(&mut state, 0);
                }
            } else if let Some(item) = may_settle.then(|| state.worked.take()).flatten() {
                shared.leave(state);
                let flow = lock(&settle)(&mut scratch, item);
                state = lock(&shared.state);
                state.worked.advance();
                if flow.is_break() {
                    shared.end_after(&mut state, to_settle + 1);
                }
                shared.leave(state);
                let (ControlFlow::Break(item) | ControlFlow::Continue(item)) = flow;
                let item = render(item);
                state = lock(&shared.state);
                state.rendered.put(to_settle, item);
            } else if state.total.is_none()
                && !state.is_sourcing
                && state.sourced < to_deliver + depth
            {
                state.is_sourcing = true;
                let number = state.sourced;
                drop(state);
                let item = lock(&source)(&|| shared.is_closed.load(Relaxed));
                state = lock(&shared.state);
                state.is_sourcing = false;
                let Some(item) = item else {
                    shared.end_after(&mut state, number);
                    continue;
                };
                state.sourced += 1;
                shared.leave(state);
                let item = work(&mut scratch, item);
                state = lock(&shared.state);
                state.worked.put(number, item);
            } else {
                state.sleepers += 1;
                state = shared
                    .changed
                    .wait(state)
                    .unwrap_or_else(PoisonError::into_inner);
                state.sleepers -= 1;
            }
        }
    };

    // If the system refuses more threads, the calling one still does the job.
    let helpers = (threads > 1).then(|| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads - 1)
            .build()
    });
    match helpers {
        Some(Ok(pool)) => pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| worker());
            worker();
        }),
        _ => worker(),
    }
}

/// Maps `items` through `work` on `threads` threads, each with a scratch of its own, and hands the
/// results to `deliver` in order until it fails. About two results per thread exist at a time.
pub fn in_order<W: Default, A, B: Send, E: Send>(
    threads: usize,
    mut items: impl Iterator<Item = A> + Send,
    work: impl Fn(&mut W, A) -> B + Sync,
    mut deliver: impl FnMut(B) -> Result<(), E> + Send,
) -> Result<(), E> {
    let mut outcome = Ok(());
    let stages = Stages {
        scratch: &W::default,
        source: &mut |_| items.next(),
        work: &work,
        settle: &mut |_, item| ControlFlow::Continue(item),
        render: &|item| item,
        deliver: &mut |item| {
            outcome = deliver(item);
            if outcome.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    };
    run(threads, 2 * threads + 1, stages);
    outcome
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    #[test]
    fn items_keep_their_order_and_few_are_in_flight() {
        for threads in [1, 2, 5] {
            let (started, mut delivered) = (AtomicUsize::new(0), Vec::new());
            let work = |_: &mut (), item: usize| {
                started.fetch_add(1, Relaxed);
                (0..item % 7).for_each(|_| std::thread::yield_now());
                item
            };
            let outcome = in_order(threads, 0.., work, |item| {
                assert!(started.load(Relaxed) <= item + 2 * threads + 1);
                delivered.push(item);
                if item < 499 { Ok(()) } else { Err("enough") }
            });
            assert_eq!(outcome, Err("enough"));
            assert_eq!(delivered, Vec::from_iter(0..500));
        }
    }

    #[test]
    #[should_panic(expected = "item 40")]
    fn a_panic_reaches_the_caller_rather_than_hang_the_others() {
        let _ = in_order(
            3,
            0..,
            |_: &mut (), item| assert!(item != 40, "item 40"),
            Ok::<(), ()>,
        );
    }
}
