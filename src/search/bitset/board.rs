//! What the rules need of a grid held as bits.

use std::ops::{BitAnd, BitOr, Not};

/// A set of cells.
pub trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>> Bits for T {}

/// A way to lay the cells of a grid out as bits.
///
/// The four shifts move every cell of a set one step. A cell that leaves the grid either vanishes
/// or lands on a bit that is no cell, so masking with a set of real cells cleans up after them.
pub trait Board {
    type Bits: Bits;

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
