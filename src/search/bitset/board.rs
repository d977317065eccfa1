//! What a search needs of a small grid held as bits.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::{Simd, u8x64};

use crate::problem::Grid;

/// A set of cells.
pub trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    fn is_empty(self) -> bool;
    fn count(self) -> u32;
}

/// A way to lay the cells of a grid out as bits.
///
/// The four shifts move every cell of a set one step. A cell that leaves the grid either vanishes
/// or lands on a bit that is no cell, so masking with a set of real cells cleans up after them.
pub trait Board<S: Simd> {
    type Bits: Bits;

    /// About how many cells the ring engine visits in the time one level takes here.
    const LEVEL_COST: u32;

    /// Sorts the cells into sets. `classify` gets 64 cells, and gives a mask of them for each set.
    /// Any cell stride works, and `usual_stride` is the one to be quick for.
    fn sets<const N: usize>(
        &self,
        grid: &Grid,
        usual_stride: usize,
        classify: impl Fn(u8x64<S>) -> [u64; N],
    ) -> [Self::Bits; N];

    /// The set of one cell.
    fn only(&self, row: usize, col: usize) -> Self::Bits;

    /// The cells on the rim of the grid, and perhaps bits that are no cell.
    fn rim(&self, grid: &Grid) -> Self::Bits;

    fn up(&self, cells: Self::Bits) -> Self::Bits;
    fn down(&self, cells: Self::Bits) -> Self::Bits;
    fn left(&self, cells: Self::Bits) -> Self::Bits;
    fn right(&self, cells: Self::Bits) -> Self::Bits;

    /// Everything one step from `cells`.
    #[inline(always)]
    fn beside(&self, cells: Self::Bits) -> Self::Bits {
        self.left(cells) | self.right(cells) | self.up(cells) | self.down(cells)
    }
}
