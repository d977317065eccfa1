//! Guessing where chunks start, and joining them: the pipeline on two threads, with no search.
//! The smaller the chunks, the more of the time is the seams'.

use std::io::Cursor;

use criterion::{BenchmarkId, Criterion, Throughput};
use gridwave::Problem::{Boj5427, Swea1953, Swea7793};
use gridwave::internals::{Config, Format};
use gridwave::{Batch, Input, Shape};

use crate::sample::Sample;

pub fn bench(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("splitting");
    for sample in [
        Sample::new(Swea1953, Shape::Uniform),
        Sample::new(Swea7793, Shape::Uniform),
        Sample::new(Boj5427, Shape::Maze),
        ambiguous(),
    ] {
        // A stream's reader must own its bytes, or borrow them for good.
        let text: &'static [u8] = sample.with_count().leak();
        group.throughput(Throughput::BytesDecimal(text.len() as u64));
        for kibibytes in [16, 256] {
            let config = Config {
                // Only the last case is searched.
                first_case: sample.cases,
                threads: 2,
                chunk_bytes: Some(kibibytes << 10),
                ..Config::default()
            };
            let split = |input| {
                let report = Batch::from(config.clone()).solve(input, |_, _| Ok(()));
                assert_eq!(report.stats.cases, sample.cases);
            };
            let id = |way| BenchmarkId::new(format!("{way}-{kibibytes}KiB"), &sample.name);
            group.bench_function(id("whole"), |timer| {
                timer.iter(|| split(Input::from_bytes(text)))
            });
            group.bench_function(id("streamed"), |timer| {
                timer.iter(|| split(Input::from_reader(Cursor::new(text))));
            });
        }
    }
}

/// Every line is both a legal header and a legal row, so a guess has nothing to go by.
fn ambiguous() -> Sample {
    const CASES: usize = 32_000;
    Sample {
        name: "swea1953-ambiguous".into(),
        format: Format::of(Swea1953),
        cases: CASES as u64,
        text: b"5 5 1 2 3\n".repeat(6 * CASES),
    }
}
