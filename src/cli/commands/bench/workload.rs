//! A file that is solved again and again.

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Seek};
use std::os::fd::AsRawFd;
use std::path::Path;

use anyhow::Context;
use gridwave::Problem;
use gridwave::internals::{AnswerFormat, Input, Plan, Report, Solved};

use crate::flags::When;
use crate::message::{self, printable};
use crate::progress::{Measure, Progress};
use crate::source::follow;

pub struct Workload {
    /// Safe to print.
    pub name: String,
    pub problem: Problem,
    pub cases: u64,
    /// The length of its text, after any decoding.
    pub bytes: u64,
    /// The length of the file.
    pub stored_bytes: u64,
    /// The length of the right answers.
    pub answer_bytes: u64,
    file: File,
}

impl Workload {
    /// The user's input. What can be read only once is first copied to a file without a name.
    pub fn open(path: &Path, problem: Option<Problem>) -> anyhow::Result<Self> {
        let is_stdin = path.as_os_str() == "-";
        let name = if is_stdin {
            "<stdin>".into()
        } else {
            printable(path)
        };
        let copy = |reader: &mut dyn io::Read| {
            let mut copy = tempfile::tempfile()?;
            io::copy(reader, &mut copy).map(|_| copy)
        };
        let file = match is_stdin {
            true => copy(&mut io::stdin()),
            false => File::open(path).and_then(|mut file| match file.metadata()?.is_file() {
                true => Ok(file),
                false => copy(&mut file),
            }),
        };
        let file = file.with_context(|| format!("cannot read {name}"))?;
        Self::new(name, file, problem)
    }

    /// Solves `file` once, which checks it, counts its cases and brings it into the page cache.
    pub fn new(name: String, file: File, problem: Option<Problem>) -> anyhow::Result<Self> {
        let plan = Plan {
            problem,
            ..Plan::default()
        };
        let mut answer_bytes = 0;
        let report = solve(&name, &file, &plan, |_, answers| {
            answer_bytes += answers.len() as u64;
            Ok(())
        })?;
        message::input_warnings(&name, &report.warnings);
        let opening = report.preamble.context("the input has no cases")?;
        Ok(Self {
            name,
            problem: opening.format.problem,
            cases: report.stats.cases,
            bytes: report.stats.bytes,
            stored_bytes: file.metadata()?.len(),
            answer_bytes,
            file,
        })
    }

    /// The file, opened for reading from its start.
    pub fn reopen(&self) -> anyhow::Result<File> {
        reopen(&self.name, &self.file)
    }

    /// Does all that `gridwave solve` does, but hands the formatted answers to `deliver`.
    pub fn solve(
        &self,
        plan: Plan,
        deliver: impl FnMut(&Solved, &[u8]) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let problem = Some(self.problem);
        solve(&self.name, &self.file, &Plan { problem, ..plan }, deliver).map(drop)
    }
}

fn reopen(name: &str, file: &File) -> anyhow::Result<File> {
    // A generated file has no other path. On Linux this opens it afresh, and read-only.
    File::open(format!("/dev/fd/{}", file.as_raw_fd()))
        .or_else(|_| file.try_clone())
        .and_then(|mut file| file.rewind().map(|()| file))
        .with_context(|| format!("cannot read {name}"))
}

fn solve(
    name: &str,
    file: &File,
    plan: &Plan,
    mut deliver: impl FnMut(&Solved, &[u8]) -> anyhow::Result<()> + Send,
) -> anyhow::Result<Report> {
    let input = Input::from_file(reopen(name, file)?, true);
    let input = input.with_context(|| format!("cannot read {name}"))?;
    let render =
        |solved: &Solved, answers: &mut Vec<u8>| AnswerFormat::Judge.render(solved, answers);
    let (report, ending) = follow(
        name.to_owned(),
        &Progress::start(When::Never, Measure::Bytes(None)),
        |solved, answers: &mut Vec<u8>| deliver(solved, black_box(answers)),
        |deliver| gridwave::internals::solve(input, plan, render, deliver),
    );
    ending.map(|()| report)
}
