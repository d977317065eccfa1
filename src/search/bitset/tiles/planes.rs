//! Sets of cells in memory, laid out so that a tile with its margin is three loads.
//!
//! The grid is cut into strips one tile wide, and a strip is stored top to bottom, two rows to a
//! word. A vector of 16 words is then 32 rows, already dealt into even and odd as [`TileBoard`] wants.
//! At least a margin of empty rows follows each strip.

use fearless_simd::{prelude::*, u8x64, u32x8, u32x16};

use crate::problem::Grid;
use crate::search::bitset::rows::{RowSet, Rows};
use crate::vector::{WIDTH, load_cells, low_bits, prefetch};

pub const SIDE: usize = 16;
pub const MARGIN: usize = 8;
/// Empty words at the start of a plane: the margin above the first strip, and what stands in for
/// the strips left and right of the grid.
const EMPTY_WINDOW: usize = (SIDE + 2 * MARGIN) / 2;

/// The board for a tile with its margin.
pub type TileBoard<S> = Rows<S, u32x16<S>, 2>;

/// Levels in a round.
pub const ROUND: u32 = MARGIN as u32;

/// The new cells of each tile in a round, in the planes that change.
pub type Played = Vec<[[u32; SIDE / 2]; 2]>;
/// A tile's row and column among the tiles.
pub type Tile = (usize, usize);
type Set<S> = RowSet<S, u32x16<S>, 2>;

/// The cells of one tile, two rows to a lane.
pub type Core<S> = u32x8<S>;

/// A window without its margin.
#[inline(always)]
pub fn core_of<S: Simd>(window: Set<S>) -> Core<S> {
    let [even, odd] = window.vectors;
    let pairs = (even >> 8) & 0xFFFF | (odd >> 8) << 16;
    pairs.rotate_elements_left::<{ MARGIN / 2 }>().split().0
}

/// Whether a tile has cells in its top left, top right, bottom left and bottom right quarter.
#[inline(always)]
pub fn quarters<S: Simd>(core: Core<S>) -> [bool; 4] {
    let left = (core & 0x00FF_00FF).simd_ne(0).to_bitmask();
    let right = (core & 0xFF00_FF00).simd_ne(0).to_bitmask();
    [
        left & 0x0F != 0,
        right & 0x0F != 0,
        left & 0xF0 != 0,
        right & 0xF0 != 0,
    ]
}

/// Four sets of the cells of one grid.
#[derive(Debug, Default)]
pub struct Planes {
    words: Vec<u32>,
    plane_len: usize,
    strip_len: usize,
    strips: usize,
}

impl Planes {
    /// Fills the first `N` planes from `grid`, and empties the others. `classify` gets 64 cells of a
    /// row, and gives a mask of them for each plane.
    #[inline(always)]
    pub fn lay_out<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        grid: &Grid,
        classify: impl Fn(u8x64<S>) -> [u64; N],
    ) {
        let grid = *grid;
        self.strips = grid.cols.div_ceil(SIDE);
        self.strip_len = (grid.rows.next_multiple_of(MARGIN) + MARGIN) / 2;
        self.plane_len = EMPTY_WINDOW + self.strips * self.strip_len + MARGIN / 2;
        self.words.clear();
        self.words.reserve_exact(4 * self.plane_len);
        self.words.resize(4 * self.plane_len, 0);

        for pair in 0..grid.rows.div_ceil(2) {
            for block in 0..grid.cols.div_ceil(WIDTH) {
                let (row, col) = (2 * pair, block * WIDTH);
                prefetch(grid.bytes, grid.offset(row + 4, col));
                prefetch(grid.bytes, grid.offset(row + 5, col));
                let even = classify(load_cells(simd, &grid, row, col));
                let odd = if row + 1 < grid.rows {
                    classify(load_cells(simd, &grid, row + 1, col))
                } else {
                    [0; N]
                };
                let live = low_bits(grid.cols - col);
                for plane in 0..N {
                    let (mut even, mut odd) = (even[plane] & live, odd[plane] & live);
                    let mut at = self.strip(plane, col / SIDE) + pair;
                    // Most planes are nearly empty, and so is what lies beyond the last strip.
                    while even | odd != 0 {
                        self.words[at] = even as u32 & 0xFFFF | (odd as u32) << 16;
                        (even, odd, at) = (even >> SIDE, odd >> SIDE, at + self.strip_len);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn strip(&self, plane: usize, strip: usize) -> usize {
        plane * self.plane_len + EMPTY_WINDOW + strip * self.strip_len
    }

    #[inline(always)]
    fn start_of(&self, plane: usize, (tile_row, strip): Tile) -> usize {
        self.strip(plane, strip) + tile_row * SIDE / 2
    }

    #[inline(always)]
    pub fn insert(&mut self, plane: usize, row: usize, col: usize) {
        let at = self.strip(plane, col / SIDE) + row / 2;
        self.words[at] |= 1 << (row % 2 * SIDE + col % SIDE);
    }

    #[inline(always)]
    pub fn core<S: Simd>(&self, simd: S, plane: usize, tile: Tile) -> Core<S> {
        Core::from_slice(simd, &self.words[self.start_of(plane, tile)..][..SIDE / 2])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, plane: usize, tile: Tile, core: Core<S>) {
        let at = self.start_of(plane, tile);
        core.store_slice(&mut self.words[at..][..SIDE / 2]);
    }

    /// A tile with its margin. Below the last tile of a strip, the margin may hold the top of the
    /// next strip, which empty rows keep from mattering.
    #[inline(always)]
    pub fn window<S: Simd>(&self, simd: S, plane: usize, tile: Tile) -> Set<S> {
        let own = self.start_of(plane, tile) - MARGIN / 2;
        let left = if tile.1 > 0 { own - self.strip_len } else { 0 };
        let right = if tile.1 + 1 < self.strips {
            own + self.strip_len
        } else {
            0
        };
        let (left, own, right) = (
            self.pairs(simd, left),
            self.pairs(simd, own),
            self.pairs(simd, right),
        );
        let even = (left >> 8) & 0xFF | (own & 0xFFFF) << 8 | right << 24;
        let odd = left >> 24 | (own >> 16) << 8 | (right >> 16) << 24;
        RowSet {
            simd,
            vectors: [even, odd],
        }
    }

    #[inline(always)]
    fn pairs<S: Simd>(&self, simd: S, at: usize) -> u32x16<S> {
        u32x16::from_slice(simd, &self.words[at..at + EMPTY_WINDOW])
    }
}

/// The cells of `window` that belong to its tile.
#[inline(always)]
pub fn inside_margin<S: Simd>(window: Set<S>) -> Set<S> {
    const ROW: u32 = 0xFFFF << MARGIN;
    let rows = u32x16::load_array(
        window.simd,
        [
            0, 0, 0, 0, ROW, ROW, ROW, ROW, ROW, ROW, ROW, ROW, 0, 0, 0, 0,
        ],
    );
    window
        & RowSet {
            simd: window.simd,
            vectors: [rows; 2],
        }
}

/// The cells of a tile's window that are on the rim of the grid, and perhaps some that are no cell.
#[inline(always)]
pub fn rim<S: Simd>(board: &TileBoard<S>, grid: &Grid, (tile_row, tile_col): Tile) -> Set<S> {
    // Rows and columns that lie outside the window come out as 32 or more, and select nothing.
    let within = |at: usize, tile: usize| (at + MARGIN).wrapping_sub(tile * SIDE).min(32);
    let sides = board.repeat(1 << within(0, tile_col) | 1 << within(grid.cols - 1, tile_col));
    sides
        | board.one_row(within(0, tile_row), u64::MAX)
        | board.one_row(within(grid.rows - 1, tile_row), u64::MAX)
}
