//! What a worker hands back: consecutive cases, with no idea of their numbers or lines.

use std::ops::AddAssign;

use crate::parse::{Tally, Text};
use crate::problem::{BrokenPromise, PackedAnswer, Size};

/// How many malformed cases a run that keeps going describes. The rest are only counted.
pub const MAX_REPORTED: usize = 20;

/// Text at a known offset in the input.
#[derive(Clone, Copy, Debug)]
pub struct Window<'a> {
    pub text: Text<'a>,
    pub offset: u64,
}

impl Window<'_> {
    /// Where an offset of the input lies in the text. It may lie past the end.
    pub fn index(&self, offset: u64) -> usize {
        usize::try_from(offset - self.offset).unwrap_or(usize::MAX)
    }
}

/// Where a case is, and how large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line of its header: from 1 once it is delivered, and until then from 0 within its run.
    pub line: u64,
    /// The number of rows.
    pub rows: u32,
    /// The number of columns.
    pub cols: u32,
}

/// A malformed case that was passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// Its index among the run's cases.
    pub index: u64,
    /// The offset of its header in the input.
    pub offset: u64,
    /// The lines before its header, within the run.
    pub line: u64,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stop {
    /// It got as far as it was asked to.
    #[default]
    Done,
    /// The text ended inside the next case, but the input goes on.
    NeedMoreInput,
    /// What follows is no case. Only the ledger knows whether that is an error.
    Blocked,
}

/// The results for the input from `start` to `end`, both of them line starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub start: u64,
    pub end: u64,
    pub lines: u64,
    pub stop: Stop,
    pub answers: Vec<PackedAnswer>,
    /// One for each answer, if the plan asks for them.
    pub places: Vec<Place>,
    pub last_header: Option<Size>,
    /// The cases that break each promise, in the order of [`BrokenPromise::ALL`].
    pub oddities: [Tally; BrokenPromise::ALL.len()],
    /// The first [`MAX_REPORTED`] malformed cases.
    pub skipped: Vec<Skipped>,
    pub stats: Stats,
}

/// How the work was done. Every case that is not malformed had one reader and one engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// All cases, malformed ones included.
    pub cases: u64,
    /// Malformed cases that were passed over.
    pub malformed: u64,
    /// Cases answered by the ring engine rather than the bitset engine.
    pub by_ring: u64,
    /// Cases taken by the tolerant reader rather than the vector reader.
    pub by_tolerant: u64,
    /// Bytes of text, after decoding.
    pub bytes: u64,
    /// Chunks that the input was split into.
    pub chunks: u64,
    /// Chunks that were solved from a wrong guess, and so solved again.
    pub chunks_again: u64,
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.cases += other.cases;
        self.malformed += other.malformed;
        self.by_ring += other.by_ring;
        self.by_tolerant += other.by_tolerant;
        self.bytes += other.bytes;
        self.chunks += other.chunks;
        self.chunks_again += other.chunks_again;
    }
}
