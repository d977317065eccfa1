//! What a part stores for one chunk of its range. `docs/cluster.md` has the layout.
//!
//! A judge-sized case takes three bytes: its answer, its rows and its columns. Its line is stored
//! only where it does not follow from the case before.
//!
//! Decoding trusts nothing: every offset, line and count is held to what the input's size allows,
//! so the ledger can use a decoded run as it would a worker's.

use std::ops::Range;

use super::label::take;
use crate::batch::run::{MAX_REPORTED, Place, Run, Skipped, Stop};
use crate::problem::{MAX_CELLS, PackedAnswer, Size};

/// The most input that one record covers.
pub const MAX_SPAN: u64 = 4 << 20;
/// The longest body. A case never takes twice the bytes of its text.
pub const MAX_BODY: u32 = 2 * MAX_SPAN as u32;
/// The most runs in one record.
pub const MAX_RUNS: usize = 8;
/// The length of a body, the length of its chunk, and the chunk's hash.
pub const HEAD_BYTES: usize = 12;

/// A chunk of the input and the runs that start in it, in order.
#[derive(Debug)]
pub struct Record {
    pub chunk: Range<u64>,
    /// The CRC-32 of the chunk.
    pub hash: u32,
    pub runs: Vec<Run>,
}

/// A record as it is stored, whose runs have yet to be decoded.
#[derive(Debug)]
pub struct Stored {
    pub chunk: Range<u64>,
    pub hash: u32,
    pub body: Vec<u8>,
}

/// The CRC-32 of `pieces`, continued from that of the part's label.
pub fn checksum(label_checksum: u32, pieces: &[&[u8]]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(label_checksum);
    pieces.iter().for_each(|piece| hasher.update(piece));
    hasher.finalize().to_le_bytes()
}

impl Record {
    pub fn encode(&self, label_checksum: u32) -> Vec<u8> {
        let cases: usize = self.runs.iter().map(|run| run.answers.len()).sum();
        let mut out = Vec::with_capacity(4 * cases + 128);
        out.resize(HEAD_BYTES, 0);
        self.runs.iter().for_each(|run| put_run(&mut out, run));
        let (body, span) = (out.len() - HEAD_BYTES, self.chunk.end - self.chunk.start);
        let head = [body as u32, span as u32, self.hash].map(u32::to_le_bytes);
        out[..HEAD_BYTES].copy_from_slice(head.as_flattened());
        out.extend(checksum(label_checksum, &[&out]));
        out
    }
}

/// Appends `number` as LEB128: seven bits a byte, low ones first.
#[inline]
fn put(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Version 1 has no answer 0: that number means no escape.
fn stored_answer(answer: PackedAnswer) -> u32 {
    match answer {
        PackedAnswer::MALFORMED => u32::MAX,
        answer => answer.number().unwrap_or(0),
    }
}

fn answer_of(stored: u32) -> Option<PackedAnswer> {
    match stored {
        0 => Some(PackedAnswer::NONE),
        u32::MAX => Some(PackedAnswer::MALFORMED),
        number => (u64::from(number) <= MAX_CELLS).then_some(PackedAnswer::of(number)),
    }
}

fn put_run(out: &mut Vec<u8>, run: &Run) {
    let (cases, is_blocked) = (run.answers.len() as u64, run.stop == Stop::Blocked);
    for number in [run.start, run.end, run.lines, is_blocked.into(), cases] {
        put(out, number);
    }
    let mut next_line = 0;
    for (answer, place) in run.answers.iter().zip(&run.places) {
        let (rows, blank_lines) = (u64::from(place.rows), place.line - next_line);
        put(out, stored_answer(*answer).into());
        put(out, place.cols.into());
        put(out, 2 * rows + u64::from(blank_lines > 0));
        if blank_lines > 0 {
            put(out, blank_lines);
        }
        next_line = place.line + 1 + rows;
    }
    for tally in run.oddities {
        put(out, tally.count);
        put(out, tally.first_line);
    }
    put(out, run.skipped.len() as u64);
    for skipped in &run.skipped {
        for number in [skipped.index, skipped.offset, skipped.line] {
            put(out, number);
        }
    }
}

impl Stored {
    /// Its runs, unless they could not be those of an input of `size` bytes.
    pub fn runs(&self, size: u64, wants_places: bool) -> Option<Vec<Run>> {
        let (mut numbers, mut runs) = (Numbers(&self.body), Vec::new());
        while !numbers.0.is_empty() {
            let earliest = runs.last().map_or(self.chunk.start, |run: &Run| run.end);
            let run = numbers.run(size, wants_places)?;
            if !(earliest..self.chunk.end).contains(&run.start) || runs.len() == MAX_RUNS {
                return None;
            }
            runs.push(run);
        }
        Some(runs)
    }
}

/// LEB128 numbers that have yet to be read.
struct Numbers<'a>(&'a [u8]);

impl Numbers<'_> {
    /// The next number, if it is at most `most`.
    #[inline]
    fn up_to(&mut self, most: u64) -> Option<u64> {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let [byte] = take(&mut self.0)?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return (number <= most).then_some(number);
            }
        }
        None
    }

    fn run(&mut self, size: u64, wants_places: bool) -> Option<Run> {
        let (start, end) = (self.up_to(size)?, self.up_to(size)?);
        let lines = self.up_to(end.checked_sub(start)?)?;
        let mut run = Run {
            start,
            end,
            lines,
            stop: [Stop::Done, Stop::Blocked][self.up_to(1)? as usize],
            ..Run::default()
        };
        let cases = self.up_to(self.0.len() as u64 / 3)?;
        self.cases(&mut run, cases, wants_places)?;
        for tally in &mut run.oddities {
            (tally.count, tally.first_line) = (self.up_to(cases)?, self.up_to(lines)?);
        }
        for _ in 0..self.up_to(run.stats.malformed.min(MAX_REPORTED as u64))? {
            run.skipped.push(Skipped {
                index: self.up_to(cases - 1)?,
                offset: self.up_to(end).filter(|&offset| offset >= start)?,
                line: self.up_to(lines)?,
            });
        }
        Some(run)
    }

    fn cases(&mut self, run: &mut Run, cases: u64, wants_places: bool) -> Option<()> {
        run.answers.reserve_exact(cases as usize);
        run.places
            .reserve_exact(if wants_places { cases as usize } else { 0 });
        let (mut next_line, mut rows, mut cols) = (0, 0, 0);
        for _ in 0..cases {
            let answer = answer_of(self.up_to(u32::MAX.into())? as u32)?;
            cols = self.up_to(MAX_CELLS)?;
            let rows_and_flag = self.up_to(2 * MAX_CELLS + 1)?;
            let line = match rows_and_flag % 2 {
                0 => next_line,
                _ => next_line + self.up_to(run.lines - next_line)?,
            };
            rows = rows_and_flag / 2;
            next_line = line + 1 + rows;
            if next_line > run.lines || !(1..=MAX_CELLS).contains(&(rows * cols)) {
                return None;
            }
            run.answers.push(answer);
            run.stats.malformed += u64::from(answer == PackedAnswer::MALFORMED);
            if wants_places {
                let (rows, cols) = (rows as u32, cols as u32);
                run.places.push(Place { line, rows, cols });
            }
        }
        run.stats.cases = cases;
        // The ledger asks only for the sides, to tell whether a row too many follows.
        run.last_header = (cases > 0).then_some(Size {
            rows: rows as usize,
            cols: cols as usize,
        });
        Some(())
    }
}
