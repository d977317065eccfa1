//! One case at a time, for the library's users.

use fearless_simd::Level;

use super::engine::Engine;
use super::searcher::Searcher;
use crate::problem::{Answer, Case, CaseView};

/// Solves cases that are already in memory, one at a time.
///
/// A solver keeps its buffers, so it allocates only for a case that needs more room than any
/// before it.
///
/// ```
/// use gridwave::{Answer, Engine, PipeCase, Solver};
///
/// let mut solver = Solver::with_engine(Engine::Ring);
/// for hours in 1..=3 {
///     let line = PipeCase::new(1, 9, vec![3; 9], (0, 4), hours)?;
///     assert_eq!(solver.solve(&line.into()), Answer::Reach(2 * hours - 1));
/// }
/// # Ok::<(), gridwave::CaseError>(())
/// ```
#[derive(Debug, Default)]
pub struct Solver(Box<Searcher>);

impl Solver {
    /// A solver that uses [`Engine::Auto`].
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that uses `engine`.
    pub fn with_engine(engine: Engine) -> Self {
        Self(Box::new(Searcher::new(engine)))
    }

    /// The answer to `case`.
    pub fn solve(&mut self, case: &Case) -> Answer {
        let case = CaseView::of(case);
        case.unpack(self.0.search_at(Level::new(), &case))
    }
}
