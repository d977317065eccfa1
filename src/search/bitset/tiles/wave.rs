//! Moving a frontier of tiles on by one level.

pub const FIRST_COL: u64 = 0x0101_0101_0101_0101;
pub const LAST_COL: u64 = FIRST_COL << 7;

/// A tile, and those to its left, to its right, above and below it.
#[inline(always)]
pub fn neighbourhood(tile: usize, width: usize) -> [usize; 5] {
    [tile, tile - 1, tile + 1, tile - width, tile + width]
}

/// Everything one step from `cells`, in each tile of their [`neighbourhood`].
#[inline(always)]
pub fn around(cells: u64) -> [u64; 5] {
    let (not_first, not_last) = (cells & !FIRST_COL, cells & !LAST_COL);
    [
        not_first >> 1 | not_last << 1 | cells >> 8 | cells << 8,
        (cells & FIRST_COL) << 7,
        (cells & LAST_COL) >> 7,
        cells << 56,
        cells >> 56,
    ]
}

/// A frontier: its tiles, each listed once, with their cells.
#[derive(Debug, Default)]
pub struct Wave(Vec<(u32, u64)>);

impl Wave {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn seed(&mut self, tile: usize, cells: u64) {
        if cells != 0 {
            self.0.push((tile as u32, cells));
        }
    }

    #[inline(always)]
    pub fn touches(&self, set: &[u64]) -> bool {
        self.0
            .iter()
            .any(|&(tile, cells)| set[tile as usize] & cells != 0)
    }
}

/// The cells that waves compete for.
#[derive(Debug, Default)]
pub struct Field {
    /// Tiles in a row, the border included.
    pub width: usize,
    /// The cells that no wave has claimed.
    pub free: Vec<u64>,
    /// The cells claimed in this level; all zero between levels.
    fresh: Vec<u64>,
    /// The tiles that have fresh cells.
    touched: Vec<u32>,
    /// Cells claimed so far, seeds included.
    pub claimed: u64,
    /// Frontier tiles worked through so far.
    pub visits: u64,
}

impl Field {
    pub fn reset(&mut self, width: usize, tiles: usize) {
        super::zero(&mut self.free, tiles);
        if self.fresh.len() < tiles {
            self.fresh = vec![0; tiles];
            self.touched = vec![0; tiles];
        }
        (self.width, self.claimed, self.visits) = (width, 0, 0);
    }

    /// Replaces `wave` with the free cells that it can step to. `steps` says where the cells of a
    /// tile lead, as [`around`] does.
    #[inline(always)]
    pub fn advance(&mut self, wave: &mut Wave, steps: impl Fn(usize, u64) -> [u64; 5]) {
        let free = &mut self.free[..];
        let (fresh, touched) = (
            &mut self.fresh[..free.len()],
            &mut self.touched[..free.len()],
        );
        let mut count = 0;
        for &(tile, cells) in &wave.0 {
            let (tiles, steps) = (
                neighbourhood(tile as usize, self.width),
                steps(tile as usize, cells),
            );
            // All loads come before all stores, or each would wait to see where the last one went.
            let (mut before, mut gained) = ([0; 5], [0; 5]);
            for side in 0..5 {
                (before[side], gained[side]) =
                    (fresh[tiles[side]], steps[side] & free[tiles[side]]);
            }
            for side in 0..5 {
                fresh[tiles[side]] = before[side] | gained[side];
                // Listed without a branch: which sides gain cells is anybody's guess.
                touched[count] = tiles[side] as u32;
                count += usize::from((before[side] == 0) & (gained[side] != 0));
            }
        }
        self.visits += wave.0.len() as u64;
        wave.0.resize(count, (0, 0));
        for (entry, &tile) in wave.0.iter_mut().zip(&touched[..count]) {
            let cells = std::mem::take(&mut fresh[tile as usize]);
            free[tile as usize] &= !cells;
            self.claimed += u64::from(cells.count_ones());
            *entry = (tile, cells);
        }
    }
}
