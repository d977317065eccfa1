//! The public face of a run.

use std::io::{self, Read};
use std::path::Path;

use super::{Plan, available_threads, solve};
use crate::input::Input;
use crate::parse::{InputError, Warning};
use crate::problem::{Answer, Problem};
use crate::search::Engine;

/// Solves whole inputs in parallel, in bounded memory, and delivers the answers in order.
///
/// An input may be plain text, UTF-16 with a byte-order mark, or either in gzip or zstd. Each
/// `solve_` method calls `on_answer` once for each case, with its number from 1. The calls come in
/// order and one at a time, but from any of the threads. If one fails, the run stops.
///
/// The answers, warnings and error are the same whatever the threads, the engine or the way the
/// input is read. The error is the first in the input, and every answer before it is delivered.
///
/// ```
/// use gridwave::{Answer, Batch, Problem};
///
/// let input = "2\n1 3\nS.D\n1 3\nSXD\n";
/// let mut answers = Vec::new();
/// let summary = Batch::new().threads(2).solve_bytes(input.as_bytes(), |_, answer| {
///     answers.push(answer);
///     Ok(())
/// })?;
/// assert_eq!(answers, [Answer::Escape(2), Answer::NoEscape]);
/// assert_eq!(summary.problem(), Problem::Swea7793);
/// # Ok::<(), gridwave::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Batch {
    plan: Plan,
}

/// What a finished run found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    problem: Problem,
    cases: u64,
    warnings: Vec<Warning>,
}

/// Why a run ended early.
///
/// ```
/// use gridwave::{Batch, Error};
///
/// let outcome = Batch::new().solve_bytes(b"1\n2 2\nS.\n?D\n", |_, _| Ok(()));
/// let Err(Error::Input(error)) = outcome else { panic!("the `?` is refused") };
/// assert_eq!((error.line(), error.column(), error.case()), (4, 1, Some(1)));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed.
    #[error(transparent)]
    Input(InputError),
    /// The input could not be opened or read, or is a cut or corrupt archive.
    #[error("cannot read the input")]
    Read(#[source] io::Error),
    /// The file was truncated or rewritten during the run.
    #[error("the input changed while it was being read")]
    Changed,
    /// The callback failed, with this error.
    #[error("cannot deliver the answers")]
    Deliver(#[source] io::Error),
}

impl Batch {
    /// A batch that detects the problem, and uses [`Engine::Auto`] on every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads inputs as `problem` rather than detect it.
    #[must_use]
    pub fn problem(mut self, problem: Problem) -> Self {
        self.plan.problem = Some(problem);
        self
    }

    /// Searches with `engine`.
    #[must_use]
    pub fn engine(mut self, engine: Engine) -> Self {
        self.plan.engine = Some(engine);
        self
    }

    /// Solves on up to `threads` threads, the calling one included; 0 means one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.plan.threads = if threads == 0 {
            available_threads()
        } else {
            threads.min(Plan::MAX_THREADS)
        };
        self
    }

    /// Solves an input that is in memory.
    pub fn solve_bytes(
        &self,
        input: &[u8],
        on_answer: impl FnMut(u64, Answer) -> io::Result<()> + Send,
    ) -> Result<Summary, Error> {
        self.solve(Input::from_bytes(input), on_answer)
    }

    /// Solves a file, through a memory map where that is possible.
    ///
    /// If another process truncates a mapped file, Unix ends this one with `SIGBUS`; the library
    /// installs no handler. Where that can happen, use [`solve_reader`](Self::solve_reader).
    ///
    /// ```
    /// use std::io::Write;
    ///
    /// let mut out = Vec::new();
    /// gridwave::Batch::new().solve_file("datasets/swea1953/edge-cases.in", |case, answer| {
    ///     writeln!(out, "#{case} {}", answer.value().unwrap_or(0))
    /// })?;
    /// assert_eq!(out, std::fs::read("datasets/swea1953/edge-cases.ans")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_file(
        &self,
        path: impl AsRef<Path>,
        on_answer: impl FnMut(u64, Answer) -> io::Result<()> + Send,
    ) -> Result<Summary, Error> {
        self.solve(
            Input::open(path.as_ref(), true).map_err(Error::Read)?,
            on_answer,
        )
    }

    /// Solves a stream. Answers come as their cases arrive.
    ///
    /// The reader moves to a thread of its own, so that a run can end while a read is blocked. It
    /// is dropped once that read returns.
    ///
    /// ```
    /// use gridwave::{Answer, Batch, Problem};
    ///
    /// let reader = std::io::Cursor::new("3 3\n#F#\n#J.\n###\n");
    /// let summary = Batch::new().problem(Problem::Boj4179).solve_reader(reader, |case, answer| {
    ///     assert_eq!((case, answer), (1, Answer::Escape(2)));
    ///     Ok(())
    /// })?;
    /// assert_eq!(summary.cases(), 1);
    /// # Ok::<(), gridwave::Error>(())
    /// ```
    pub fn solve_reader(
        &self,
        reader: impl Read + Send + 'static,
        on_answer: impl FnMut(u64, Answer) -> io::Result<()> + Send,
    ) -> Result<Summary, Error> {
        self.solve(Input::from_reader(reader), on_answer)
    }

    fn solve(
        &self,
        input: Input,
        mut on_answer: impl FnMut(u64, Answer) -> io::Result<()> + Send,
    ) -> Result<Summary, Error> {
        let outcome = solve(
            input,
            &self.plan,
            |_, (): &mut ()| {},
            |solved, ()| {
                let answers = solved
                    .answers
                    .iter()
                    .filter_map(|answer| solved.preamble.format.family.unpack(*answer));
                (solved.first_case..)
                    .zip(answers)
                    .try_for_each(|(case, answer)| on_answer(case, answer))
            },
        );
        match (outcome.error, outcome.preamble) {
            (Some(error), _) => Err(error),
            (None, Some(preamble)) => Ok(Summary {
                problem: preamble.format.problem,
                cases: outcome.stats.cases,
                warnings: outcome.warnings,
            }),
            (None, None) => unreachable!("only an error ends a run before its preamble"),
        }
    }
}

impl Summary {
    /// The problem, as given or detected.
    pub fn problem(&self) -> Problem {
        self.problem
    }

    /// How many cases were answered.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// What was unusual about the input, in the order of the first lines concerned.
    ///
    /// ```
    /// let input = b"1\n1 2\nSD\n#1 1\n";
    /// let summary = gridwave::Batch::new().solve_bytes(input, |_, _| Ok(()))?;
    /// let warning = &summary.warnings()[0];
    /// assert_eq!(warning.line(), 4);
    /// assert_eq!(warning.to_string(), "ignored 1 line after the last case");
    /// # Ok::<(), gridwave::Error>(())
    /// ```
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
