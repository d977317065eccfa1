//! Answers to text, in each format. Solving is in the times too, and `none` is that alone.

use criterion::{BenchmarkId, Criterion, Throughput};
use gridwave::Problem::{Swea1953, Swea7793};
use gridwave::{AnswerFormat, Batch, Input, Shape};

use crate::sample::Sample;

pub fn bench(criterion: &mut Criterion) {
    let (mut group, batch) = (
        criterion.benchmark_group("formatting"),
        Batch::new().threads(1),
    );
    for problem in [Swea1953, Swea7793] {
        let sample = Sample::new(problem, Shape::Smallest);
        let text = sample.with_count();
        group.throughput(Throughput::Elements(sample.cases));
        for (name, format) in [
            ("none", None),
            ("judge", Some(AnswerFormat::Judge)),
            ("jsonl", Some(AnswerFormat::Jsonl)),
            ("csv", Some(AnswerFormat::Csv)),
        ] {
            group.bench_function(BenchmarkId::new(name, &sample.name), |timer| {
                timer.iter(|| {
                    let input = Input::from_bytes(&text);
                    let report = match format {
                        Some(format) => batch.write_answers(input, format, |_| Ok(())),
                        None => batch.solve(input, |_, _| Ok(())),
                    };
                    assert_eq!(report.stats.cases, sample.cases);
                });
            });
        }
    }
}
