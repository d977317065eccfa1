//! The `ring` engine: breadth-first search on a flat array, with a ring buffer as its queue.

mod escape;
mod field;
mod layout;
mod pipes;
mod queue;

use fearless_simd::Simd;

use crate::problem::{CaseView, PackedAnswer};
use queue::Ring;

/// The buffers of the ring engine.
#[derive(Debug, Default)]
pub struct Scratch {
    cells: Vec<u8>,
    ring: Ring,
}

impl Scratch {
    /// Answers a case of any size.
    #[inline(always)]
    pub fn search<S: Simd>(&mut self, simd: S, case: &CaseView) -> PackedAnswer {
        let Self { cells, ring } = self;
        match case {
            CaseView::Pipes(case) => pipes::reach(simd, cells, ring, case),
            CaseView::Escape(case) => escape::race(simd, cells, ring, case),
        }
    }
}
