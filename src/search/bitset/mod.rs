//! The `bitset` engine: a cell is a bit, and a level of the search is a few shifts and masks.
//!
//! | the grid | its bits live in | a level costs |
//! |---|---|---|
//! | spans at most 64 bytes | one [`word`] | a dozen scalar operations |
//! | is at most 56 × 64 | vector registers, a lane per row: [`rows`] | a dozen per register |
//! | is larger | [`tiles`] in memory | as much for each tile near the frontier |
//!
//! All three play by the [`rules`] on a [`board::Board`]. The first two [`sweep`] the whole grid.

mod board;
mod rows;
mod rules;
mod sweep;
mod tiles;
mod word;

use fearless_simd::{prelude::*, u32x16, u64x8};

use crate::problem::{CaseView, Grid, PackedAnswer};
use crate::vector::{WIDTH, outlined};
use rows::Rows;
use word::Word;

/// Whether [`search_word`] can take a grid.
#[inline(always)]
pub fn fits_a_word(grid: &Grid) -> bool {
    grid.span() <= WIDTH
}

/// Answers a tiny case. It is short enough to be part of the caller's loop.
#[inline(always)]
pub fn search_word<S: Simd>(simd: S, case: &CaseView) -> PackedAnswer {
    // It never gives up, so there is always an answer.
    sweep::search(&Word::new(simd, case.grid()), case, false).unwrap_or(PackedAnswer::NONE)
}

/// The buffers of the bitset engine. Only large grids need any.
#[derive(Debug, Default)]
pub struct Scratch(tiles::Tiles);

impl Scratch {
    /// Answers a case of any size. If it `may_give_up`, it returns `None` soon after the search so
    /// far would have cost the ring engine less.
    #[inline(always)]
    pub fn search<S: Simd>(
        &mut self,
        simd: S,
        case: &CaseView,
        may_give_up: bool,
    ) -> Option<PackedAnswer> {
        let grid = case.grid();
        macro_rules! on_rows {
            ($vector:ident * $count:literal) => {
                outlined(
                    simd,
                    #[inline(always)]
                    || sweep::search(&Rows::<S, $vector<S>, $count>::new(simd), case, may_give_up),
                )
            };
        }
        // Each layout is compiled for each level, and narrow levels make by far the most code.
        match (grid.cols, grid.rows) {
            (..=32, ..=16) if const { S::u8s::LEN > 16 } => on_rows!(u32x16 * 1),
            (..=32, ..=32) => on_rows!(u32x16 * 2),
            (..=32, ..=64) if const { S::u8s::LEN > 16 } => on_rows!(u32x16 * 4),
            (..=64, ..=24) if const { S::u8s::LEN > 16 } => on_rows!(u64x8 * 3),
            (..=64, ..=40) if const { S::u8s::LEN > 16 } => on_rows!(u64x8 * 5),
            (..=64, ..=56) => on_rows!(u64x8 * 7),
            _ => outlined(
                simd,
                #[inline(always)]
                || self.0.search(simd, case, may_give_up),
            ),
        }
    }
}
