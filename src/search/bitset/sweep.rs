//! The two searches on a grid that fits in registers: every level sweeps all of it.

use fearless_simd::{prelude::*, u32x16, u64x8};

use super::board::Board;
use super::rows::{Lanes, RowSet, Rows};
use super::rules::{Joins, Race, escape_masks, pipe_masks};
use crate::problem::{CaseView, EscapeView, Goal, Grid, PackedAnswer, PipeView};
use crate::search::remainder::{Remainder, Terms};
use crate::vector::{low_bits, outlined};

/// Levels between two looks at whether the search is still getting anywhere.
const PIPE_ROUND: u32 = 24;
const ESCAPE_ROUND: u32 = 4;
/// The level of the first comparison with the ring engine. Each later one is twice as deep.
const FIRST_REVIEW: u32 = 32;

#[inline(always)]
pub fn fits_registers(grid: &Grid) -> bool {
    grid.rows <= 56 && grid.cols <= 64
}

/// Answers a case that [`fits_registers`]. Given a `rest`, it may instead leave there what is left
/// of a search that the ring engine would do faster.
#[inline(always)]
pub fn search_in_registers<S: Simd>(
    simd: S,
    case: &CaseView,
    rest: Option<&mut Remainder>,
) -> Option<PackedAnswer> {
    macro_rules! on_rows {
        ($vector:ident * $count:literal) => {{
            let board = Rows::<S, $vector<S>, $count>::new(simd);
            match case {
                CaseView::Pipes(case) => outlined(
                    simd,
                    #[inline(always)]
                    || reach(&board, case, rest),
                ),
                CaseView::Escape(case) => outlined(
                    simd,
                    #[inline(always)]
                    || race(&board, case, rest),
                ),
            }
        }};
    }
    // Each layout is compiled for each level, and narrow levels make by far the most code.
    match (case.grid().cols, case.grid().rows) {
        (..=32, ..=16) if const { S::u8s::LEN > 16 } => on_rows!(u32x16 * 1),
        (..=32, ..=32) => on_rows!(u32x16 * 2),
        (..=32, _) if const { S::u8s::LEN > 16 } => on_rows!(u32x16 * 4),
        (_, ..=24) if const { S::u8s::LEN > 16 } => on_rows!(u64x8 * 3),
        (_, ..=40) if const { S::u8s::LEN > 16 } => on_rows!(u64x8 * 5),
        _ => on_rows!(u64x8 * 7),
    }
}

#[inline(always)]
fn reach<S: Simd, V: Lanes<S>, const K: usize>(
    board: &Rows<S, V, K>,
    case: &PipeView,
    mut rest: Option<&mut Remainder>,
) -> Option<PackedAnswer> {
    let types = board.sets(
        &case.grid,
        2,
        #[inline(always)]
        |pipes| pipe_masks(pipes),
    );
    let joins = Joins::of(board, types);
    let mut reached = board.one_row(case.start.0, 1 << case.start.1);
    let (mut hour, mut count) = (1, 1);
    loop {
        let levels = PIPE_ROUND.min(case.hours - hour);
        for _ in 0..levels {
            reached = joins.step(board, reached);
        }
        hour += levels;
        let gained = reached.count() - count;
        count += gained;
        // A level that gains nothing is the last that could have.
        if hour == case.hours || gained < levels {
            return Some(PackedAnswer::of(count));
        }
        if gained < levels * Rows::<S, V, K>::LEVEL_COST / 2
            && let Some(rest) = rest.take()
        {
            let (simd, next) = (reached.simd, joins.step(board, reached) & !reached);
            rest.copy(simd, &CaseView::Pipes(*case));
            rest.starts.clear();
            for row in 0..case.grid.rows {
                rest.paint(simd, (row, 0), reached.row(row), 0);
                rest.add_starts((row, 0), next.row(row));
            }
            let hours = case.hours - hour;
            (rest.terms, rest.done) = (Terms::Pipes { hours }, count);
            return None;
        }
    }
}

#[inline(always)]
fn race<S: Simd, V: Lanes<S>, const K: usize>(
    board: &Rows<S, V, K>,
    case: &EscapeView,
    mut rest: Option<&mut Remainder>,
) -> Option<PackedAnswer> {
    let EscapeView { grid, glyphs } = case;
    let [floor, hazard, walker, dens] = board.sets(
        grid,
        1,
        #[inline(always)]
        |cells| escape_masks(cells, glyphs),
    );
    let last_step = match glyphs.goal() {
        Goal::Den => board.beside(dens),
        Goal::Outside => board.rim(grid),
    };

    let mut race = Race {
        free: floor,
        hazard,
        walker,
    };
    let (mut second, mut review_at) = (0, FIRST_REVIEW);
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
            if ring_cost(board, floor & !free) < second * Rows::<S, V, K>::LEVEL_COST
                && let Some(rest) = rest.take()
            {
                let (simd, closed) = (free.simd, !(free | dens));
                rest.copy(simd, &CaseView::Escape(*case));
                let layers = [closed, race.walker, race.hazard];
                for (layer, glyph) in layers
                    .iter()
                    .zip([glyphs.wall, glyphs.start, glyphs.hazard])
                {
                    for row in 0..grid.rows {
                        let mask = layer.row(row) & low_bits(grid.cols);
                        rest.paint(simd, (row, 0), mask, glyph);
                    }
                }
                rest.done = second;
                return None;
            }
            review_at *= 2;
        }
    }
}

/// What visiting `cells` costs the ring engine, in average cells. It runs down a straight corridor,
/// and mispredicts a branch at each bend.
#[inline(always)]
fn ring_cost<S: Simd, V: Lanes<S>, const K: usize>(
    board: &Rows<S, V, K>,
    cells: RowSet<S, V, K>,
) -> u32 {
    let bends =
        cells & (board.left(cells) | board.right(cells)) & (board.up(cells) | board.down(cells));
    cells.count() / 2 + 4 * bends.count()
}
