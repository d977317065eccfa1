//! Chunks of an input that is all there: plain byte ranges, whose last case may run on past them.

use std::io;
use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::drive::{Chunks, Settled};
use super::guess::Verified;
use super::ledger::Ledger;
use super::run::{Run, Window};
use super::scan::Worker;
use super::{Plan, Solved};
use crate::input::Whole;
use crate::parse::Text;
use crate::problem::Format;

/// The most that one fault maps.
const HUGE_PAGE: u64 = 2 << 20;
/// Releasing a chunk interrupts every other thread, so chunks are as large as memory allows.
const MAX_CHUNK: u64 = 2 * HUGE_PAGE;
/// Below this, starting a thread takes longer than solving the chunk.
const MIN_CHUNK: u64 = 128 << 10;
/// About the most cases in a chunk. The answers to tiny cases outweigh their text.
const CASES_PER_CHUNK: u64 = 32 << 10;

pub struct WholeChunks<'a> {
    input: &'a Whole<'a>,
    /// The sizes that a chunk may have, and the one that suits the latest cases.
    sizes: RangeInclusive<u64>,
    size: AtomicU64,
    /// How much the last look at the preamble saw.
    peeked: usize,
    next: AtomicU64,
}

impl<'a> WholeChunks<'a> {
    pub fn new(input: &'a Whole<'a>, plan: &Plan) -> Self {
        let share = input.bytes().len() as u64 / (8 * plan.threads.max(1) as u64);
        let largest = if plan.places {
            MAX_CHUNK / 4
        } else {
            MAX_CHUNK
        };
        let sizes = match plan.chunk_bytes.map(|bytes| bytes.max(1) as u64) {
            Some(bytes) => bytes..=bytes,
            None => MIN_CHUNK..=share.next_power_of_two().clamp(MIN_CHUNK, largest),
        };
        let size = AtomicU64::new(*sizes.start());
        Self {
            input,
            sizes,
            size,
            peeked: 0,
            next: AtomicU64::new(0),
        }
    }

    /// Sizes the coming chunks for cases like those that `chunk` held.
    fn adapt(&self, chunk: &Range<u64>, solved: &[Solved]) {
        let cases: usize = solved.iter().map(|solved| solved.answers.len()).sum();
        let suited =
            (chunk.end - chunk.start).saturating_mul(CASES_PER_CHUNK) / cases.max(1) as u64;
        let suited = suited.min(MAX_CHUNK).next_power_of_two();
        self.size.store(
            suited.clamp(*self.sizes.start(), *self.sizes.end()),
            Relaxed,
        );
    }

    pub fn window(&self) -> Window<'a> {
        Window {
            text: Text::whole(self.input.bytes()),
            offset: 0,
        }
    }

    fn len(&self) -> u64 {
        self.input.bytes().len() as u64
    }
}

impl Chunks for WholeChunks<'_> {
    type Chunk = Range<u64>;

    const DEPTH: usize = 2;

    fn peek<R>(&mut self, offset: u64, read: impl FnOnce(Window) -> R) -> io::Result<R> {
        // In steps, so that even gigabytes of blank lines are not all resident at once.
        let (bytes, start) = (self.input.bytes(), offset as usize);
        self.input.release(0..start);
        self.peeked = bytes.len().min(self.peeked + HUGE_PAGE as usize);
        let text = Text {
            bytes: &bytes[start..self.peeked],
            is_last: self.peeked == bytes.len(),
        };
        Ok(read(Window { text, offset }))
    }

    fn begin(&mut self, offset: u64, _: &'static Format) -> usize {
        self.next = AtomicU64::new(offset);
        (self.len() - offset).div_ceil(*self.sizes.start()) as usize
    }

    /// The last chunk ends past the input, which makes the ledger look at its end.
    fn next(&self, _: &AtomicBool) -> Option<Range<u64>> {
        let start = self.next.load(Relaxed);
        let end = (start + 1).next_multiple_of(self.size.load(Relaxed));
        self.next.store(end, Relaxed);
        (start <= self.len()).then_some(start..end)
    }

    fn speculate(
        &self,
        worker: &mut Worker,
        chunk: &mut Range<u64>,
        verified: Verified,
    ) -> Option<Run> {
        worker.speculate(self.window(), chunk.clone(), Some(verified))
    }

    fn settle(
        &self,
        ledger: &mut Ledger,
        worker: &mut Worker,
        chunk: Range<u64>,
        guess: Option<Run>,
    ) -> Settled {
        let solved = ledger.settle(worker, self.window(), chunk.end, guess);
        self.adapt(&chunk, &solved);
        Settled {
            solved,
            spent: chunk,
            read_error: None,
        }
    }

    fn release(&self, range: Range<u64>) {
        // A fault maps the pages around it too, which can bring back some of the chunk before.
        let start = range.start.saturating_sub(HUGE_PAGE);
        self.input.release(start as usize..range.end as usize);
    }
}
