//! A range of cases to one file: drawn, solved and compressed in parallel, written in order.

use std::io::{self, Write};
use std::ops::Range;

use gridwave::internals::{
    Canvas, Generator, Level, Pool, Searcher, in_order, write_case, write_judge_line,
};

use super::amount::Amount;
use super::compress::{Compression, Packer};
use super::output::Outputs;
use crate::destination::Destination;
use crate::progress::Progress;

/// About how much text a thread makes at a time: little enough to stay in its cache.
const PIECE_BYTES: u64 = 512 << 10;
/// Whole cycles of the mix.
const SAMPLE_CASES: u64 = 500;
/// Giant cases get fewer threads, so that their grids and texts together stay near this.
const MEMORY_BUDGET: u64 = 2 << 30;

#[derive(Clone)]
pub struct Writer {
    pub generator: Generator,
    pub threads: usize,
    pub mean_case_bytes: u64,
}

#[derive(Default)]
struct Scratch {
    canvas: Canvas,
    searcher: Searcher,
    packer: Packer,
}

/// Consecutive cases, ready to be written.
#[derive(Default)]
struct Piece {
    cases: Vec<u8>,
    answers: Vec<u8>,
    count: u64,
    /// The length of `cases` before compression.
    text_bytes: u64,
}

/// What all the pieces of a file have in common.
struct File {
    indexes: Range<u64>,
    wants_answers: bool,
    cases_compression: Option<Compression>,
    answers_compression: Option<Compression>,
}

impl Writer {
    pub fn new(generator: Generator, threads: usize) -> Self {
        let sample = || (0..SAMPLE_CASES).map(|index| generator.text_len(index));
        let mean_case_bytes = sample().sum::<u64>().div_ceil(SAMPLE_CASES);
        // A thread has a grid, and two pieces in flight.
        let affordable = MEMORY_BUDGET / sample().max().map_or(1, |longest| 3 * longest);
        let threads = affordable.clamp(1, threads as u64) as usize;
        Self {
            generator,
            threads,
            mean_case_bytes,
        }
    }

    /// About how long a file of `amount` is.
    pub fn likely_bytes(&self, amount: Amount) -> u64 {
        match amount {
            Amount::Cases(count) => count.saturating_mul(self.mean_case_bytes),
            Amount::Bytes(size) => size,
        }
    }

    /// Writes the cases at `indexes` as one input, and then has `commit` put the files in place.
    pub fn write(
        &self,
        indexes: Range<u64>,
        Outputs {
            mut cases,
            mut answers,
        }: Outputs,
        commit: fn(&mut Destination) -> anyhow::Result<()>,
        progress: &Progress,
    ) -> anyhow::Result<()> {
        let file = File {
            indexes: indexes.clone(),
            wants_answers: answers.is_some(),
            cases_compression: cases.compression,
            answers_compression: answers.as_ref().and_then(|answers| answers.compression),
        };
        let per_piece = PIECE_BYTES.div_ceil(self.mean_case_bytes);
        let pieces = (indexes.end - indexes.start).div_ceil(per_piece);
        let spare = Pool::<Piece>::default();
        in_order(
            pieces.clamp(1, self.threads as u64) as usize,
            indexes.step_by(per_piece as usize),
            |scratch, first| {
                let indexes = first..file.indexes.end.min(first.saturating_add(per_piece));
                self.fill(spare.take(), indexes, &file, scratch)
            },
            |piece| -> anyhow::Result<()> {
                let piece = piece?;
                cases.destination.write(&piece.cases)?;
                if let Some(answers) = &mut answers {
                    answers.destination.write(&piece.answers)?;
                }
                progress.advance(piece.text_bytes, piece.count);
                spare.give(piece);
                Ok(())
            },
        )?;
        // The answers first, so that a new input never lies there without them.
        answers
            .into_iter()
            .chain([cases])
            .try_for_each(|mut output| commit(&mut output.destination))
    }

    fn fill(
        &self,
        mut piece: Piece,
        indexes: Range<u64>,
        file: &File,
        scratch: &mut Scratch,
    ) -> io::Result<Piece> {
        let (format, level) = (self.generator.format(), Level::new());
        piece.cases.clear();
        piece.answers.clear();
        piece.count = indexes.end - indexes.start;
        if format.has_count && indexes.start == file.indexes.start {
            writeln!(piece.cases, "{}", file.indexes.end - file.indexes.start)?;
        }
        for index in indexes {
            let case = self.generator.draw(index, &mut scratch.canvas);
            write_case(&mut piece.cases, format, &case);
            if file.wants_answers {
                let answer = scratch.searcher.search_at(level, &case);
                write_judge_line(
                    &mut piece.answers,
                    format,
                    index - file.indexes.start + 1,
                    answer,
                );
            }
        }
        piece.text_bytes = piece.cases.len() as u64;
        if let Some(compression) = file.cases_compression {
            scratch.packer.pack(&mut piece.cases, compression)?;
        }
        if let Some(compression) = file.answers_compression {
            scratch.packer.pack(&mut piece.answers, compression)?;
        }
        Ok(piece)
    }
}
