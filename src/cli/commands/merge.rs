//! `gridwave merge`.

use std::path::PathBuf;

use anyhow::bail;
use gridwave::internals::Plan;
use gridwave::internals::shard::{Depth, Options, Parts, Shard};
use indicatif::DecimalBytes;

use crate::Status;
use crate::commands::solve::one::{conclude, deliver};
use crate::destination::Destination;
use crate::flags::{FormatFlag, JobsFlag, ProgressFlag};
use crate::message::{self, printable};
use crate::parts::Paths;
use crate::progress::{Measure, Progress};
use crate::source::follow;

/// Solving again is worth a note from this many bytes on, if they are also 1% of the input.
const MUCH: u64 = 16 << 20;

/// Put the parts that `shard` wrote together, and give exactly what `solve` would
///
/// Every part is checked first. If one is missing or unfit, nothing is written, and the message has
/// the command that mends it.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridwave merge huge.in --parts parts/ -o answers.txt
  gridwave merge huge.in --parts parts/ --format csv --verify")]
pub struct Args {
    #[command(flatten)]
    paths: Paths,

    #[command(flatten)]
    merging: Merging,

    #[command(flatten)]
    jobs: JobsFlag,
}

#[derive(clap::Args)]
pub struct Merging {
    /// Write the answers to FILE, which is replaced whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    format: FormatFlag,

    /// Read all of the input again, to prove that it is what the shards read
    #[arg(long)]
    verify: bool,

    #[command(flatten)]
    pub progress: ProgressFlag,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let Args { paths, merging, .. } = args;
    let (input, listed) = (paths.open_input()?, paths.list()?);
    let Some(parts) = Parts::likeliest(&input, &paths.parts, &listed) else {
        bail!(
            "there are no parts in {}; make them with `{}`",
            printable(&paths.parts),
            paths.shard_command("I/N", Options::default())
        );
    };
    let destination = paths.open_output(merging.output.as_deref())?;
    Ok(merging.merge(paths, &parts, &listed, args.jobs.threads(), destination))
}

impl Merging {
    /// Checks `parts`, and merges them unless one is unfit or one of the `listed` is a stray.
    pub fn merge(
        &self,
        paths: &Paths,
        parts: &Parts,
        listed: &[Shard],
        threads: usize,
        mut destination: Destination,
    ) -> Status {
        let size = parts.input.size();
        let start_bar = || Progress::start(self.progress.progress, Measure::Bytes(Some(size)));
        let depth = if self.verify {
            Depth::Input
        } else {
            Depth::Part
        };
        let checking = start_bar();
        let defects = parts.defects(depth, threads, |bytes| checking.advance(bytes, 0));
        drop(checking);
        paths.report_defects(parts, &defects);
        if paths.report_strays(listed, parts.count) || !defects.is_empty() {
            return Status::Failed;
        }

        let (name, format, mut solved_again) = (paths.name(), self.format.format, 0);
        let plan = Plan {
            threads,
            places: format.needs_places(),
            ..Plan::default()
        };
        let (report, ending) = follow(
            name.clone(),
            &start_bar(),
            |solved, text: &mut Vec<u8>| deliver(&name, solved, text, &mut destination),
            |deliver| {
                let merged =
                    parts.merge(&plan, |solved, text| format.render(solved, text), deliver);
                solved_again = merged.solved_again;
                merged.report
            },
        );
        if solved_again >= MUCH.max(size / 100) {
            message::note(format_args!(
                "the merge solved {} of {} again, since shards guessed wrongly where cases start",
                DecimalBytes(solved_again),
                DecimalBytes(size)
            ));
        }
        let ending = ending.and_then(|()| destination.commit());
        conclude(&name, &report, ending, destination)
    }
}
