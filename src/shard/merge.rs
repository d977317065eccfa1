//! Merging: a run like any other, whose guesses come from parts instead of workers.
//!
//! The ledger reads the input only where no stored run starts at its offset, and to word an error.

use std::io;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::reader::PartReader;
use super::record::Stored;
use super::{Defect, Parts};
use crate::batch::drive::{Chunks, Settled, drive};
use crate::batch::guess::Verified;
use crate::batch::ledger::Ledger;
use crate::batch::pool::lock;
use crate::batch::run::{Run, Window};
use crate::batch::scan::Worker;
use crate::batch::whole::WholeChunks;
use crate::batch::{Plan, Report, Solved};
use crate::problem::Format;

/// A gap up to this long is an ordinary seam, and not the start of much reading.
const SEAM_BYTES: u64 = 64 << 10;

/// How a merge ended.
#[derive(Debug)]
pub struct Merged {
    /// What a plain run would report, but for the counts of engines, readers and chunks.
    pub report: Report,
    /// The bytes of cases that no part had right, and that the merge solved itself.
    pub solved_again: u64,
}

impl Parts<'_> {
    /// Does what [`solve`](crate::batch::solve) does for the whole input, given parts that have
    /// been checked. The problem and whether to keep going come from the parts, not `plan`.
    pub fn merge<T: Default + Send>(
        &self,
        plan: &Plan,
        render: impl Fn(&Solved, &mut T) + Sync,
        mut deliver: impl FnMut(&Solved, &mut T) -> io::Result<()> + Send,
    ) -> Merged {
        let plan = &self.options.apply(plan);
        let mut chunks = StoredChunks {
            parts: self,
            text: WholeChunks::new(&self.input.whole, plan),
            position: Mutex::new((1, None)),
            solved_again: AtomicU64::new(0),
        };
        let watch = Some(&self.input.watch);
        Merged {
            report: drive(&mut chunks, plan, watch, &render, &mut deliver),
            solved_again: chunks.solved_again.into_inner(),
        }
    }
}

struct StoredChunks<'a> {
    parts: &'a Parts<'a>,
    text: WholeChunks<'a>,
    /// The index of the part to read next, and its reader once it is open.
    position: Mutex<(u32, Option<PartReader>)>,
    solved_again: AtomicU64,
}

/// A record of the part with this index, and its runs once a worker has decoded them.
struct Chunk {
    index: u32,
    record: Result<Stored, Defect>,
    runs: Vec<Run>,
}

impl StoredChunks<'_> {
    fn read(&self, index: u32, reader: &mut Option<PartReader>) -> Result<Option<Stored>, Defect> {
        match reader {
            Some(reader) => reader.next(),
            None => reader.insert(self.parts.open(index)?).next(),
        }
    }

    /// Has the ledger work its own way up to `until`.
    fn bridge(&self, ledger: &mut Ledger, worker: &mut Worker, until: u64) -> Vec<Solved> {
        let (from, cases) = (ledger.offset, ledger.stats.cases);
        let solved = ledger.settle(worker, self.text.window(), until, None);
        if ledger.stats.cases > cases {
            self.solved_again.fetch_add(ledger.offset - from, Relaxed);
        }
        solved
    }
}

impl Chunks for StoredChunks<'_> {
    type Chunk = Chunk;

    const DEPTH: usize = 4;

    fn peek<R>(&mut self, offset: u64, read: impl FnOnce(Window) -> R) -> io::Result<R> {
        let whole = &self.parts.input.whole;
        whole.sparsely(|| self.text.peek(offset, read))
    }

    fn begin(&mut self, offset: u64, format: &'static Format) -> usize {
        self.text.begin(offset, format)
    }

    fn next(&self, _: &AtomicBool) -> Option<Chunk> {
        let (index, reader) = &mut *lock(&self.position);
        while *index <= self.parts.count {
            match self.read(*index, reader).transpose() {
                Some(record) => {
                    let (index, runs) = (*index, Vec::new());
                    return Some(Chunk {
                        index,
                        record,
                        runs,
                    });
                }
                None => (*index, *reader) = (*index + 1, None),
            }
        }
        None
    }

    fn speculate(&self, worker: &mut Worker, chunk: &mut Chunk, _: Verified) -> Option<Run> {
        let record = chunk.record.as_ref().ok()?;
        match record.runs(self.parts.input.size(), worker.plan.places) {
            Some(runs) => chunk.runs = runs,
            None => chunk.record = Err(Defect::IMPOSSIBLE_RUN),
        }
        None
    }

    fn settle(
        &self,
        ledger: &mut Ledger,
        worker: &mut Worker,
        chunk: Chunk,
        _: Option<Run>,
    ) -> Settled {
        let input = self.parts.input;
        let spent = match chunk.record {
            Ok(record) => record.chunk,
            Err(defect) => {
                let name = self.parts.shard(chunk.index).file_name();
                let message = format!("its part {name} changed during the merge, and now {defect}");
                return Settled {
                    read_error: Some(io::Error::other(message)),
                    ..Settled::default()
                };
            }
        };
        let mut solved = Vec::new();
        for run in chunk.runs {
            let gap = run.start.saturating_sub(ledger.offset);
            let mut bridge = || self.bridge(ledger, worker, run.start);
            match gap {
                0 => {}
                1..=SEAM_BYTES => solved.extend(input.whole.sparsely(bridge)),
                _ => solved.extend(bridge()),
            }
            // A run that goes past the count is of no use, and the bridge below takes its place.
            if run.start == ledger.offset && run.stats.cases <= ledger.verified().cases_left {
                solved.extend(ledger.settle(worker, input.window(), run.start + 1, Some(run)));
            }
        }
        // Going past the end of the input makes the ledger look at that end.
        let until = spent.end + u64::from(spent.end == input.size());
        solved.extend(self.bridge(ledger, worker, until));
        Settled {
            solved,
            spent,
            read_error: None,
        }
    }

    fn release(&self, range: Range<u64>) {
        self.text.release(range);
    }
}
