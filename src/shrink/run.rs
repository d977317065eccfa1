//! One run of the program under test, and the verdict on it.

use std::sync::Arc;
use std::time::Duration;

use super::trial::Trial;

/// How a run went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It gave the right answers and no more.
    Right,
    /// An answer was wrong, missing or extra.
    Wrong,
    /// It failed by itself, with a status that means something to the caller alone.
    Crash(i32),
    /// It was stopped after this long.
    Timeout(Duration),
    /// It was stopped for printing too much.
    Flood,
}

impl Verdict {
    pub(super) fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    /// What a judge would call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right answer",
            Self::Wrong => "wrong answer",
            Self::Crash(_) => "crash",
            Self::Timeout(_) => "timeout",
            Self::Flood => "too much output",
        }
    }
}

/// A program's run on one input.
#[derive(Clone)]
pub struct ProgramRun {
    /// The input.
    pub trial: Arc<Trial>,
    /// How it went.
    pub verdict: Verdict,
    /// The first case without a right answer, or else the last; from 0.
    pub suspect: usize,
    /// What was printed from there on.
    pub printed: Vec<u8>,
    /// What the program said besides.
    pub stderr: Vec<u8>,
    pub(super) wall: Duration,
}

impl ProgramRun {
    pub(super) fn failed(&self) -> bool {
        self.verdict != Verdict::Right
    }

    pub(super) fn timed_out(&self) -> bool {
        matches!(self.verdict, Verdict::Timeout(_))
    }

    /// Whether the output points at a case. A program that dies takes its buffered answers along.
    pub fn has_suspect(&self) -> bool {
        self.verdict == Verdict::Wrong || self.suspect > 0 || !self.printed.is_empty()
    }

    /// The case to blame. Once an input is shrunk, nothing follows the case that kills a program.
    pub fn culprit(&self) -> usize {
        match self.has_suspect() {
            true => self.suspect,
            false => self.trial.cases.len() - 1,
        }
    }
}
