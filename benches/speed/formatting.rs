//! Answers to text, in each format.

use criterion::{BenchmarkId, Criterion, Throughput};
use gridwave::Problem::{Swea1953, Swea7793};
use gridwave::internals::{Answers, Config, Numbered, solve};
use gridwave::{AnswerFormat, Input, Shape};

use crate::sample::Sample;

pub fn bench(criterion: &mut Criterion) {
    let (mut group, mut text) = (criterion.benchmark_group("formatting"), Vec::new());
    for problem in [Swea1953, Swea7793] {
        let sample = Sample::new(problem, Shape::Smallest);
        let segments = solve_all(&sample);
        group.throughput(Throughput::Elements(sample.cases));
        for (name, format) in [
            ("judge", AnswerFormat::Judge),
            ("jsonl", AnswerFormat::Jsonl),
            ("csv", AnswerFormat::Csv),
        ] {
            group.bench_function(BenchmarkId::new(name, &sample.name), |timer| {
                timer.iter(|| {
                    for segment in &segments {
                        text.clear();
                        segment.write(format, std::hint::black_box(&mut text));
                    }
                });
            });
        }
    }
}

fn solve_all(sample: &Sample) -> Vec<Numbered<Answers>> {
    let (text, mut segments) = (sample.with_count(), Vec::new());
    let mut keep = |segment, _: &[u8]| {
        segments.push(segment);
        Ok(())
    };
    let report = solve(
        Input::from_bytes(&text),
        &Config::default(),
        None,
        true,
        &mut keep,
    );
    assert_eq!(report.stats.cases, sample.cases);
    segments
}
