//! Running the caller's program, and judging what it prints.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::race::IsUnwanted;
use super::run::{ProgramRun, Verdict};
use super::trial::Trial;
use crate::batch::lock;
use crate::judge::FirstDifference;
use crate::search::Solver;

/// Whatever is under test: a process, or a function.
pub trait Program: Sync {
    /// Answers `trial` within `time`. It may give up, with no reply, once `is_unwanted` says so.
    /// An error means that it could not be run, and ends the hunt.
    fn run(
        &self,
        trial: &Trial,
        time: Duration,
        is_unwanted: IsUnwanted,
    ) -> io::Result<Option<Reply>>;
}

/// What came of running a [`Program`].
#[derive(Debug, Default)]
pub struct Reply {
    /// The crash, timeout or flood that ended it, if any. Otherwise its answers decide.
    pub failure: Option<Verdict>,
    /// Its answers.
    pub stdout: Vec<u8>,
    /// What it said besides.
    pub stderr: Vec<u8>,
    /// How long it took.
    pub wall: Duration,
}

/// A program, and how to run it.
pub struct Tester<'a> {
    program: &'a dyn Program,
    timeout: Option<Duration>,
    pub(super) jobs: usize,
    /// The shortest run so far that ended by itself, which is about what starting costs.
    quickest: Mutex<Option<Duration>>,
}

impl<'a> Tester<'a> {
    /// Up to `jobs` runs go on at once, each for at most `timeout`.
    pub fn new(program: &'a dyn Program, jobs: usize, timeout: Option<Duration>) -> Self {
        Self {
            program,
            timeout,
            jobs,
            quickest: Mutex::default(),
        }
    }

    /// By default, long enough for a right answer in Python.
    pub(super) fn time_limit(&self, trial: &Trial) -> Duration {
        let default = Duration::from_secs(5 + trial.text.len() as u64 / 100_000);
        self.timeout.unwrap_or(default)
    }

    pub(super) fn start_up_time(&self) -> Option<Duration> {
        *lock(&self.quickest)
    }

    /// Runs the program under the full time limit.
    pub(super) fn run(
        &self,
        trial: &Arc<Trial>,
        is_unwanted: IsUnwanted,
    ) -> io::Result<Option<ProgramRun>> {
        self.run_for(trial, self.time_limit(trial), is_unwanted)
    }

    /// Runs the program for at most `time`. There is no result if the run became unwanted.
    pub(super) fn run_for(
        &self,
        trial: &Arc<Trial>,
        time: Duration,
        is_unwanted: IsUnwanted,
    ) -> io::Result<Option<ProgramRun>> {
        let Some(reply) = self.program.run(trial, time, is_unwanted)? else {
            return Ok(None);
        };
        if let None | Some(Verdict::Crash(_)) = reply.failure {
            let mut quickest = lock(&self.quickest);
            *quickest = Some(quickest.map_or(reply.wall, |it| it.min(reply.wall)));
        }
        let mut solver = Solver::new();
        let right = (0..trial.cases.len()).map(|index| trial.answer(index, &mut solver));
        let first = FirstDifference::of(reply.stdout, right, trial.format.style);
        let by_answers = if first.exists {
            Verdict::Wrong
        } else {
            Verdict::Right
        };
        Ok(Some(ProgramRun {
            trial: trial.clone(),
            verdict: reply.failure.unwrap_or(by_answers),
            suspect: first.index,
            printed: first.rest,
            stderr: reply.stderr,
            wall: reply.wall,
        }))
    }
}
