//! The two searches on a [`Board`]: every level sweeps the whole grid, without touching memory.
//!
//! ```text
//! frontier     beside(frontier)      free        next frontier
//! · · · ·          · ■ · ·         ■ ■ · ■         · ■ · ·
//! · ■ · ·          ■ · ■ ·    &    · · ■ ■    =    · · ■ ·
//! · · · ·          · ■ · ·         ■ ■ ■ ·         · ■ · ·
//! ```

use fearless_simd::Simd;

use super::board::{Bits, Board};
use super::planes::{Openings, escape_masks, pipe_masks};
use crate::problem::{CaseView, Glyphs, Grid, Packed};

/// Levels between two looks at whether the search is still getting anywhere.
const PIPE_ROUND: u32 = 24;
const ESCAPE_ROUND: u32 = 4;
/// The level of the first comparison with the ring engine. Each later one is twice as deep.
const FIRST_REVIEW: u32 = 8;

#[inline(always)]
pub fn search<S: Simd, B: Board<S>>(
    board: &B,
    case: &CaseView,
    may_give_up: bool,
) -> Option<Packed> {
    match case {
        CaseView::Pipes { grid, start, hours } => reach(board, grid, *start, *hours, may_give_up),
        CaseView::Escape { grid, glyphs } => race(board, grid, glyphs, may_give_up),
    }
}

#[inline(always)]
fn reach<S: Simd, B: Board<S>>(
    board: &B,
    grid: &Grid,
    start: (usize, usize),
    hours: u32,
    may_give_up: bool,
) -> Option<Packed> {
    let opens = Openings::decode(board.sets(
        grid,
        #[inline(always)]
        |pipes| pipe_masks(pipes),
    ));
    let joins_right = opens.right & board.left(opens.left);
    let joins_down = opens.down & board.up(opens.up);
    let (joins_left, joins_up) = (board.right(joins_right), board.down(joins_down));

    let mut reached = board.only(start.0, start.1);
    let (mut hour, mut count) = (1, 1);
    loop {
        let levels = PIPE_ROUND.min(hours - hour);
        for _ in 0..levels {
            reached = reached
                | board.left(reached) & joins_right
                | board.right(reached) & joins_left
                | board.up(reached) & joins_down
                | board.down(reached) & joins_up;
        }
        hour += levels;
        let gained = reached.count() - count;
        count += gained;
        // A level that gains nothing is the last that could have.
        if hour == hours || gained < levels {
            return Some(Packed(count));
        }
        if may_give_up && count < hour * B::LEVEL_COST / 2 {
            return None;
        }
    }
}

#[inline(always)]
fn race<S: Simd, B: Board<S>>(
    board: &B,
    grid: &Grid,
    glyphs: &Glyphs,
    may_give_up: bool,
) -> Option<Packed> {
    let [floor, mut hazard, mut walker, dens] = board.sets(
        grid,
        #[inline(always)]
        |cells| escape_masks(cells, glyphs),
    );
    let last_step = if glyphs.den.is_some() {
        board.beside(dens)
    } else {
        board.rim(grid)
    };

    let mut free = floor;
    let mut second = 0;
    let mut review_at = if may_give_up { FIRST_REVIEW } else { u32::MAX };
    loop {
        for _ in 0..ESCAPE_ROUND {
            second += 1;
            if !(walker & last_step).is_empty() {
                return Some(Packed(second));
            }
            hazard = board.beside(hazard) & free;
            free = free & !hazard;
            walker = board.beside(walker) & free;
            free = free & !walker;
        }
        // Once the hazard holds every cell beside the goal, the rest of the grid does not matter.
        if walker.is_empty() || ((free | walker) & last_step).is_empty() {
            return Some(Packed::NO_ESCAPE);
        }
        if second == review_at {
            if (floor & !free).count() < second * B::LEVEL_COST {
                return None;
            }
            review_at *= 2;
        }
    }
}
