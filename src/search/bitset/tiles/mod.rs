//! A grid of any size as 16 × 16 tiles, of which only those near a frontier are visited.
//!
//! Nothing moves more than one cell a level. So a tile and a margin of eight cells, which together
//! fill two vectors, are all it takes to play that tile eight levels ahead in registers. The margin
//! goes wrong from the outside in, and is thrown away:
//!
//! ```text
//! ┌───────────┐
//! │  ┌─────┐  │     a round: play each tile on the agenda from the old state,
//! │ 8│ 16  │8 │              then store them all,
//! │  └─────┘  │              and list the tiles that have a frontier in their margin
//! └───────────┘
//! ```

mod agenda;
mod escape;
mod pipes;
mod planes;

use fearless_simd::{Simd, u32x16};

use super::board::Board;
use super::rows::Rows;
use crate::problem::{CaseView, Packed};
use agenda::Agenda;
use planes::{MARGIN, Planes, SIDE};

/// The board for a tile with its margin.
type Window<S> = Rows<S, u32x16<S>, 2>;

/// Levels in a round.
const ROUND: u32 = MARGIN as u32;
/// Visits before the first comparison with the ring engine.
const FIRST_REVIEW: u64 = 64;

#[derive(Debug, Default)]
pub struct Tiles {
    planes: Planes,
    agenda: Agenda,
    /// The new cells of each tile on the agenda, in the planes that change.
    played: Vec<[[u32; SIDE / 2]; 2]>,
}

impl Tiles {
    #[inline(always)]
    pub fn search<S: Simd>(
        &mut self,
        simd: S,
        case: &CaseView,
        may_give_up: bool,
    ) -> Option<Packed> {
        let grid = case.grid();
        if may_give_up && grid.rows.min(grid.cols) < MARGIN / 2 {
            return None;
        }
        self.agenda
            .reset(grid.rows.div_ceil(SIDE), grid.cols.div_ceil(SIDE));
        let review = Review {
            visits: 0,
            first_at: if may_give_up { FIRST_REVIEW } else { u64::MAX },
        };
        match case {
            CaseView::Pipes { start, hours, .. } => {
                pipes::reach(simd, self, grid, *start, *hours, review)
            }
            CaseView::Escape { glyphs, .. } => escape::race(simd, self, grid, glyphs, review),
        }
    }
}

/// Compares the search so far with what the ring engine would have spent on it.
pub struct Review {
    visits: u64,
    first_at: u64,
}

impl Review {
    #[inline(always)]
    fn finds_too_thin<S: Simd>(&mut self, new_visits: usize, claimed: u32) -> bool {
        self.visits += new_visits as u64;
        if self.visits < self.first_at {
            return false;
        }
        // Half of a visit is bookkeeping, which costs the same at any vector level.
        let visit_cost = ROUND * (1 + Window::<S>::LEVEL_COST) / 2;
        u64::from(claimed) < self.visits * u64::from(visit_cost)
    }
}
