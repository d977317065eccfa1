//! Chunks of an input that is all there: plain byte ranges, whose last case may run on past them.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Plan;
use super::drive::{Chunks, Settled};
use super::guess::Verified;
use super::ledger::Ledger;
use super::run::{Run, Window};
use super::scan::Worker;
use crate::input::Whole;
use crate::parse::Text;
use crate::problem::Format;

/// A huge page, so that mapping and releasing a chunk can be one operation each.
const MAX_CHUNK: u64 = 2 << 20;
/// Below this, starting a thread takes longer than solving the chunk.
const MIN_CHUNK: u64 = 128 << 10;

pub struct WholeChunks<'a> {
    input: &'a Whole<'a>,
    chunk_bytes: u64,
    /// How much the last look at the opening saw.
    peeked: usize,
    next: AtomicU64,
}

impl<'a> WholeChunks<'a> {
    pub fn new(input: &'a Whole<'a>, plan: &Plan) -> Self {
        let share = input.bytes().len() as u64 / (8 * plan.threads.max(1) as u64);
        let suited = share.next_power_of_two().clamp(MIN_CHUNK, MAX_CHUNK);
        let chunk_bytes = plan.chunk_bytes.map_or(suited, |bytes| bytes.max(1) as u64);
        Self {
            input,
            chunk_bytes,
            peeked: 0,
            next: AtomicU64::new(0),
        }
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

    const DEPTH: usize = 4;

    fn peek<R>(&mut self, offset: u64, read: impl FnOnce(Window) -> R) -> io::Result<R> {
        // In steps, so that even gigabytes of blank lines are not all resident at once.
        let (bytes, start) = (self.input.bytes(), offset as usize);
        self.input.release(0..start);
        self.peeked = bytes.len().min(self.peeked + MAX_CHUNK as usize);
        let text = Text {
            bytes: &bytes[start..self.peeked],
            is_last: self.peeked == bytes.len(),
        };
        Ok(read(Window { text, offset }))
    }

    fn begin(&mut self, offset: u64, _: &'static Format) -> usize {
        self.next = AtomicU64::new(offset - offset % self.chunk_bytes);
        (self.len() - offset).div_ceil(self.chunk_bytes) as usize
    }

    /// The last chunk ends past the input, which makes the ledger look at its end.
    fn next(&self, _: &AtomicBool) -> Option<Range<u64>> {
        let start = self.next.fetch_add(self.chunk_bytes, Relaxed);
        (start <= self.len()).then_some(start..start + self.chunk_bytes)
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
        Settled {
            solved,
            spent: chunk,
            read_error: None,
        }
    }

    fn release(&self, range: Range<u64>) {
        // A fault maps the pages around it too, which can bring back some of the chunk before.
        let start = range.start.saturating_sub(MAX_CHUNK);
        self.input.release(start as usize..range.end as usize);
    }
}
