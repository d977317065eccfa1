//! Every input in `datasets/` against its answers.

use std::fs;
use std::path::{Path, PathBuf};

use gridwave::internals::Format;
use gridwave::{Answer, Batch, Engine, Input, Problem};

use crate::support::{agree, naive};

fn inputs(problem: Problem) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("datasets");
    let paths = fs::read_dir(folder.join(problem.name()))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths
        .filter(|path| path.extension() == Some("in".as_ref()))
        .collect();
    assert!(!inputs.is_empty(), "{problem}");
    inputs
}

fn judge_line(problem: Problem, case: u64, answer: Answer) -> String {
    let format = Format::of(problem);
    let answer = answer
        .value()
        .map_or(format.style.no_answer.into(), |value| value.to_string());
    match format.style.label.is_some() {
        true => format!("#{case} {answer}\n"),
        false => format!("{answer}\n"),
    }
}

#[test]
fn every_engine_gives_the_stored_answers() {
    for problem in Problem::all() {
        for input in inputs(problem) {
            let expected = fs::read_to_string(input.with_extension("ans")).unwrap();
            for engine in [Engine::Auto, Engine::Ring, Engine::Bitset] {
                let mut found = String::new();
                let summary = Batch::new()
                    .engine(engine)
                    .solve_file(&input, |case, answer| {
                        found += &judge_line(problem, case, answer);
                        Ok(())
                    });
                let summary = summary.unwrap();
                assert_eq!(found, expected, "{input:?} by {engine:?}");
                assert_eq!((summary.problem(), summary.warnings()), (problem, &[][..]));
            }
        }
    }
}

#[test]
fn the_naive_solver_gives_the_stored_answers() {
    for problem in Problem::all() {
        for input in inputs(problem) {
            let mut found = String::new();
            let report = Batch::new().read_cases(Input::open(&input).unwrap(), |it| {
                found += &judge_line(problem, it.number, naive::solve(&it.case));
                Ok(())
            });
            report.into_result().unwrap();
            assert_eq!(
                found,
                fs::read_to_string(input.with_extension("ans")).unwrap(),
                "{input:?}"
            );
        }
    }
}

#[test]
fn the_fuzz_properties_hold_for_their_seeds() {
    for input in Problem::all().flat_map(inputs) {
        let bytes = fs::read(input).unwrap();
        agree::fuzz_readers(&bytes);
        for settings in [[7, 0, 0x03], [15, 40, 0x5F], [8, 9, 0x21]] {
            agree::fuzz_splitter(&[&bytes[..], &settings].concat());
        }
    }
}
