//! Shards as the tasks of Slurm job arrays.

mod array;
mod queue;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Context;

use self::array::{Array, LOGS, array_limit};
use self::queue::{LiveJobs, SlurmJob};
use super::scheduler::{JobsState, Scheduler, Submission, last_lines};
use crate::message::{self, counted, printable};
use crate::signals::{OnSignal, on_signal};

/// The states that a task never leaves by itself.
const ENDED: [&str; 10] = [
    "BOOT_FAIL",
    "CANCELLED",
    "COMPLETED",
    "DEADLINE",
    "FAILED",
    "NODE_FAIL",
    "OUT_OF_MEMORY",
    "PREEMPTED",
    "REVOKED",
    "TIMEOUT",
];

pub struct Slurm<'a> {
    submission: &'a Submission,
    arrays: Vec<Array>,
    queue: LiveJobs,
    /// The job of each array that has been submitted.
    jobs: Vec<SlurmJob>,
    /// The last state seen of each shard. Slurm forgets a task some minutes after it ends.
    states: HashMap<u32, String>,
    started: Instant,
    next_poll: Instant,
    has_warned: bool,
    ending: Option<JobsState>,
    _on_signal: OnSignal,
}

impl<'a> Slurm<'a> {
    pub fn new(submission: &'a Submission) -> Self {
        let queue = LiveJobs::default();
        let shared = queue.clone();
        Self {
            submission,
            arrays: Array::split(&submission.indices, array_limit()),
            queue,
            jobs: Vec::new(),
            states: HashMap::new(),
            started: Instant::now(),
            next_poll: Instant::now(),
            has_warned: false,
            ending: None,
            _on_signal: on_signal(move || shared.cancel_for_good()),
        }
    }

    fn log(&self, index: u32) -> PathBuf {
        self.submission
            .folder
            .join(LOGS)
            .join(format!("{index}.log"))
    }

    fn remove_logs(&self, indices: impl Iterator<Item = u32>) {
        // A log that stays does no harm.
        for index in indices {
            let _ = fs::remove_file(self.log(index));
        }
        let _ = fs::remove_dir(self.submission.folder.join(LOGS));
    }

    /// Asks for the state of every task, and gives whether any has yet to end.
    fn poll(&mut self) -> io::Result<bool> {
        let mut is_busy = false;
        for (array, job) in self.arrays.iter().zip(&self.jobs) {
            for (task, state) in job.tasks()? {
                is_busy |= !ENDED.contains(&state.as_str());
                if let Some(task) = task {
                    self.states.insert(array.offset.saturating_add(task), state);
                }
            }
        }
        Ok(is_busy)
    }
}

impl Scheduler for Slurm<'_> {
    fn commands(&self) -> Vec<Command> {
        self.arrays
            .iter()
            .map(|array| array.sbatch(self.submission))
            .collect()
    }

    fn submit(&mut self) -> anyhow::Result<()> {
        // Those of an earlier run could be mistaken for this one's.
        self.remove_logs(self.submission.indices.iter().copied());
        for array in &self.arrays {
            let job = self.queue.submit(array.sbatch(self.submission))?;
            let shards = counted(array.tasks.len() as u64, "shard");
            message::note(format_args!("submitted {shards} as Slurm job {}", job.id));
            self.jobs.push(job);
        }
        Ok(())
    }

    fn state(&mut self, has_all_parts: bool) -> anyhow::Result<JobsState> {
        if has_all_parts {
            self.queue.forget();
            return Ok(JobsState::Succeeded);
        } else if self.ending.is_some() || Instant::now() < self.next_poll {
            return Ok(self.ending.unwrap_or(JobsState::Busy));
        }
        let polled = self.poll();
        // The controller serves a whole site, so a long wait asks it seldom.
        let pause = self.started.elapsed() / 4;
        self.next_poll =
            Instant::now() + pause.clamp(Duration::from_secs(1), Duration::from_secs(30));
        match polled {
            Ok(true) => return Ok(JobsState::Busy),
            Ok(false) => self.queue.forget(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Err(error).context("cannot run `squeue`");
            }
            // Jobs outlive a restart of the controller.
            Err(error) => {
                if !std::mem::replace(&mut self.has_warned, true) {
                    message::warning(format_args!("still waiting, though squeue failed: {error}"));
                }
                return Ok(JobsState::Busy);
            }
        }
        let has_failed = |state: &String| state != "COMPLETED" && ENDED.contains(&state.as_str());
        let ending = match self.states.values().any(has_failed) {
            true => JobsState::Failed,
            false => JobsState::Succeeded,
        };
        Ok(*self.ending.insert(ending))
    }

    fn last_words(&self, index: u32) -> Vec<String> {
        let Some((array, job)) = self
            .arrays
            .iter()
            .zip(&self.jobs)
            .rfind(|(it, _)| it.offset <= index)
        else {
            return Vec::new();
        };
        let task = index - array.offset;
        let log = self.log(index);
        let mut lines = match read_end(&log) {
            Ok(end) => last_lines(&end),
            Err(_) => vec![format!(
                "it left no {}: did it start, and does its node see that folder?",
                printable(log)
            )],
        };
        let state = self
            .states
            .get(&index)
            .filter(|state| ENDED.contains(&state.as_str()));
        lines.extend(state.map(|state| format!("Slurm job {}_{task} ended as {state}", job.id)));
        lines
    }

    fn tidy_up(&self) {
        // Also those of the shards that succeeded in an earlier run, in which others failed.
        self.remove_logs(1..=self.submission.count);
    }
}

impl Drop for Slurm<'_> {
    fn drop(&mut self) {
        self.queue.cancel();
    }
}

fn read_end(log: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut end) = (File::open(log)?, Vec::new());
    file.seek(SeekFrom::Start(
        file.metadata()?.len().saturating_sub(16 << 10),
    ))?;
    file.read_to_end(&mut end)?;
    Ok(end)
}
