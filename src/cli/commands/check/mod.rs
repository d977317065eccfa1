//! `gridwave check`: the strict validator.
//!
//! It rides on the solver's pipeline. Each stretch of the input is [inspected](inspect) on its own,
//! on any thread, and the [violations] and the [profile] are added up in order.

mod inspect;
mod layout;
mod profile;
mod violations;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use gridwave::Problem;
use gridwave::internals::{Format, Plan, Region, Report};

use self::inspect::{Findings, Standard};
use self::profile::Profile;
use self::violations::{Rule, Violation, Violations};
use crate::Status;
use crate::destination::Destination;
use crate::flags::{JobsFlag, ProblemFlag, ProgressFlag};
use crate::message::{self, Located, counted, printable};
use crate::source::Source;

/// Hold inputs to the judge's bounds, promises and exact formatting, and profile them
#[derive(clap::Args)]
#[command(after_help = "\
Exit status: 0 every input is valid, 1 one is not, 2 one could not be read.

Examples:
  gridwave check cases.in
  gridwave check -p boj3055 tests/*.in
  gridwave check huge.in.zst --any-count --loose
  gridwave check --kattis -p swea1953 < data/secret/01.in")]
pub struct Args {
    /// Files, plain or in gzip or zstd; stdin if absent or `-`
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    problem: ProblemFlag,

    /// Accept any spacing, line ends and encoding that `solve` reads without a warning
    #[arg(long)]
    loose: bool,

    /// Lift the bounds on the number of cases
    #[arg(long)]
    any_count: bool,

    /// Act as a Kattis input validator: read stdin, and exit 42 if it is valid or 43 if not
    #[arg(long)]
    kattis: bool,

    #[command(flatten)]
    jobs: JobsFlag,

    #[command(flatten)]
    progress: ProgressFlag,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut inputs: Vec<&Path> = args.inputs.iter().map(PathBuf::as_path).collect();
    if args.kattis {
        // Kattis hands every validator of a package the same arguments, whoever they are meant for.
        for ignored in inputs.drain(..).filter(|input| input.as_os_str() != "-") {
            let ignored = printable(ignored);
            message::warning(format_args!("--kattis reads stdin, and ignores {ignored}"));
        }
    }
    if inputs.is_empty() {
        inputs.push(Path::new("-"));
    }
    let mut status = Status::Done;
    if let Err(error) = check_all(args, &inputs, &mut status) {
        // A closed stdout must not turn a refusal into a success.
        status = status.max(message::failure(&error));
    }
    Ok(match status {
        Status::Done if args.kattis => Status::KattisValid,
        Status::Wrong if args.kattis => Status::KattisInvalid,
        status => status,
    })
}

/// Prints a verdict for each input and a profile for each problem, and keeps the worst `status`.
fn check_all(args: &Args, inputs: &[&Path], status: &mut Status) -> anyhow::Result<()> {
    let mut stdout = Destination::stdout()?;
    let mut profiles: Vec<(Problem, Profile)> = Vec::new();
    let mut valid = 0;
    for input in inputs {
        let checked = match check(args, input) {
            Ok(checked) => checked,
            Err(error) => {
                *status = Status::Failed.max(message::failure(&error));
                continue;
            }
        };
        if checked.violations.is_empty() {
            valid += 1;
        } else {
            *status = Status::Wrong.max(*status);
        }
        stdout.write(checked.verdict().as_bytes())?;
        if let Some(problem) = checked.problem {
            match profiles.iter_mut().find(|(known, _)| *known == problem) {
                Some((_, profile)) => profile.absorb(&checked.profile),
                None => profiles.push((problem, checked.profile)),
            }
        }
    }
    let mut text = String::new();
    if inputs.len() > 1 {
        writeln!(text, "valid inputs: {valid} of {}", inputs.len())?;
    }
    for (problem, profile) in profiles {
        text += &profile.describe(Format::of(problem));
    }
    stdout.write(text.as_bytes())
}

/// What came of checking one input.
struct Checked {
    name: String,
    problem: Option<Problem>,
    cases: u64,
    /// Whether a violation left it unclear where the next case starts.
    is_unfinished: bool,
    violations: Violations,
    profile: Profile,
}

fn check(args: &Args, input: &Path) -> anyhow::Result<Checked> {
    let plan = Plan {
        problem: args.problem.problem,
        threads: args.jobs.threads(),
        keep_going: true,
        text_of: Some(0..=u64::MAX),
        ..Plan::default()
    };
    let standard = Standard {
        checks_layout: !args.loose,
        checks_count: !args.any_count,
    };
    let source = Source::open(Some(input), true)?;
    let (name, progress) = (source.name.clone(), source.progress(args.progress.progress));
    let mut all = Findings::default();
    let (report, ending) = source.run(
        &plan,
        &progress,
        |solved, findings| *findings = standard.inspect(solved),
        |solved, findings| {
            // Text after the cases is one violation, however it is laid out.
            if solved.region != Region::Tail || !all.has_tail_text {
                all.absorb(findings);
            }
            Ok(())
        },
    );
    let is_unfinished = ending.is_err();
    if let Err(error) = ending {
        all.violations
            .add_error(&error.downcast::<Located>()?.error);
    }
    add_reported(&report, standard, &mut all.violations);
    all.profile.add_file(report.stats.cases);
    Ok(Checked {
        name,
        problem: report.preamble.map(|preamble| preamble.format.problem),
        cases: report.stats.cases,
        is_unfinished,
        violations: all.violations,
        profile: all.profile,
    })
}

/// Adds the violations that only show once the run is over.
fn add_reported(report: &Report, standard: Standard, violations: &mut Violations) {
    if report.is_utf16 && standard.checks_layout {
        let text = "the file is UTF-16, expected ASCII";
        violations.add(Rule::Encoding, || Violation::on_line(1, text));
    }
    for warning in &report.warnings {
        violations.add_warning(warning);
    }
}

impl Checked {
    fn verdict(&self) -> String {
        let (name, cases) = (&self.name, counted(self.cases, "case"));
        let problem = self.problem.map_or("input", Problem::name);
        if self.violations.is_empty() {
            return format!("{name}: valid {problem}, {cases}\n");
        }
        let (listed, total) = (self.violations.listed(), self.violations.total());
        let mut text: String = listed
            .iter()
            .map(|violation| format!("{name}:{violation}\n"))
            .collect();
        text += &format!("{name}: invalid {problem}, {}", counted(total, "violation"));
        if (listed.len() as u64) < total {
            text += &format!(" ({} listed)", listed.len());
        }
        if self.is_unfinished {
            text += "; checking could go no further";
        }
        text + "\n"
    }
}
