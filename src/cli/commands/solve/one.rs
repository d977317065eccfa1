//! One input to one output, with everything there is to say about it.

use gridwave::internals::{AnswerFormat, MAX_REPORTED, Plan, Report, Solved, Stats};

use crate::Status;
use crate::destination::Destination;
use crate::message::{self, Located};
use crate::progress::Progress;
use crate::source::Source;

/// How a destination is put in place.
pub type Commit = fn(&mut Destination) -> anyhow::Result<()>;

pub fn solve(
    source: Source,
    mut destination: Destination,
    commit: Commit,
    plan: &Plan,
    format: AnswerFormat,
    progress: &Progress,
) -> (Status, Stats) {
    let name = source.name.clone();
    let (report, ending) = source.run(
        plan,
        progress,
        |solved, text| format.render(solved, text),
        |solved, text| deliver(&name, solved, text, &mut destination),
    );
    let ending = ending.and_then(|()| commit(&mut destination));
    (conclude(&name, &report, ending, destination), report.stats)
}

/// Writes the rendered answers of a stretch, and reports its malformed cases.
pub fn deliver(
    name: &str,
    solved: &Solved,
    text: &[u8],
    destination: &mut Destination,
) -> anyhow::Result<()> {
    destination.write_answers(text, solved.last_case())?;
    for error in &solved.errors {
        Located {
            name: name.to_owned(),
            error: error.clone(),
        }
        .report();
    }
    Ok(())
}

/// Reports the warnings and the error of a run, and saves what there is of an unfinished output.
pub fn conclude(
    name: &str,
    report: &Report,
    ending: anyhow::Result<()>,
    destination: Destination,
) -> Status {
    message::input_warnings(name, &report.warnings);
    if let Err(error) = ending {
        let status = message::failure(&error);
        destination.salvage();
        return status;
    }
    let Stats {
        malformed, cases, ..
    } = report.stats;
    if malformed == 0 {
        return Status::Done;
    }
    let shown = if malformed > MAX_REPORTED as u64 {
        format!("; the first {MAX_REPORTED} are shown")
    } else {
        String::new()
    };
    message::error(format_args!(
        "{name}: ERROR stands for {malformed} of the {cases} answers{shown}"
    ));
    Status::Failed
}
