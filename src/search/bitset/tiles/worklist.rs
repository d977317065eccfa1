//! Which tiles to visit in this round, and which in the next.

use super::planes::Tile;

/// Tiles are numbered row by row, within a border of tiles that count as listed and so never are.
#[derive(Debug, Default)]
pub struct Worklist {
    width: usize,
    is_listed: Vec<bool>,
    current: Vec<u32>,
    next: Vec<u32>,
    next_len: usize,
}

impl Worklist {
    /// Starts over with nothing listed.
    pub fn reset(&mut self, tile_rows: usize, tile_cols: usize) {
        self.width = tile_cols + 2;
        self.is_listed.clear();
        self.is_listed.resize((tile_rows + 2) * self.width, true);
        for row in self
            .is_listed
            .chunks_exact_mut(self.width)
            .skip(1)
            .take(tile_rows)
        {
            row[1..=tile_cols].fill(false);
        }
        // One slot more, for `list_around` to scribble on.
        let slots = tile_rows * tile_cols + 1;
        if self.next.len() < slots {
            (self.current, self.next) = (vec![0; slots], vec![0; slots]);
        }
        self.next_len = 0;
    }

    /// Lists the tiles whose windows hold the given quarters of `tile`: top left, top right, bottom
    /// left and bottom right.
    #[inline(always)]
    pub fn list_around(&mut self, (row, col): Tile, [a, b, c, d]: [bool; 4]) {
        if !(a | b | c | d) {
            return;
        }
        let wanted = [[a, a | b, b], [a | c, true, b | d], [c, c | d, d]];
        let (is_listed, next, mut len) =
            (&mut self.is_listed[..], &mut self.next[..], self.next_len);
        for (down, wanted) in wanted.iter().enumerate() {
            let first = (row + down) * self.width + col;
            let is_listed = &mut is_listed[first..first + 3];
            for across in 0..3 {
                // Without a branch: which tiles are listed already is anybody's guess.
                next[len] = (first + across) as u32;
                len += usize::from(wanted[across] & !is_listed[across]);
                is_listed[across] |= wanted[across];
            }
        }
        self.next_len = len;
    }

    /// Turns to the tiles listed so far, makes room in `results` for each, and gives their number.
    #[inline(always)]
    pub fn begin_round<T: Clone + Default>(&mut self, results: &mut Vec<T>) -> usize {
        std::mem::swap(&mut self.current, &mut self.next);
        let len = std::mem::take(&mut self.next_len);
        for &tile in &self.current[..len] {
            self.is_listed[tile as usize] = false;
        }
        if results.len() < len {
            // Freed first, and no larger than every tile needs: for a thin grid this is the bulk.
            *results = Vec::new();
            results.resize((2 * len).min(self.current.len()), T::default());
        }
        len
    }

    /// The tile of a visit in this round.
    #[inline(always)]
    pub fn tile(&self, visit: usize) -> Tile {
        let (number, width) = (self.current[visit], self.width as u32);
        ((number / width - 1) as usize, (number % width - 1) as usize)
    }
}
