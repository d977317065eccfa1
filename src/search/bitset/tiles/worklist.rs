//! The tiles that a wave is to visit next, as one bit each.

use super::plane::Tiling;
use super::tile::{Outline, Tile};

#[derive(Debug, Default)]
pub struct Worklist {
    /// Tile number `n` is bit `n + 1`, so that the one above the first has a place too.
    words: Vec<u64>,
    /// The words that have a bit. Two frontiers may be far apart, with only empty words between.
    used: Vec<u32>,
}

impl Worklist {
    pub fn reset(&mut self, tiling: Tiling) {
        self.words.clear();
        self.words.resize(tiling.len() / 64 + 2, 0);
        self.used.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    #[inline(always)]
    fn add(&mut self, index: usize, bits: u64) {
        let word = &mut self.words[index];
        if *word == 0 && bits != 0 {
            self.used.push(index as u32);
        }
        *word |= bits;
    }

    pub fn list(&mut self, tiling: Tiling, tile: Tile) {
        let bit = tiling.number(tile) + 1;
        self.add(bit / 64, 1 << (bit % 64));
    }

    /// Lists the tiles that have some of a `frontier` in `tile` within their margin.
    #[inline(always)]
    pub fn list_around(&mut self, tiling: Tiling, tile: Tile, frontier: &Outline) {
        let exist = u8::from(tile.row > 0) | 2 | u8::from(tile.row + 1 < tiling.rows) << 2;
        // Beyond the side of the grid, a column stands in for its own neighbour.
        let cols = [
            tile.col.saturating_sub(1),
            tile.col,
            (tile.col + 1).min(tiling.cols - 1),
        ];
        for (across, col) in cols.into_iter().enumerate() {
            let bit = tiling.number(Tile { col, ..tile });
            let three = u64::from(frontier.touches(across) & exist);
            self.add(bit / 64, three << (bit % 64));
            if bit % 64 > 61 {
                self.add(bit / 64 + 1, three >> (64 - bit % 64));
            }
        }
    }

    /// Hands the listed tiles to `take`, and leaves none listed.
    #[inline(always)]
    pub fn drain(&mut self, tiling: Tiling, mut take: impl FnMut(Tile)) {
        for index in self.used.drain(..) {
            let mut word = std::mem::take(&mut self.words[index as usize]);
            while word != 0 {
                let number = 64 * index + word.trailing_zeros() - 1;
                let (row, col) = (number % tiling.rows, number / tiling.rows);
                take(Tile { row, col });
                word &= word - 1;
            }
        }
    }
}
