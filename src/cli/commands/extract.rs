//! `gridwave extract`: some cases of an input, as an input of their own.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use gridwave::internals::write_case;

use crate::Status;
use crate::destination::Destination;
use crate::selection::{Found, Reading, case_range};
use crate::source::Source;

/// Less text than this waits for the last case, so that a small run that fails writes nothing.
const HELD_BYTES: usize = 64 << 10;

/// Write the chosen cases as an input of their own
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridwave extract cases.in --case 37
  gridwave extract huge.in.zst --case 1000-1049 -o fifty.in
  gridwave extract cases.in --case 37 | python3 solution.py")]
pub struct Args {
    /// A file, plain or in gzip or zstd; stdin if absent or `-`
    input: Option<PathBuf>,

    /// The case, or the first and the last, counted from 1
    #[arg(long, value_name = "K[-K2]", value_parser = case_range)]
    case: RangeInclusive<u64>,

    /// Write the cases to FILE, which is replaced whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let source = Source::open(args.input.as_deref(), true)?;
    let mut destination = Destination::open(args.output.as_deref(), |it| Some(it) == source.id)?;
    let (first, last) = args.case.clone().into_inner();

    let render = |found: Found, text: &mut Vec<u8>| {
        let format = found.preamble.format;
        if found.number == first && format.has_count {
            text.extend(format!("{}\n", last - first + 1).bytes());
        }
        write_case(text, format, found.case);
    };
    let mut held = Vec::new();
    args.reading.select(source, &args.case, render, |text| {
        if held.len() + text.len() < HELD_BYTES {
            held.append(text);
            return Ok(());
        }
        for part in [&mut held, text] {
            destination.write(part)?;
            part.clear();
        }
        Ok(())
    })?;
    destination.write(&held)?;
    destination.commit()?;
    Ok(Status::Done)
}
