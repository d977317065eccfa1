//! One run of the program under test, and the verdict on it.

use std::ffi::OsString;
use std::process::ExitStatus;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use gridwave::Solver;
use gridwave::internals::{Format, PackedAnswer, write_judge_line};

use super::board::{Board, text_of};
use super::race::IsUnwanted;
use crate::child::{self, Ending, Limits};

/// An input, and the cases in it.
pub struct Trial {
    /// At least one.
    pub boards: Vec<Board>,
    pub text: Vec<u8>,
}

impl Trial {
    pub fn of(boards: Vec<Board>, format: &Format) -> Arc<Self> {
        let text = text_of(&boards, format);
        Arc::new(Self { boards, text })
    }

    /// The line that a right program prints for `case`, counted from 0.
    pub fn answer(&self, case: usize, format: &Format, solver: &mut Solver) -> Vec<u8> {
        let answer = solver.solve(&self.boards[case].to_case(format)).value();
        let (answer, mut line) = (
            answer.map_or(PackedAnswer::NONE, PackedAnswer::of),
            Vec::new(),
        );
        write_judge_line(&mut line, format, case as u64 + 1, answer);
        line
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    Wrong,
    Crash(ExitStatus),
    Timeout(Duration),
    Flood,
}

impl Verdict {
    pub fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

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

#[derive(Clone)]
pub struct Run {
    pub trial: Arc<Trial>,
    pub verdict: Verdict,
    /// The first case without a right answer, or else the last; from 0.
    pub suspect: usize,
    /// What was printed from there on.
    pub printed: Vec<u8>,
    pub stderr: Vec<u8>,
    pub wall: Duration,
}

impl Run {
    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Right
    }

    pub fn timed_out(&self) -> bool {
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
            false => self.trial.boards.len() - 1,
        }
    }
}

pub struct Judge<'a> {
    pub format: &'static Format,
    pub command: &'a [OsString],
    /// The user's limit for each run.
    pub timeout: Option<Duration>,
    /// How many runs may go on at once.
    pub jobs: usize,
    /// The shortest run so far that ended by itself, which is about what starting costs.
    pub quickest: Mutex<Option<Duration>>,
}

impl Judge<'_> {
    /// By default, long enough for a right answer in Python.
    pub fn time_limit(&self, trial: &Trial) -> Duration {
        let default = Duration::from_secs(5 + trial.text.len() as u64 / 100_000);
        self.timeout.unwrap_or(default)
    }

    pub fn start_up_time(&self) -> Option<Duration> {
        *self.quickest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs the program for at most `time`. There is no result if the run became unwanted.
    pub fn run(
        &self,
        trial: Arc<Trial>,
        time: Duration,
        is_unwanted: IsUnwanted,
    ) -> anyhow::Result<Option<Run>> {
        let limits = Limits {
            time,
            stdout_bytes: (1 << 20) + 64 * trial.boards.len() as u64,
            is_unwanted,
        };
        let mut stdout = Vec::new();
        let stdin = child::stdin_of(&trial.text)?;
        let finished = child::run(self.command, stdin, &mut stdout, limits)?;
        if let Ending::Exited(_) = finished.ending {
            let mut quickest = self.quickest.lock().unwrap_or_else(PoisonError::into_inner);
            *quickest = Some(quickest.map_or(finished.wall, |it| it.min(finished.wall)));
        }

        let mut solver = Solver::new();
        let answers =
            (0..trial.boards.len()).map(|case| trial.answer(case, self.format, &mut solver));
        let (suspect, expected, printed) = first_difference(answers, &stdout);
        let verdict = match finished.ending {
            Ending::Unwanted => return Ok(None),
            Ending::TimedOut => Verdict::Timeout(time),
            Ending::Flooded => Verdict::Flood,
            Ending::Exited(status) if !status.success() => Verdict::Crash(status),
            Ending::Exited(_) if words(printed).eq(words(&expected)) => Verdict::Right,
            Ending::Exited(_) => Verdict::Wrong,
        };
        Ok(Some(Run {
            verdict,
            suspect,
            printed: printed.trim_ascii().to_vec(),
            stderr: finished.stderr,
            wall: finished.wall,
            trial,
        }))
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    (text.split(u8::is_ascii_whitespace)).filter(|word| !word.is_empty())
}

/// The first of `answers` that `output` does not go on with, or else the last: its index, its
/// text, and the output from there on.
fn first_difference(
    answers: impl Iterator<Item = Vec<u8>>,
    mut output: &[u8],
) -> (usize, Vec<u8>, &[u8]) {
    let mut difference = (0, Vec::new(), output);
    for (index, answer) in answers.enumerate() {
        let rest = words(&answer).try_fold(output, |rest, word| {
            let rest = rest.trim_ascii_start().strip_prefix(word)?;
            rest.first()
                .is_none_or(u8::is_ascii_whitespace)
                .then_some(rest)
        });
        difference = (index, answer, output);
        match rest {
            Some(rest) => output = rest,
            None => break,
        }
    }
    difference
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_compared_word_by_word() {
        let difference = |output: &'static str| {
            let answers = ["#1 5\n", "#2 GAME OVER\n", "#3 7\n"].map(Vec::from);
            let (index, _, rest) = first_difference(answers.into_iter(), output.as_bytes());
            (index, str::from_utf8(rest).unwrap().trim())
        };
        assert_eq!(difference("#1  5 \r\n\n#2 GAME\tOVER #3 7"), (2, "#3 7"));
        assert_eq!(difference("#1 55\n"), (0, "#1 55"));
        assert_eq!(difference("#15\n"), (0, "#15"));
        assert_eq!(difference("#1 5\n#2 GAME\n#3 7\n"), (1, "#2 GAME\n#3 7"));
        assert_eq!(difference("#1 5\n"), (1, ""));
    }
}
