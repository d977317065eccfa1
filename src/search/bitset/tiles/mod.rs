//! A grid of any size as 8 × 8 tiles, one word each, of which a level visits only the frontier's.
//!
//! Byte `r` of a word is row `r` of its tile. Square tiles suit a frontier in any direction, where
//! a word per row would hold a single cell of a diagonal. As in the ring engine, a border of empty
//! tiles surrounds the grid.

mod wave;

use fearless_simd::{prelude::*, u8x64, u64x8};

use super::planes::{Openings, escape_masks, pipe_masks};
use crate::problem::{CaseView, Glyphs, Grid, Packed};
use crate::vector::{WIDTH, load_cells, low_bits};
use wave::{FIRST_COL, Field, LAST_COL, Wave, around, neighbourhood};

const SIDE: usize = 8;
/// Tile visits before the first comparison with the ring engine. Each later one waits twice as long.
const FIRST_REVIEW: u64 = 512;

#[derive(Debug, Default)]
pub struct Tiles {
    field: Field,
    /// For pipes, the cells joined to the right and downwards. For escapes, the first holds the
    /// cells one step from the goal.
    sets: [Vec<u64>; 2],
    waves: [Wave; 2],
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
        if may_give_up && grid.rows.min(grid.cols) < SIDE / 2 {
            return None;
        }
        let width = grid.cols.div_ceil(SIDE) + 1;
        let tiles = (grid.rows.div_ceil(SIDE) + 2) * width;
        self.field.reset(width, tiles);
        self.waves.iter_mut().for_each(Wave::clear);
        let review = Review {
            at: if may_give_up { FIRST_REVIEW } else { u64::MAX },
        };
        match case {
            CaseView::Pipes { start, hours, .. } => {
                self.lay_out_pipes(simd, grid, *start);
                self.reach(*hours, review)
            }
            CaseView::Escape { glyphs, .. } => {
                self.lay_out_escape(simd, grid, glyphs);
                self.race(review)
            }
        }
    }

    #[inline(always)]
    fn lay_out_pipes<S: Simd>(&mut self, simd: S, grid: &Grid, start: (usize, usize)) {
        let Self {
            field,
            sets: [joins_right, joins_down],
            waves: [fugitive, _],
        } = self;
        let width = field.width;
        zero(joins_right, field.free.len());
        zero(joins_down, field.free.len());
        for_each_tile(
            simd,
            grid,
            #[inline(always)]
            |pipes| pipe_masks(pipes),
            #[inline(always)]
            |tile, planes| {
                // The last column and row of a tile are settled when its neighbour comes.
                let opens = Openings::decode(planes);
                joins_right[tile] = opens.right & (opens.left >> 1 | LAST_COL);
                joins_down[tile] = opens.down & (opens.up >> 8 | 0xFF << 56);
                joins_right[tile - 1] &= opens.left << 7 | !LAST_COL;
                joins_down[tile - width] &= opens.up << 56 | !(0xFF << 56);
                field.free[tile] = opens.up | opens.down | opens.left | opens.right;
            },
        );
        let tile = (start.0 / SIDE + 1) * width + start.1 / SIDE;
        let bit = 1 << (start.0 % SIDE * SIDE + start.1 % SIDE);
        field.free[tile] &= !bit;
        field.claimed = 1;
        fugitive.seed(tile, bit);
    }

    #[inline(always)]
    fn reach(&mut self, hours: u32, mut review: Review) -> Option<Packed> {
        let Self {
            field,
            sets: [joins_right, joins_down],
            waves: [fugitive, _],
        } = self;
        let width = field.width;
        for _ in 1..hours {
            if fugitive.is_empty() {
                break;
            }
            field.advance(
                fugitive,
                #[inline(always)]
                |tile, cells| {
                    let (right, down) = (joins_right[tile], joins_down[tile]);
                    let sideways =
                        (cells & right & !LAST_COL) << 1 | cells >> 1 & right & !LAST_COL;
                    [
                        sideways | (cells & down) << 8 | cells >> 8 & down,
                        cells << 7 & LAST_COL & joins_right[tile - 1],
                        (cells & right & LAST_COL) >> 7,
                        cells << 56 & joins_down[tile - width],
                        (cells & down) >> 56,
                    ]
                },
            );
            if review.finds_too_thin(field) {
                return None;
            }
        }
        Some(Packed(field.claimed as u32))
    }

    #[inline(always)]
    fn lay_out_escape<S: Simd>(&mut self, simd: S, grid: &Grid, glyphs: &Glyphs) {
        let Self {
            field,
            sets: [last_step, _],
            waves: [hazard, walker],
        } = self;
        let width = field.width;
        zero(last_step, field.free.len());
        for_each_tile(
            simd,
            grid,
            #[inline(always)]
            |cells| escape_masks(cells, glyphs),
            #[inline(always)]
            |tile, [floor, hazards, starts, dens]| {
                field.free[tile] = floor;
                field.claimed += u64::from((hazards | starts).count_ones());
                hazard.seed(tile, hazards);
                walker.seed(tile, starts);
                if dens != 0 && glyphs.den.is_some() {
                    for (tile, cells) in neighbourhood(tile, width).into_iter().zip(around(dens)) {
                        last_step[tile] |= cells;
                    }
                }
            },
        );
        if glyphs.den.is_none() {
            let (last_row, last_col) = (grid.rows - 1, grid.cols - 1);
            for tile_col in 0..=last_col / SIDE {
                last_step[width + tile_col] |= 0xFF;
                last_step[(last_row / SIDE + 1) * width + tile_col] |=
                    0xFF << (last_row % SIDE * 8);
            }
            for tile_row in 1..=last_row / SIDE + 1 {
                last_step[tile_row * width] |= FIRST_COL;
                last_step[tile_row * width + last_col / SIDE] |= FIRST_COL << (last_col % SIDE);
            }
        }
    }

    #[inline(always)]
    fn race(&mut self, mut review: Review) -> Option<Packed> {
        let Self {
            field,
            sets: [last_step, _],
            waves: [hazard, walker],
        } = self;
        let mut second = 0;
        while !walker.is_empty() {
            second += 1;
            if walker.touches(last_step) {
                return Some(Packed(second));
            }
            field.advance(hazard, |_, cells| around(cells));
            field.advance(walker, |_, cells| around(cells));
            if review.finds_too_thin(field) {
                return None;
            }
        }
        Some(Packed::NO_ESCAPE)
    }
}

/// When to compare the search so far with what the ring engine would have spent on it.
struct Review {
    at: u64,
}

impl Review {
    #[inline(always)]
    fn finds_too_thin(&mut self, field: &Field) -> bool {
        if field.visits < self.at {
            return false;
        }
        self.at = 2 * field.visits;
        2 * field.claimed < 3 * field.visits
    }
}

fn zero(set: &mut Vec<u64>, tiles: usize) {
    set.clear();
    set.reserve_exact(tiles);
    set.resize(tiles, 0);
}

/// Calls `visit` with the index and the `N` sets of each tile, row by row. `classify` gets 64 cells
/// of a row, and gives a mask of them for each set.
#[inline(always)]
fn for_each_tile<S: Simd, const N: usize>(
    simd: S,
    grid: &Grid,
    classify: impl Fn(u8x64<S>) -> [u64; N],
    mut visit: impl FnMut(usize, [u64; N]),
) {
    let width = grid.cols.div_ceil(SIDE) + 1;
    let transpose = u8x64::from_fn(simd, |byte| (byte % SIDE * SIDE + byte / SIDE) as u8);
    for top in (0..grid.rows).step_by(SIDE) {
        for left in (0..grid.cols).step_by(WIDTH) {
            let mut words = [[0; SIDE]; N];
            for row in 0..SIDE.min(grid.rows - top) {
                let masks = classify(load_cells(simd, grid, top + row, left));
                for (words, mask) in words.iter_mut().zip(masks) {
                    words[row] = mask;
                }
            }
            // Eight rows of 64 cells, transposed bytewise, are eight tiles.
            for words in &mut words {
                let rows = u64x8::load_array(simd, *words) & low_bits(grid.cols - left);
                *words = rows.swizzle_dyn(transpose).to_array();
            }
            let first = (top / SIDE + 1) * width + left / SIDE;
            for tile in 0..SIDE.min((grid.cols - left).div_ceil(SIDE)) {
                visit(first + tile, words.each_ref().map(|words| words[tile]));
            }
        }
    }
}
