//! The `sbatch` command for a set of shards.
//!
//! A site limits the ids of an array's tasks, to 1000 unless it says otherwise. So shards beyond
//! that go into further arrays, whose tasks add an offset to their ids.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::commands::cluster::scheduler::Submission;

/// The folder, within that of the parts, where shard I keeps its stderr as `I.log`.
pub const LOGS: &str = "logs";
/// Slurm's default for `MaxArraySize`.
const DEFAULT_LIMIT: u32 = 1001;

#[derive(Debug, PartialEq, Eq)]
pub struct Array {
    /// What a task's id lacks of its shard's index.
    pub offset: u32,
    pub tasks: Vec<u32>,
}

/// What the id of every task must be less than.
pub fn array_limit() -> u32 {
    let mut scontrol = Command::new("scontrol");
    let config = scontrol
        .args(["show", "config"])
        .stdin(Stdio::null())
        .output();
    let config = config.map(|output| output.stdout).unwrap_or_default();
    limit_in(&String::from_utf8_lossy(&config))
}

fn limit_in(config: &str) -> u32 {
    let setting = |name: &str| {
        let value = config.split_once(name)?.1.trim_start_matches([' ', '=']);
        value.split([',', '\n']).next()?.trim().parse::<u32>().ok()
    };
    let size = setting("MaxArraySize").unwrap_or(DEFAULT_LIMIT);
    size.min(setting("max_array_tasks").unwrap_or(size)).max(1)
}

impl Array {
    pub fn split(indices: &[u32], limit: u32) -> Vec<Self> {
        let array = |indices: &[u32]| {
            let offset = indices[0] - indices[0] % limit;
            let tasks = indices.iter().map(|index| index - offset).collect();
            Self { offset, tasks }
        };
        indices
            .chunk_by(|a, b| a / limit == b / limit)
            .map(array)
            .collect()
    }

    pub fn sbatch(&self, submission: &Submission) -> Command {
        let mut command = Command::new("sbatch");
        // The user's arguments override those before them, but not those that the driver relies on.
        command
            .args([
                "--job-name",
                "gridwave",
                "--requeue",
                "--output",
                "/dev/null",
            ])
            .args(&submission.scheduler_args)
            .args(["--parsable", "--array", &self.ranges(), "--wrap"])
            .arg(self.script(submission));
        command
    }

    /// The tasks, as in `1-3,7`.
    fn ranges(&self) -> String {
        let ranges = self
            .tasks
            .chunk_by(|a, b| a + 1 == *b)
            .map(|range| match range {
                [first, .., last] => format!("{first}-{last}"),
                _ => range[0].to_string(),
            });
        Vec::from_iter(ranges).join(",")
    }

    /// The task opens its log itself. Slurm reads `%` in the whole path of an `--output` as a
    /// pattern, working directory included, and no pattern at all if the path has a backslash.
    fn script(&self, submission: &Submission) -> OsString {
        // Only a NUL cannot be quoted, and no path holds one.
        let quote = |path: &Path| {
            let quoted = shlex::bytes::try_quote(path.as_os_str().as_bytes());
            quoted.unwrap_or_default().into_owned()
        };
        let flags: String = submission
            .flags
            .iter()
            .flat_map(|flag| [" ", flag])
            .collect();
        let (offset, count) = (self.offset, submission.count);
        let words = [
            "d=".into(),
            quote(&submission.folder),
            format!(" i=$(({offset} + SLURM_ARRAY_TASK_ID)); ").into(),
            format!(r#"mkdir -p "$d/{LOGS}"; exec 2>"$d/{LOGS}/$i.log"; exec "#).into(),
            quote(&submission.program),
            " shard ".into(),
            quote(&submission.input),
            format!(r#" $i/{count} --parts "$d"{flags}"#).into(),
        ];
        OsString::from_vec(words.concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lower_of_the_two_limits_holds() {
        assert_eq!(limit_in(""), 1001);
        assert_eq!(
            limit_in("MaxArraySize            = 50000\nMaxJobCount = 9\n"),
            50000
        );
        let both =
            "MaxArraySize = 50000\nSchedulerParameters = defer,max_array_tasks=200,bf_continue\n";
        assert_eq!(limit_in(both), 200);
    }

    #[test]
    fn no_task_id_reaches_the_limit() {
        let arrays = Array::split(&[1, 2, 3, 7, 9, 10, 11, 35], 10);
        let described = Vec::from_iter(arrays.iter().map(|it| (it.offset, it.ranges())));
        assert_eq!(
            described,
            [(0, "1-3,7,9".into()), (10, "0-1".into()), (30, "5".into())]
        );
    }
}
