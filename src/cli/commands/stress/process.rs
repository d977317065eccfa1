//! The user's command, as the program under test.

use std::ffi::OsString;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use gridwave::internals::{Program, Reply, Trial, Verdict};

use crate::child::{self, Fate, Limits};

/// A program and its arguments. The status of a crash is the one that `wait` gives.
pub struct Process<'a>(pub &'a [OsString]);

impl Program for Process<'_> {
    fn run(
        &self,
        trial: &Trial,
        time: Duration,
        is_unwanted: &(dyn Fn() -> bool + Sync),
    ) -> io::Result<Option<Reply>> {
        let limits = Limits {
            time,
            stdout_bytes: (1 << 20) + 64 * trial.case_count() as u64,
            is_unwanted,
        };
        let mut stdout = Vec::new();
        let finished = child::stdin_of(&trial.text)
            .and_then(|stdin| child::run(self.0, stdin, &mut stdout, limits))
            .map_err(io::Error::other)?;
        let failure = match finished.fate {
            Fate::Unwanted => return Ok(None),
            Fate::TimedOut => Some(Verdict::Timeout(time)),
            Fate::Flooded => Some(Verdict::Flood),
            Fate::Exited(status) if status.success() => None,
            Fate::Exited(status) => Some(Verdict::Crash(status.into_raw())),
        };
        Ok(Some(Reply {
            failure,
            stdout,
            stderr: finished.stderr,
            wall: finished.wall,
        }))
    }
}
