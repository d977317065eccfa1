//! Cases chosen by number.

use std::ops::RangeInclusive;

use gridwave::{Batch, Input, Report, WarningKind};

use crate::flags::{JobsFlag, ProblemFlag, ProgressFlag, batch};
use crate::message;
use crate::source::{Source, ending};

/// Parses the number of a case.
pub fn case_number(text: &str) -> Result<u64, &'static str> {
    match text.trim().parse() {
        Ok(0) => Err("cases are numbered from 1"),
        Ok(number) => Ok(number),
        Err(_) => Err("expected the number of a case, such as 7"),
    }
}

/// Parses `K` or `K-K2`.
pub fn case_range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    if [first, last]
        .iter()
        .any(|it| it.trim().parse::<u64>().is_err())
    {
        return Err("expected a case such as 7, or a range such as 7-9".into());
    }
    match (case_number(first)?, case_number(last)?) {
        (first, last) if first <= last => Ok(first..=last),
        (first, last) => Err(format!(
            "the range is backwards; did you mean {last}-{first}?"
        )),
    }
}

/// The flags that say how an input is read.
#[derive(clap::Args)]
pub struct Reading {
    #[command(flatten)]
    problem: ProblemFlag,

    #[command(flatten)]
    jobs: JobsFlag,

    #[command(flatten)]
    progress: ProgressFlag,
}

impl Reading {
    /// Has `run` take `cases` from `source`, and reports the warnings.
    pub fn select(
        &self,
        source: Source,
        cases: RangeInclusive<u64>,
        run: impl FnOnce(Batch, Input) -> Report,
    ) -> anyhow::Result<Report> {
        let (progress, name) = (source.progress(self.progress.progress), &source.name);
        let batch = batch(self.problem.problem, self.jobs).only(cases);
        let mut report = run(progress.follow(&batch), source.input);
        let ending = ending(name, &mut report);
        drop(progress);
        for warning in &report.warnings {
            let line = warning.line();
            match warning.kind() {
                // Its own words count the cases, and reading may have stopped before the last.
                WarningKind::NoCount => message::warning(format_args!(
                    "{name}:{line}: no count line; cases are numbered from here"
                )),
                _ => message::input_warnings(name, std::slice::from_ref(warning)),
            }
        }
        ending.map(|()| report)
    }
}
