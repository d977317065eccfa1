//! Submitting, watching and cancelling Slurm jobs, so that no signal leaves one behind.

use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, bail};
use gridwave::internals::{lock, visible};

use crate::commands::cluster::scheduler::{last_lines, not_started, wait_or_kill};
use crate::message;

const ADVICE: &str = "run this on a machine that submits Slurm jobs, or use `--via parallel`";

#[derive(Clone, Debug)]
pub struct SlurmJob {
    pub id: u64,
    cluster: Option<String>,
}

impl SlurmJob {
    /// Reads what `sbatch --parsable` printed: `ID` or `ID;CLUSTER`, maybe among a site's notices.
    fn of(sbatch: &mut Child) -> Option<Self> {
        let mut output = Vec::new();
        sbatch.stdout.take()?.read_to_end(&mut output).ok()?;
        String::from_utf8_lossy(&output)
            .lines()
            .rev()
            .find_map(|line| {
                let mut fields = line.trim().split(';');
                let id = fields.next()?.parse().ok()?;
                let cluster = fields.next().map(String::from);
                Some(Self { id, cluster })
            })
    }

    /// Runs `program` on the job's cluster, without the user's default filters, which could hide it.
    fn ask(&self, program: &str, args: &[&str]) -> io::Result<Vec<u8>> {
        let mut command = Command::new(program);
        let prefix = program.to_uppercase() + "_";
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(prefix.as_bytes()) {
                command.env_remove(name);
            }
        }
        // In a group of its own, a second Ctrl-C does not reach it.
        command.process_group(0).stdin(Stdio::null());
        command.args(self.cluster.iter().map(|name| format!("--clusters={name}")));
        let output = command.args(args).output()?;
        match output.status.success() {
            true => Ok(output.stdout),
            false => Err(io::Error::other(last_lines(&output.stderr).join("; "))),
        }
    }

    /// The state of each task that Slurm still remembers, with its id if that is plain.
    pub fn tasks(&self) -> io::Result<Vec<(Option<u32>, String)>> {
        let job = format!("--jobs={}", self.id);
        let args = [
            "--noheader",
            "--array",
            "--states=all",
            "--format=%K|%T",
            &job,
        ];
        let listing = match self.ask("squeue", &args) {
            Err(error) if error.to_string().contains("Invalid job id") => Vec::new(),
            listing => listing?,
        };
        let task = |line: &str| {
            let (id, state) = line.trim().split_once('|')?;
            Some((id.parse().ok(), visible(state.as_bytes())))
        };
        Ok(String::from_utf8_lossy(&listing)
            .lines()
            .filter_map(task)
            .collect())
    }
}

/// The jobs that may still be running, shared with the thread that handles signals.
#[derive(Clone, Default)]
pub struct LiveJobs(Arc<Mutex<Live>>);

#[derive(Default)]
struct Live {
    jobs: Vec<SlurmJob>,
    /// An `sbatch` whose job is not known yet.
    submitting: Option<Child>,
}

impl LiveJobs {
    pub fn submit(&self, mut sbatch: Command) -> anyhow::Result<SlurmJob> {
        // Ctrl-C must not end it between submitting a job and saying which.
        sbatch
            .process_group(0)
            .stdin(Stdio::null())
            .stdout(Stdio::piped());
        let mut live = lock(&self.0);
        let child = sbatch
            .spawn()
            .map_err(|error| not_started("sbatch", &error, ADVICE))?;
        live.submitting = Some(child);
        while let Some(child) = &mut live.submitting
            && child
                .try_wait()
                .context("cannot wait for `sbatch`")?
                .is_none()
        {
            drop(live);
            thread::sleep(Duration::from_millis(10));
            live = lock(&self.0);
        }
        match live.collect() {
            Some(job) => Ok(job),
            None => bail!("sbatch submitted no job"),
        }
    }

    /// Takes note that no job needs cancelling any more.
    pub fn forget(&self) {
        lock(&self.0).jobs.clear();
    }

    pub fn cancel(&self) {
        lock(&self.0).cancel();
    }

    /// Cancels the jobs, and halts any thread that goes on to submit another.
    pub fn cancel_for_good(&self) {
        let mut live = lock(&self.0);
        live.cancel();
        std::mem::forget(live);
    }
}

impl Live {
    /// The job of the `sbatch` that was running, if it submitted one.
    fn collect(&mut self) -> Option<SlurmJob> {
        let mut sbatch = self.submitting.take()?;
        wait_or_kill(&mut sbatch);
        SlurmJob::of(&mut sbatch).inspect(|job| self.jobs.push(job.clone()))
    }

    fn cancel(&mut self) {
        self.collect();
        for job in self.jobs.drain(..) {
            let id = job.id.to_string();
            match job.ask("scancel", &[&id]) {
                Ok(_) => message::note(format_args!("cancelled Slurm job {id}")),
                Err(error) => {
                    message::warning(format_args!("cannot cancel Slurm job {id}: {error}"))
                }
            }
        }
    }
}
