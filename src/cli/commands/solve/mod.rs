//! `gridwave solve`.

pub mod expect;
mod folder;
mod many;
pub mod one;
mod stats;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::bail;
use gridwave::Engine;
use gridwave::internals::{Plan, Stats};

use crate::Status;
use crate::destination::Destination;
use crate::flags::{self, FormatFlag, JobsFlag, ProblemFlag, ProgressFlag};
use crate::message::printable;
use crate::source::Source;

/// Answer every case of an input, in order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridwave solve cases.in
  gridwave solve huge.in.zst -p swea7793 -o answers.txt --stats
  gridwave solve cases.in --expect my_answers.txt
  python3 make_cases.py | gridwave solve --format csv
  gridwave solve tests/ extra.in --out-dir answers/ --skip-existing")]
pub struct Args {
    /// A file, plain or in gzip or zstd; stdin if absent or `-`. With --out-dir, files and folders
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    problem: ProblemFlag,

    /// Write the answers to FILE, which is replaced whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    format: FormatFlag,

    /// Compare with the answers in FILE (`-` for stdin), print where they differ, and exit 1 if so
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with_all = ["output", "format", "keep_going", "out_dir"]
    )]
    expect: Option<PathBuf>,

    /// Put ERROR in place of a malformed case whose end is known, and go on; the exit is still 2
    #[arg(long)]
    keep_going: bool,

    #[command(flatten)]
    jobs: JobsFlag,

    /// The search; `auto` takes the faster of the other two for each case
    #[arg(long, default_value = "auto", value_parser = flags::named(&flags::ENGINES))]
    engine: Engine,

    /// Read files as streams rather than map them
    #[arg(long)]
    no_mmap: bool,

    #[command(flatten)]
    progress: ProgressFlag,

    /// Print counts and speed on stderr
    #[arg(long)]
    stats: bool,

    /// Write NAME.out into DIR for each input, and for each *.in[.gz|.zst] in a folder
    #[arg(
        long,
        value_name = "DIR",
        conflicts_with = "output",
        requires = "inputs",
        help_heading = "Many inputs"
    )]
    out_dir: Option<PathBuf>,

    /// Replace .out files that exist
    #[arg(long, requires = "out_dir", help_heading = "Many inputs")]
    force: bool,

    /// Skip inputs whose .out file exists, to resume a run
    #[arg(
        long,
        requires = "out_dir",
        conflicts_with = "force",
        help_heading = "Many inputs"
    )]
    skip_existing: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let plan = Plan {
        problem: args.problem.problem,
        engine: Some(args.engine),
        threads: args.jobs.threads(),
        keep_going: args.keep_going,
        places: args.format.format.needs_places() || args.expect.is_some(),
        ..Plan::default()
    };
    let started = Instant::now();
    let (status, stats) = match &args.out_dir {
        Some(out_dir) => many::solve_all(args, &plan, out_dir)?,
        None => solve_single(args, &plan)?,
    };
    if args.stats {
        stats::print(&stats, started.elapsed(), plan.level);
    }
    Ok(status)
}

fn solve_single(args: &Args, plan: &Plan) -> anyhow::Result<(Status, Stats)> {
    let input = match &args.inputs[..] {
        [] => None,
        [_, _, ..] if args.expect.is_some() => bail!("--expect takes one input"),
        [folder] if args.expect.is_none() && folder.is_dir() => bail!(
            "{} is a folder; add --out-dir DIR to solve its files",
            printable(folder)
        ),
        [input] => Some(input.as_path()),
        _ => bail!("several inputs need --out-dir DIR"),
    };
    if let Some(answers) = &args.expect {
        return expect::compare(args, plan, input, answers);
    }
    let source = Source::open(input, !args.no_mmap)?;
    let destination = Destination::open(args.output.as_deref(), |file| Some(file) == source.id)?;
    let progress = source.progress(args.progress.progress);
    Ok(one::solve(
        source,
        destination,
        Destination::commit,
        plan,
        args.format.format,
        &progress,
    ))
}
