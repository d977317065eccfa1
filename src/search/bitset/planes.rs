//! From cell bytes to the sets that the searches work on.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::{prelude::*, u8x64};

use crate::problem::Glyphs;
use crate::vector::find;

/// The floor, hazards, starts and dens among 64 cells. Without dens, the last mask means nothing.
#[inline(always)]
pub fn escape_masks<S: Simd>(cells: u8x64<S>, glyphs: &Glyphs) -> [u64; 4] {
    [
        find(cells, Glyphs::FLOOR),
        find(cells, glyphs.hazard),
        find(cells, glyphs.start),
        find(cells, glyphs.den.unwrap_or_default()),
    ]
}

/// Bits 0, 1 and 2 of the types of 64 pipes.
#[inline(always)]
pub fn pipe_masks<S: Simd>(pipes: u8x64<S>) -> [u64; 3] {
    [find(pipes & 1, 1), find(pipes & 2, 2), find(pipes & 4, 4)]
}

/// The pipes that open to each side.
pub struct Openings<B> {
    pub up: B,
    pub down: B,
    pub left: B,
    pub right: B,
}

impl<B: Copy + BitAnd<Output = B> + BitOr<Output = B> + Not<Output = B>> Openings<B> {
    /// Decodes whole sets of pipes at once, which is cheaper than a table lookup for each row.
    #[inline(always)]
    pub fn decode([ones, twos, fours]: [B; 3]) -> Self {
        let straight = !fours;
        let (cross, vertical, horizontal) = (
            straight & !twos & ones,
            straight & twos & !ones,
            straight & twos & ones,
        );
        let (up_right, down_right) = (fours & !twos & !ones, fours & !twos & ones);
        let (down_left, up_left) = (fours & twos & !ones, fours & twos & ones);
        Self {
            up: cross | vertical | up_right | up_left,
            down: cross | vertical | down_right | down_left,
            left: cross | horizontal | down_left | up_left,
            right: cross | horizontal | up_right | down_right,
        }
    }
}
