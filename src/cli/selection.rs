//! Cases chosen by number. The pipeline of `solve` finds them, without searching, and stops there.

use std::ops::RangeInclusive;

use anyhow::{anyhow, ensure};
use gridwave::internals::{CaseView, Plan, Preamble, Solved, WarningKind};

use crate::flags::{JobsFlag, ProblemFlag, ProgressFlag};
use crate::message;
use crate::source::Source;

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

/// A chosen case, where it was found.
pub struct Found<'a> {
    pub preamble: &'a Preamble,
    pub number: u64,
    /// The line of its header.
    pub line: u64,
    pub case: &'a CaseView<'a>,
}

impl Reading {
    /// Hands each of `cases` to `collect`, on any thread, and what that made of them to `deliver`,
    /// in order. `deliver` must leave its `T` empty. It is an error if any of the cases is missing.
    pub fn select<T: Default + Send>(
        &self,
        source: Source,
        cases: &RangeInclusive<u64>,
        collect: impl Fn(Found, &mut T) + Sync,
        mut deliver: impl FnMut(&mut T) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let (name, last) = (source.name.clone(), *cases.end());
        let plan = Plan {
            problem: self.problem.problem,
            engine: None,
            threads: self.jobs.threads(),
            text_of: Some(cases.clone()),
            last_case: Some(last),
            ..Plan::default()
        };
        let missing = |count: u64| {
            let cases = crate::message::counted(count, "case");
            anyhow!("there is no case {last}: {name} has {cases}")
        };
        let render = |solved: &Solved, collected: &mut T| {
            let preamble = &solved.preamble;
            solved.for_each_case(|number, line, case| {
                if cases.contains(&number) {
                    collect(
                        Found {
                            preamble,
                            number,
                            line,
                            case,
                        },
                        collected,
                    );
                }
            });
        };
        let progress = source.progress(self.progress.progress);
        let (report, ending) = source.run(&plan, &progress, render, |solved, collected| {
            // A count line settles it at once. A one-case input is read on, for the warning that
            // names the format in which it has more.
            let Preamble { format, count, .. } = solved.preamble;
            match count {
                Some(count) if format.has_count && count < last => Err(missing(count)),
                _ => deliver(collected),
            }
        });
        drop(progress);
        for warning in &report.warnings {
            let line = warning.line();
            match warning.kind() {
                // Its own words count the cases, and reading may have stopped before the last.
                WarningKind::NoCount => message::warning(format_args!(
                    "{name}:{line}: no count line; cases are numbered from here"
                )),
                _ => message::input_warnings(&name, std::slice::from_ref(warning)),
            }
        }
        ending?;
        ensure!(report.stats.cases >= last, missing(report.stats.cases));
        Ok(())
    }
}
