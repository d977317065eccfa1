//! Fifty cases of the default mix expose every wrong solution, whatever the seed.
//!
//! `GRIDWAVE_SEED_FACTOR=20` tries twenty times as many seeds.

use std::collections::BTreeMap;

use crate::support::mistakes::{Mistake, Solution};
use gridwave::{Answer, Case, Generator, Problem, Shape, Sizes, Solver};

fn file_of_50(problem: Problem, side: u32, seed: u64) -> Vec<(Case, Answer)> {
    let sizes = Sizes::square(*Sizes::of_judge(problem).rows().start()..=side);
    let mix = Generator::new(problem, seed, Shape::Mix, sizes).unwrap();
    let mut solver = Solver::new();
    let answered = |case| {
        let answer = solver.solve(&case);
        (case, answer)
    };
    (0..50).map(|index| mix.case(index)).map(answered).collect()
}

fn passes<'a>(
    mistake: Option<Mistake>,
    side: u32,
    cases: impl IntoIterator<Item = &'a (Case, Answer)>,
) -> bool {
    let mut solution = Solution::new(mistake, side);
    cases
        .into_iter()
        .all(|(case, answer)| solution.solve(case) == *answer)
}

fn assert_all_caught(problem: Problem, side: u32, seeds: u64) {
    let factor = std::env::var("GRIDWAVE_SEED_FACTOR").map_or(1, |factor| factor.parse().unwrap());
    let mistakes = Mistake::all(problem, side);
    let mut missed = BTreeMap::<String, Vec<u64>>::new();
    // To save time, a mistake that needs no history first meets the case that last caught it.
    let mut caught_by = vec![0; mistakes.len()];
    for seed in 0..seeds * factor {
        let file = file_of_50(problem, side, seed);
        assert!(
            passes(None, side, &file),
            "the solution with no mistake failed seed {seed}"
        );
        let mut small_first: Vec<usize> = (0..50).collect();
        small_first.sort_by_key(|&index| file[index].0.rows() * file[index].0.cols());
        let turned = (seed % 50) as usize;
        for (&mistake, slot) in mistakes.iter().zip(&mut caught_by) {
            let is_caught = if mistake.needs_history() {
                !passes(Some(mistake), side, &file)
            } else {
                let mut solution = Solution::new(Some(mistake), side);
                let hint = (seed > 0).then_some((*slot + 50 - turned) % 50);
                let mut order = hint.into_iter().chain(small_first.iter().copied());
                let found = order.find(|&index| solution.solve(&file[index].0) != file[index].1);
                found.map(|index| *slot = (index + turned) % 50).is_some()
            };
            if !is_caught {
                missed.entry(format!("{mistake:?}")).or_default().push(seed);
            }
        }
    }
    assert!(
        missed.is_empty(),
        "{problem}: mistakes and the seeds that miss them: {missed:?}"
    );
}

#[test]
fn pipes() {
    assert_all_caught(Problem::Swea1953, 50, 300);
}

#[test]
fn escapes_to_a_den() {
    assert_all_caught(Problem::Swea7793, 50, 300);
    assert_all_caught(Problem::Boj3055, 50, 300);
}

/// The three formats draw the same cells, and a seed takes seconds at a million cells a case.
#[test]
fn escapes_to_the_outside() {
    assert_all_caught(Problem::Uva11624, 50, 300);
    assert_all_caught(Problem::Boj4179, 60, 50);
}

#[test]
fn escapes_to_the_outside_at_full_size() {
    assert_all_caught(Problem::Boj5427, 1000, 1);
}
