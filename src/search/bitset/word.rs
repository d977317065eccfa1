//! A grid whose bytes fit one vector, as the bits of one word.
//!
//! Nothing is packed: a cell's bit is its byte's offset, and the bytes between cells stay zero.
//!
//! ```text
//! bytes   5 · 3 · 6 ␊ 4 · 3 · 7
//! cells   1 0 1 0 1 0 1 0 1 0 1      right is << 2, down is << 6
//! ```

use fearless_simd::{Simd, u8x64};

use super::board::{Bits, Board};
use crate::problem::Grid;
use crate::vector::{WIDTH, every, load, low_bits};

pub struct Word<S> {
    simd: S,
    cells: u64,
    first_col: u64,
    row_stride: usize,
    cell_stride: usize,
}

impl<S: Simd> Word<S> {
    #[inline(always)]
    pub fn new(simd: S, grid: &Grid) -> Self {
        let first_row = every(grid.cell_stride) & low_bits(grid.offset(0, grid.cols - 1) + 1);
        let first_col = every(grid.row_stride) & low_bits(grid.span());
        Self {
            simd,
            cells: first_row * first_col,
            first_col,
            // A longer stride means a single row, and this shift leaves its cells too.
            row_stride: grid.row_stride.min(WIDTH),
            cell_stride: grid.cell_stride,
        }
    }
}

impl Bits for u64 {
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == 0
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }
}

impl<S: Simd> Board<S> for Word<S> {
    type Bits = u64;

    const LEVEL_COST: u32 = 0;

    #[inline(always)]
    fn sets<const N: usize>(
        &self,
        grid: &Grid,
        _: usize,
        classify: impl Fn(u8x64<S>) -> [u64; N],
    ) -> [u64; N] {
        let mut sets = classify(load(self.simd, grid.bytes, 0));
        for set in &mut sets {
            *set &= self.cells;
        }
        sets
    }

    #[inline(always)]
    fn only(&self, row: usize, col: usize) -> u64 {
        1 << (row * self.row_stride + col * self.cell_stride)
    }

    #[inline(always)]
    fn rim(&self, _: &Grid) -> u64 {
        let cells = self.cells;
        !(self.up(cells) & self.down(cells) & self.left(cells) & self.right(cells))
    }

    #[inline(always)]
    fn up(&self, cells: u64) -> u64 {
        cells >> 1 >> (self.row_stride - 1)
    }

    #[inline(always)]
    fn down(&self, cells: u64) -> u64 {
        cells << 1 << (self.row_stride - 1)
    }

    #[inline(always)]
    fn left(&self, cells: u64) -> u64 {
        (cells & !self.first_col) >> self.cell_stride
    }

    #[inline(always)]
    fn right(&self, cells: u64) -> u64 {
        (cells << self.cell_stride) & !self.first_col
    }
}
