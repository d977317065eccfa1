//! Timing somebody else's program. A time counts only if the answers are right.

use std::ffi::OsString;
use std::fs::File;
use std::io::Seek;
use std::time::Duration;

use anyhow::Context;
use gridwave::internals::{Format, Stream, visible};

use super::workload::Workload;
use crate::child::{self, Ending, Limits};
use crate::commands::solve::expect::{Difference, Entries, Matcher};
use crate::message::printable;

#[derive(Clone, Debug)]
pub struct Peer {
    /// The command as it was typed; safe to print.
    pub name: String,
    argv: Vec<OsString>,
}

/// Why a peer has no time.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{status}: {detail}")]
pub struct Failure {
    /// `wrong`, `crashed` or `timeout`.
    pub status: &'static str,
    /// Safe to print.
    pub detail: String,
}

impl Peer {
    pub fn parse(command: &str) -> Result<Self, &'static str> {
        let words = shlex::split(command).ok_or("it ends inside quotes, or in a backslash")?;
        if words.is_empty() {
            return Err("expected a command");
        }
        Ok(Self {
            name: printable(command),
            argv: words.into_iter().map(Into::into).collect(),
        })
    }

    /// Runs it once, and then checks what it printed. It is an error if it cannot be started.
    pub fn time(
        &self,
        workload: &Workload,
        timeout: Option<Duration>,
    ) -> anyhow::Result<Result<Duration, Failure>> {
        let limits = Limits {
            time: timeout.unwrap_or(Duration::from_secs(10 + workload.bytes / 2_000_000)),
            stdout_bytes: 4 * workload.answer_bytes + (1 << 20),
            is_unwanted: &|| false,
        };
        let mut printed = tempfile::tempfile().context("cannot write a temporary file")?;
        let finished = child::run(&self.argv, workload.reopen()?, &mut printed, limits)?;
        let (status, detail) = match finished.ending {
            Ending::Exited(status) if status.success() => {
                return Ok(verify(workload, printed)?.map(|()| finished.wall));
            }
            Ending::Exited(status) => (
                "crashed",
                format!("{status}{}", last_words(&finished.stderr)),
            ),
            Ending::Flooded => ("wrong", "it printed far more than the answers".into()),
            Ending::TimedOut | Ending::Unwanted => (
                "timeout",
                format!("stopped after {:?}; --timeout allows longer", limits.time),
            ),
        };
        Ok(Err(Failure { status, detail }))
    }
}

/// Compares as `solve --expect` does, up to the first difference.
fn verify(workload: &Workload, mut printed: File) -> anyhow::Result<Result<(), Failure>> {
    printed.rewind()?;
    let mut matcher = Matcher::new(Entries::new(Stream::new(printed)), "its output".into());
    let stop = |difference: Difference| Err(anyhow::Error::msg(describe(&difference)));
    // Output that cannot even be decoded is as wrong as any other.
    let wrong = |error: anyhow::Error| Failure {
        status: "wrong",
        detail: error.to_string(),
    };
    let config = gridwave::internals::Config {
        problem: Some(workload.problem),
        ..Default::default()
    };
    let (input, mut verdict) = (gridwave::Input::from_file(workload.reopen()?)?, Ok(()));
    let mut report = gridwave::internals::solve(
        input,
        &config,
        Some(gridwave::AnswerFormat::Judge),
        true,
        &mut |solved, right| {
            verdict = matcher.compare(&solved, right, &mut { stop });
            verdict
                .as_ref()
                .map_err(|_| std::io::ErrorKind::Other.into())
                .copied()
        },
    );
    if verdict.is_ok() {
        crate::source::ending(&workload.name, &mut report)?;
    }
    Ok(verdict
        .and_then(|()| matcher.finish(Format::of(workload.problem), &mut { stop }))
        .map_err(wrong))
}

fn describe(difference: &Difference) -> String {
    match difference {
        Difference::Wrong(right, entry) => {
            let (case, right, found) = (right.case, visible(right.text), entry.printable());
            format!("case {case}: expected `{right}`, found `{found}`")
        }
        Difference::Missing(right) => format!("case {} has no answer", right.case),
        Difference::Extra(entry) => format!("line {}: extra `{}`", entry.line, entry.printable()),
    }
}

/// The last line of a crash's message that is not indented: the cause, in a Python or Java trace.
fn last_words(stderr: &[u8]) -> String {
    let mut lines = stderr.rsplit(|&byte| byte == b'\n');
    let line = lines.find(|line| line.first().is_some_and(|byte| !byte.is_ascii_whitespace()));
    line.map_or_else(String::new, |line| {
        format!(
            ", after `{}`",
            visible(line[..line.len().min(120)].trim_ascii())
        )
    })
}
