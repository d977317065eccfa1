//! The standard suite. It uses only shapes whose bytes never change, so figures from different
//! releases and machines can be compared.

use std::fs::File;
use std::io::{self, Write};

use anyhow::{Context, bail};
use gridwave::Problem::{self, Boj5427, Swea1953, Swea7793};
use gridwave::internals::{Family, Format};
use gridwave::{Generator, Shape, Sizes, TestWriter};
use indicatif::DecimalBytes;

use super::workload::Workload;
use crate::message::printable;

/// How to make one workload.
#[derive(Clone, Copy)]
pub struct SuiteEntry {
    problem: Problem,
    shape: Shape,
    /// The default size: smaller where an engine is slow, so that each takes about as long.
    megabytes: u64,
}

#[rustfmt::skip]
const SUITE: [SuiteEntry; 8] = [
    SuiteEntry { problem: Swea1953, shape: Shape::Uniform,  megabytes: 256 },
    SuiteEntry { problem: Swea1953, shape: Shape::Largest,  megabytes: 256 },
    SuiteEntry { problem: Swea1953, shape: Shape::Smallest, megabytes: 64 },
    SuiteEntry { problem: Swea7793, shape: Shape::Uniform,  megabytes: 128 },
    SuiteEntry { problem: Swea7793, shape: Shape::Open,     megabytes: 128 },
    SuiteEntry { problem: Swea7793, shape: Shape::Snake,    megabytes: 32 },
    SuiteEntry { problem: Boj5427,  shape: Shape::Open,     megabytes: 128 },
    SuiteEntry { problem: Boj5427,  shape: Shape::Maze,     megabytes: 64 },
];

/// The whole suite, or those of its workloads that can be written in the format of `problem`.
pub fn entries(problem: Option<Problem>) -> anyhow::Result<Vec<SuiteEntry>> {
    let Some(problem) = problem else {
        return Ok(SUITE.into());
    };
    let format = Format::of(problem);
    if let Some(many) = format.sibling().filter(|_| !format.has_count) {
        bail!(
            "{problem} holds one case, too little to time; use `-p {}`, or name an input",
            many.name
        );
    }
    let alike = SUITE.iter().filter(|it| rule(it.problem) == rule(problem));
    Ok(alike
        .map(|&entry| SuiteEntry { problem, ..entry })
        .collect())
}

/// What the names of a problem's workloads begin with. Problems that ask the same share it.
fn rule(problem: Problem) -> &'static str {
    match Format::of(problem).family {
        Family::Pipes { .. } => "pipes",
        Family::Escape(glyphs) if glyphs.den.is_some() => "den",
        Family::Escape(_) => "fire",
    }
}

impl SuiteEntry {
    /// Writes the workload to a file without a name, which no way of ending can leave behind.
    pub fn generate(&self, size: Option<u64>) -> anyhow::Result<Workload> {
        let name = format!("{}-{}", rule(self.problem), self.shape);
        let generator = Generator::new(self.problem, 0, self.shape, Sizes::of_judge(self.problem))?;
        let size = size.unwrap_or(self.megabytes * 1_000_000);
        let file = write(generator, size).with_context(|| {
            let folder = printable(std::env::temp_dir());
            format!("cannot write {name} in {folder} (TMPDIR names another folder)")
        })?;
        Workload::new(name, file, Some(self.problem))
    }
}

/// A file with as many cases as fit in `size` bytes without their count line, but at least one.
fn write(generator: Generator, size: u64) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    // Some file systems do not tell their size, and claim to have no blocks at all.
    if let Ok(disk) = rustix::fs::fstatvfs(&file)
        && disk.f_blocks > 0
        && disk.f_bavail.saturating_mul(disk.f_frsize) < size
    {
        let size = DecimalBytes(size);
        return Err(io::Error::other(format!("there is no room for {size}")));
    }
    let mut bytes = 0;
    let fitting = (0..).find(|&index| {
        bytes += generator.text_len(index);
        bytes > size
    });
    let count = fitting.unwrap_or_default().max(1);
    TestWriter::new(generator).write(0..count, |text| file.write_all(text.input()))?;
    Ok(file)
}
