//! Solving one shard: its chunks, joined into a chain of runs from its first guess on.
//!
//! The chain does the ledger's mending ahead of time, so a merge has one seam to bridge per shard
//! rather than one per chunk. But it cannot tell an error in the input from a wrong guess. So where
//! it is blocked, it stores that and starts again from the next guess.

use std::io;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use super::Parts;
use super::record::{MAX_RUNS, MAX_SPAN, Record};
use crate::batch::guess::Verified;
use crate::batch::pipeline::{self, Stages};
use crate::batch::pool::lock;
use crate::batch::run::{Run, Stop, Window};
use crate::batch::scan::{Span, Worker};
use crate::batch::{Error, Plan};
use crate::parse::Text;

/// How much of the first cases each shard reads, to see whether they are all of one length.
const PROBE_BYTES: usize = 16 << 10;

struct Chain {
    /// The start of the input's first case, and the length of the cases there.
    origin: Verified,
    /// Where the chain has got to, unless it has not begun or was blocked.
    tip: Option<Verified>,
}

impl Chain {
    fn new(worker: &mut Worker, window: Window, first_case: u64, range: &Range<u64>) -> Self {
        let bytes = window.text.bytes;
        let text = Text {
            bytes: &bytes[..bytes.len().min(window.index(first_case) + PROBE_BYTES)],
            is_last: false,
        };
        let probe = worker.scan(Window { text, ..window }, span(first_case, u64::MAX));
        let origin = boundary(first_case, probe.period());
        let tip = (first_case >= range.start).then_some(origin);
        Self { origin, tip }
    }

    /// What workers guess from.
    fn hint(&self) -> Verified {
        self.tip.unwrap_or(self.origin)
    }

    /// The runs that start in the next chunk, which ends at `until`.
    fn extend(
        &mut self,
        worker: &mut Worker,
        window: Window,
        until: u64,
        mut guess: Option<Run>,
    ) -> Vec<Run> {
        let mut runs = Vec::new();
        while runs.len() < MAX_RUNS {
            let run = match self.tip.map(|tip| tip.offset) {
                Some(tip) if tip >= until => return runs,
                Some(tip) => match guess.take_if(|guess| guess.start <= tip) {
                    Some(guess) if guess.start == tip => guess,
                    _ => {
                        let until = guess.as_ref().map_or(until, |guess| guess.start);
                        worker.scan(window, span(tip, until))
                    }
                },
                None => {
                    let rest = runs.last().map(|blocked: &Run| blocked.end + 1..until);
                    let next = guess.take();
                    match next.or_else(|| worker.speculate(window, rest?, None)) {
                        Some(guess) => guess,
                        None => return runs,
                    }
                }
            };
            self.tip = (run.stop == Stop::Done).then(|| boundary(run.end, run.period()));
            runs.push(run);
        }
        self.tip.take_if(|tip| tip.offset < until);
        runs
    }
}

/// A shard knows no case numbers, so it never stops at the count.
fn span(from: u64, until: u64) -> Span {
    Span {
        from,
        until,
        max_cases: u64::MAX,
    }
}

fn boundary(offset: u64, period: Option<u64>) -> Verified {
    Verified {
        offset,
        cases_left: u64::MAX,
        period,
    }
}

/// Cuts `range` at multiples of `size`. The first chunk is long enough to test a guess on.
fn chunks(mut range: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    std::iter::from_fn(move || {
        let start = range.start;
        range.start = range
            .end
            .min((start + size.div_ceil(2)).next_multiple_of(size));
        (start < range.start).then_some(start..range.start)
    })
}

impl Parts<'_> {
    /// Solves a shard, and hands its part to `write` piece by piece, each with the bytes and cases
    /// that it stands for. The problem and whether to keep going come from the parts, not `plan`.
    /// No error in the input fails it.
    pub fn solve(
        &self,
        index: u32,
        plan: &Plan,
        mut write: impl FnMut(&[u8], u64, u64) -> io::Result<()> + Send,
    ) -> Result<(), Error> {
        let plan = &Plan {
            places: true,
            ..self.options.apply(plan)
        };
        let (input, label) = (self.input, self.label(index));
        let (window, range) = (input.window(), label.shard.range(input.size()));
        write(&label.encode(), 0, 0).map_err(Error::Deliver)?;

        // With a bad preamble there is nothing to solve, and the merge will say why.
        let ledger = input.preamble(plan).ok();
        let new_worker = || Some(Worker::new(plan, ledger.as_ref()?.preamble.format));
        let mut chain = new_worker()
            .zip(ledger.as_ref())
            .map(|(mut worker, ledger)| {
                let probe = || Chain::new(&mut worker, window, ledger.offset, &range);
                input.whole.sparsely(probe)
            });
        let hint = Mutex::new(chain.as_ref().map(Chain::hint));

        let largest = MAX_SPAN / 2;
        let size = plan
            .chunk_bytes
            .map_or(largest, |bytes| (bytes as u64).clamp(1, largest));
        let busy = (range.end - range.start).div_ceil(size) as usize;
        let threads = plan.threads.min(busy).max(1);
        let (mut chunks, checksum, mut written) = (chunks(range, size), label.checksum(), Ok(()));
        let stages = Stages {
            scratch: &new_worker,
            source: &mut |_| chunks.next(),
            work: &|worker: &mut Option<Worker>, chunk: Range<u64>| {
                let hint = *lock(&hint);
                let guess = worker
                    .as_mut()
                    .and_then(|it| it.speculate(window, chunk.clone(), hint));
                // Now, while the chunk is in this core's cache.
                (input.hash(&chunk), chunk, guess)
            },
            settle: &mut |worker, (hash, chunk, guess)| {
                let mut runs = Vec::new();
                if let (Some(chain), Some(worker)) = (&mut chain, worker) {
                    runs = chain.extend(worker, window, chunk.end, guess);
                    *lock(&hint) = Some(chain.hint());
                }
                ControlFlow::Continue(Record { chunk, hash, runs })
            },
            render: &|record: Record| {
                input.release(&record.chunk);
                let cases: u64 = record.runs.iter().map(|run| run.stats.cases).sum();
                let bytes = record.chunk.end - record.chunk.start;
                (record.encode(checksum), bytes, cases)
            },
            deliver: &mut |(encoded, bytes, cases)| {
                written = match input.watch.has_changed() {
                    true => Err(Error::Changed),
                    false => write(&encoded, bytes, cases).map_err(Error::Deliver),
                };
                match written {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                }
            },
        };
        pipeline::run(threads, 4 * threads + 1, stages);
        written
    }
}
