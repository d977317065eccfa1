//! What a generator refuses.

use super::shape::Shape;
use crate::problem::Problem;

/// Why no cases can be made as asked.
///
/// ```
/// use gridwave::{GenerateError, Generator, Problem, Shape, Sizes};
///
/// let refusal = Generator::new(Problem::Boj3055, 0, Shape::Mix, Sizes::square(1..=1));
/// assert!(matches!(refusal, Err(GenerateError::TooSmall { needs: (1, 2), .. })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// A range is empty or includes zero.
    #[error("a range of rows or columns must start at 1 or more, and not end before it starts")]
    EmptyRange,
    /// The largest grid would have more than 2^30 cells.
    #[error("{rows} rows of {cols} columns are more than the 2^30 cells that a case may have")]
    #[non_exhaustive]
    TooLarge {
        /// The most rows asked for.
        rows: u32,
        /// The most columns asked for.
        cols: u32,
    },
    /// The shape is for another family of problems.
    #[error("{problem} has no shape '{shape}'")]
    #[non_exhaustive]
    OtherFamily {
        /// The problem asked for.
        problem: Problem,
        /// The shape asked for.
        shape: Shape,
    },
    /// Even the largest grid allowed has no room for the shape.
    #[error("shape '{shape}' of {problem} needs a grid of at least {} by {}, either way round", needs.0, needs.1)]
    #[non_exhaustive]
    TooSmall {
        /// The problem asked for.
        problem: Problem,
        /// The shape asked for.
        shape: Shape,
        /// The rows and columns of the smallest grid that would do.
        needs: (usize, usize),
    },
}
