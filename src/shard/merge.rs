//! Merging: a run like any other, whose guesses come from parts instead of workers.
//!
//! The ledger reads the input only where no stored segment starts at its offset, and to word an error.

use std::io;

use super::archive::Follower;
use super::defect::Defect;
use super::parts::Parts;
use super::reader::PartReader;
use super::record::{Record, Stored};
use crate::batch::{
    Answers, Batch, Chunks, Error, Guesses, Job, Ledger, OutputText, Report, Settled, Solve, Worker,
};
use crate::output::AnswerFormat;

/// Gaps of up to this many bytes are ordinary seams, and not the start of much reading.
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
    /// Does what [`Batch::write_answers`] does for the whole input, given parts that have been
    /// checked. The problem and whether to keep going come from the parts, not `batch`.
    pub fn merge(
        &self,
        batch: &Batch,
        format: AnswerFormat,
        on_text: &mut (dyn FnMut(OutputText) -> io::Result<()> + Send),
    ) -> Merged {
        let (input, config, mut solved_again) = (self.input, &self.options.apply(batch), 0);
        let (watch, wants_places) = (Some(&input.watch), format.needs_places());
        let job = Job {
            config,
            visitor: &|_| Solve::new(config, wants_places),
            render: &|segment, out| segment.write(format, out),
            deliver: &mut |segment, text| on_text(OutputText::new(&segment, text)),
        };
        let mut records = self.records();
        let mut follower = input.identity.is_archive.then(|| Follower::new(input));
        let chunks = Chunks {
            max_threads: input.size().div_ceil(2 * SEAM_BYTES) as usize,
            depth: 4,
            next: &mut |_| records.next(),
            guess: &|_, (index, record): (u32, Result<Stored, Defect>), _| {
                let decoded = record.and_then(|record| {
                    (record.decode(&input.identity, wants_places)).ok_or(Defect::IMPOSSIBLE_RESULTS)
                });
                decoded.map_err(|defect| self.changed(index, &defect))
            },
            settle: &mut |ledger, worker, decoded| match (decoded, &mut follower) {
                (Ok(record), Some(it)) => it.settle(ledger, worker, record, &mut solved_again),
                (Ok(record), None) => self.settle(ledger, worker, record, &mut solved_again),
                (Err(error), _) => Settled {
                    read_error: Some(error),
                    ..Settled::default()
                },
            },
            release: &|range| input.text().release(range),
        };
        let refuse = |error: Error| Report::of_error(error, watch);
        let report = (input.start(config)).map_or_else(refuse, |it| job.run(it, chunks, watch));
        Merged {
            report,
            solved_again,
        }
    }

    /// Every record, with the index of its part.
    fn records(&self) -> impl Iterator<Item = (u32, Result<Stored, Defect>)> {
        (1..=self.count).flat_map(move |index| {
            let mut reader: Option<PartReader> = None;
            let mut read = move || match &mut reader {
                Some(reader) => reader.next(),
                None => reader.insert(self.open(index)?).next(),
            };
            std::iter::from_fn(move || Some((index, read().transpose()?)))
        })
    }

    fn changed(&self, index: u32, defect: &Defect) -> io::Error {
        let name = self.shard(index).file_name();
        io::Error::other(format!(
            "its part {name} changed during the merge, and now {defect}"
        ))
    }

    fn settle(
        &self,
        ledger: &mut Ledger,
        worker: &mut Worker<Solve>,
        record: Record,
        solved_again: &mut u64,
    ) -> Settled<Answers> {
        let (spent, stored) = (record.chunk, record.segments);
        // Going past the end of the input makes the ledger look at that end.
        let until = spent.end + u64::from(spent.end == self.input.size());
        let ahead = stored.iter().filter(|it| it.start >= ledger.offset);
        let covered: u64 = ahead.map(|it| it.end.min(until) - it.start).sum();
        let gaps = until.saturating_sub(ledger.offset + covered);

        let (window, mut guesses) = (self.input.text().window(), Guesses::new(stored));
        let mut settle = || ledger.settle(worker, window, until, &mut guesses);
        let segments = match gaps {
            1..=SEAM_BYTES => self.input.whole.sparsely(settle),
            _ => settle(),
        };
        *solved_again += guesses.bytes_read;
        Settled {
            segments,
            spent,
            read_error: None,
        }
    }
}
