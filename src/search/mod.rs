//! One case to its answer, by the `ring` engine or the `bitset` engine.
//!
//! Both search escapes the same way. Hazard and walker are two waves that take turns to claim
//! free cells, the hazard first. A cell is claimed once: the hazard need not follow the walker
//! through his cells, since whatever lies behind them he reaches first.

mod bitset;
mod ring;
mod trace;

use fearless_simd::{Level, Simd, dispatch};

use crate::problem::{Answer, Case, CaseView, PackedAnswer};
use crate::vector::outlined;
pub use trace::{Arrivals, Outcome, Trace};

/// After this many cases in a row went to the ring engine, [`Engine::Auto`] expects more.
const RING_STREAK: u64 = 6;

/// Which search answers a case. All three give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Starts with [`Bitset`](Self::Bitset), and turns to [`Ring`](Self::Ring) where the frontier
    /// proves too thin for it.
    #[default]
    Auto,
    /// Breadth-first search on a flat array, one cell at a time, with a reused ring buffer.
    Ring,
    /// Bit-parallel search: a level is a few shifts and masks over many cells at once.
    Bitset,
}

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
pub struct Solver(Searcher);

impl Solver {
    /// A solver that uses [`Engine::Auto`].
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that uses `engine`.
    pub fn with_engine(engine: Engine) -> Self {
        Self(Searcher::new(engine))
    }

    /// The answer to `case`.
    pub fn solve(&mut self, case: &Case) -> Answer {
        let case = CaseView::of(case);
        case.unpack(self.0.search_at(Level::new(), &case))
    }
}

/// An engine and the buffers that it reuses from case to case.
#[derive(Debug, Default)]
pub struct Searcher {
    engine: Engine,
    ring: ring::Scratch,
    bitset: bitset::Scratch,
    /// How many cases in a row the ring engine has answered.
    ring_streak: u64,
    /// How many cases the ring engine has answered.
    pub by_ring: u64,
}

impl Searcher {
    /// A searcher with no buffers yet.
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            ..Self::default()
        }
    }

    /// Answers `case` with the instructions of `level`.
    pub fn search_at(&mut self, level: Level, case: &CaseView) -> PackedAnswer {
        dispatch!(level, simd => self.search(simd, *case))
    }

    /// Whether to spare a case the attempt with bits. In a file of corridors that attempt is all
    /// waste, so only every few cases check that the file is still one.
    #[inline(always)]
    fn expects_ring(&self) -> bool {
        // About one in eight, at irregular gaps that no cycle in the file can stay in step with.
        let is_check = self.ring_streak.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 61 == 0;
        self.ring_streak > RING_STREAK && !is_check
    }

    /// Appends the answer to `case`, from within a kernel. An engine that takes several cases at
    /// once may leave it wrong until [`flush`](Self::flush).
    #[inline(always)]
    pub(crate) fn push<S: Simd>(
        &mut self,
        simd: S,
        case: CaseView,
        answers: &mut Vec<PackedAnswer>,
    ) {
        answers.push(self.search(simd, case));
    }

    /// Puts right the answers that [`push`](Self::push) held back. No engine holds any back yet.
    pub(crate) fn flush(&mut self, _: Level, _: &mut [PackedAnswer]) {}

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, case: CaseView) -> PackedAnswer {
        if self.engine != Engine::Ring && bitset::fits_a_word(case.grid()) {
            return bitset::search_word(simd, &case);
        }
        let case = match case {
            CaseView::Pipes(case) => CaseView::Pipes(case.within_reach()),
            CaseView::Escape(_) => case,
        };
        if self.engine != Engine::Ring && !self.expects_ring() {
            let may_give_up = self.engine == Engine::Auto;
            if let Some(answer) = self.bitset.search(simd, &case, may_give_up) {
                self.ring_streak = 0;
                return answer;
            }
        }
        self.ring_streak += 1;
        self.by_ring += 1;
        outlined(
            simd,
            #[inline(always)]
            || self.ring.search(simd, &case),
        )
    }
}
