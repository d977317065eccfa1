//! How large generated grids are.

use std::ops::RangeInclusive;

use crate::problem::{Format, Problem};

/// The numbers of rows and of columns that generated grids may have.
///
/// ```
/// use gridwave::{Problem, Sizes};
///
/// let judge = Sizes::of_judge(Problem::Swea1953);
/// assert_eq!(judge, Sizes::square(5..=50));
///
/// let tall = Sizes::new(1000..=2000, judge.cols());
/// assert_eq!((tall.rows(), tall.cols()), (1000..=2000, 5..=50));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    rows: RangeInclusive<u32>,
    cols: RangeInclusive<u32>,
}

impl Sizes {
    /// These ranges, which may go past any judge's bounds.
    pub fn new(rows: RangeInclusive<u32>, cols: RangeInclusive<u32>) -> Self {
        Self { rows, cols }
    }

    /// The same range for rows and for columns.
    pub fn square(range: RangeInclusive<u32>) -> Self {
        Self::new(range.clone(), range)
    }

    /// All that the judge of `problem` allows.
    pub fn of_judge(problem: Problem) -> Self {
        Self::square(Format::of(problem).bounds.side.clone())
    }

    /// The fewest and the most rows.
    #[inline]
    pub fn rows(&self) -> RangeInclusive<u32> {
        self.rows.clone()
    }

    /// The fewest and the most columns.
    #[inline]
    pub fn cols(&self) -> RangeInclusive<u32> {
        self.cols.clone()
    }
}
