//! Solves grid-BFS judge cases.

mod output;
mod problem;
mod search;
mod vector;

pub use problem::{
    Answer, Case, CaseError, Cell, EscapeCase, Goal, PipeCase, Problem, UnknownProblem,
};
pub use search::{Engine, Solver};

/// What the binary, the tests, the benchmarks and the fuzz targets need.
///
/// **This is no part of the API.** Anything in it may change or go in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::output::*;
    pub use crate::problem::*;
    pub use crate::search::*;
    pub use crate::vector::{level_name, levels, prefetch};
    pub use fearless_simd::Level;
}
