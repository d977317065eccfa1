//! The two searches on a grid that fits one [`Board`]: every level sweeps all of it, in registers.

use fearless_simd::Simd;

use super::board::{Bits, Board};
use super::rules::{Joins, Race, escape_masks, pipe_masks};
use crate::problem::{CaseView, EscapeView, Glyphs, Grid, PackedAnswer, PipeView};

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
) -> Option<PackedAnswer> {
    match case {
        CaseView::Pipes(PipeView { grid, start, hours }) => {
            reach(board, grid, *start, *hours, may_give_up)
        }
        CaseView::Escape(EscapeView { grid, glyphs }) => race(board, grid, glyphs, may_give_up),
    }
}

#[inline(always)]
fn reach<S: Simd, B: Board<S>>(
    board: &B,
    grid: &Grid,
    start: (usize, usize),
    hours: u32,
    may_give_up: bool,
) -> Option<PackedAnswer> {
    let joins = Joins::of(
        board,
        board.sets(
            grid,
            2,
            #[inline(always)]
            |pipes| pipe_masks(pipes),
        ),
    );
    let mut reached = board.only(start.0, start.1);
    let (mut hour, mut count) = (1, 1);
    loop {
        let levels = PIPE_ROUND.min(hours - hour);
        for _ in 0..levels {
            reached = joins.step(board, reached);
        }
        hour += levels;
        let gained = reached.count() - count;
        count += gained;
        // A level that gains nothing is the last that could have.
        if hour == hours || gained < levels {
            return Some(PackedAnswer::of(count));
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
) -> Option<PackedAnswer> {
    let [floor, hazard, walker, dens] = board.sets(
        grid,
        1,
        #[inline(always)]
        |cells| escape_masks(cells, glyphs),
    );
    let last_step = if glyphs.den.is_some() {
        board.beside(dens)
    } else {
        board.rim(grid)
    };

    let mut race = Race {
        free: floor,
        hazard,
        walker,
    };
    let mut second = 0;
    let mut review_at = if may_give_up { FIRST_REVIEW } else { u32::MAX };
    loop {
        for _ in 0..ESCAPE_ROUND {
            second += 1;
            if !(race.walker & last_step).is_empty() {
                return Some(PackedAnswer::of(second));
            }
            race = race.step(board);
        }
        let Race { free, walker, .. } = race;
        // Once the hazard holds every cell beside the goal, the rest of the grid does not matter.
        if walker.is_empty() || ((free | walker) & last_step).is_empty() {
            return Some(PackedAnswer::NONE);
        }
        if second == review_at {
            if ring_cost(board, floor & !free) < second * B::LEVEL_COST {
                return None;
            }
            review_at *= 2;
        }
    }
}

/// What visiting `cells` costs the ring engine, in average cells. It runs down a straight corridor,
/// and mispredicts a branch at each bend.
#[inline(always)]
fn ring_cost<S: Simd, B: Board<S>>(board: &B, cells: B::Bits) -> u32 {
    let bends =
        cells & (board.left(cells) | board.right(cells)) & (board.up(cells) | board.down(cells));
    cells.count() / 2 + 4 * bends.count()
}
