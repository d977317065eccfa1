//! A grid of any size as 16 × 16 tiles, of which only those near a frontier are visited.
//!
//! Nothing moves more than one cell a level. So a tile and a margin of eight cells, which together
//! fill two vectors, are all it takes to play that tile eight levels ahead in registers. The margin
//! goes wrong from the outside in, and is thrown away:
//!
//! ```text
//! ┌───────────┐
//! │  ┌─────┐  │     a round: play each tile on the worklist from the old state,
//! │ 8│ 16  │8 │              then store them all,
//! │  └─────┘  │              and list the tiles that have a frontier in their margin
//! └───────────┘
//! ```

mod escape;
mod pipes;
mod planes;
mod review;
mod worklist;

use fearless_simd::Simd;

use crate::problem::{CaseView, PackedAnswer};
use planes::{MARGIN, Planes, Played, SIDE};
use review::Review;
use worklist::Worklist;

#[derive(Debug, Default)]
pub struct Tiles {
    planes: Planes,
    worklist: Worklist,
    played: Played,
}

impl Tiles {
    #[inline(always)]
    pub fn search<S: Simd>(
        &mut self,
        simd: S,
        case: &CaseView,
        may_give_up: bool,
    ) -> Option<PackedAnswer> {
        let grid = case.grid();
        if may_give_up && grid.rows.min(grid.cols) < MARGIN / 2 {
            return None;
        }
        self.worklist
            .reset(grid.rows.div_ceil(SIDE), grid.cols.div_ceil(SIDE));
        let Self {
            planes,
            worklist,
            played,
        } = self;
        let review = Review::new(may_give_up);
        match case {
            CaseView::Pipes(case) => pipes::reach(simd, planes, worklist, played, case, review),
            CaseView::Escape(case) => escape::race(simd, planes, worklist, played, case, review),
        }
    }
}
