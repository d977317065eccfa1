//! Answers to text, in each format.

use criterion::{BenchmarkId, Criterion, Throughput};
use gridwave::Problem::{Swea1953, Swea7793};
use gridwave::internals::{AnswerFormat, Input, Plan, Shape, Solved, solve};

use crate::sample::Sample;

pub fn bench(criterion: &mut Criterion) {
    let (mut group, mut text) = (criterion.benchmark_group("formatting"), Vec::new());
    for problem in [Swea1953, Swea7793] {
        let sample = Sample::new(problem, Shape::Smallest);
        let stretches = solve_all(&sample);
        group.throughput(Throughput::Elements(sample.cases));
        for (name, format) in [
            ("judge", AnswerFormat::Judge),
            ("jsonl", AnswerFormat::Jsonl),
            ("csv", AnswerFormat::Csv),
        ] {
            group.bench_function(BenchmarkId::new(name, &sample.name), |timer| {
                timer.iter(|| {
                    for solved in &stretches {
                        format.render(solved, std::hint::black_box(&mut text));
                    }
                });
            });
        }
    }
}

fn solve_all(sample: &Sample) -> Vec<Solved> {
    let plan = Plan {
        places: true,
        ..Plan::default()
    };
    let (input, mut stretches) = (sample.with_count(), Vec::new());
    let keep = |solved: &Solved, _: &mut ()| {
        stretches.push(solved.clone());
        Ok(())
    };
    let report = solve(Input::from_bytes(&input), &plan, |_, _| {}, keep);
    assert_eq!(report.stats.cases, sample.cases);
    stretches
}
