//! One input for the program under test.

use std::sync::Arc;

use super::case::EditableCase;
use crate::judge::{Bound, broken_bounds, broken_count};
use crate::output::{write_case, write_judge_line};
use crate::problem::{BrokenPromise, Case, Format};
use crate::search::Solver;

/// An input, and the cases in it.
pub struct Trial {
    /// How it is written.
    pub format: &'static Format,
    /// At least one.
    pub(super) cases: Vec<EditableCase>,
    /// What the program reads.
    pub text: Vec<u8>,
}

impl Trial {
    /// `cases`, as the judge would write them.
    pub(super) fn of(cases: Vec<EditableCase>, format: &'static Format) -> Arc<Self> {
        let text = text_of(&cases, format);
        Arc::new(Self {
            format,
            cases,
            text,
        })
    }

    /// How many cases it has.
    pub fn case_count(&self) -> usize {
        self.cases.len()
    }

    /// The case at `index`, from 0.
    pub fn case(&self, index: usize) -> Case {
        self.cases[index].to_case()
    }

    /// What a right program prints for the case at `index`.
    pub fn answer(&self, index: usize, solver: &mut Solver) -> Vec<u8> {
        let (answer, mut text) = (solver.solve(&self.case(index)), Vec::new());
        write_judge_line(&mut text, self.format, index as u64 + 1, answer.into());
        text
    }

    /// What it has that no input of the judge's has, in words.
    pub fn objections(&self) -> Vec<&'static str> {
        objections(&self.cases, self.format)
    }
}

pub fn text_of(cases: &[EditableCase], format: &Format) -> Vec<u8> {
    let mut text = Vec::new();
    if format.has_count {
        text.extend(format!("{}\n", cases.len()).bytes());
    }
    for case in cases {
        case.with_view(|view| write_case(&mut text, format, view));
    }
    text
}

/// The bounds and promises that `cases` break: each kind once, in a fixed order.
pub fn objections(cases: &[EditableCase], format: &Format) -> Vec<&'static str> {
    let mut found = Vec::new();
    found.extend(broken_count(cases.len() as u64, format).map(|_| (0, "too many cases")));
    for case in cases {
        case.with_view(|view| {
            found.extend(
                broken_bounds(view, format).map(|broken| match broken.bound {
                    Bound::Rows | Bound::Cols if broken.value > *broken.allowed.end() => {
                        (1, "a side that is too long")
                    }
                    Bound::Rows | Bound::Cols => (2, "a side that is too short"),
                    Bound::Hours => (3, "an L that is too large"),
                }),
            );
            found.extend(view.broken_promises().map(|(promise, _)| match promise {
                BrokenPromise::StartOnNoPipe => (4, "a start that is on no pipe"),
                BrokenPromise::NoStart | BrokenPromise::SeveralStarts => (5, "no start or several"),
                BrokenPromise::NoDen | BrokenPromise::SeveralDens => (6, "no den or several"),
            }));
        });
    }
    found.sort_unstable();
    found.dedup();
    found.into_iter().map(|(_, words)| words).collect()
}
