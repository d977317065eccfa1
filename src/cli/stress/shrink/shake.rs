//! Random ways out of a dead end, where no orderly edit keeps the failure.
//!
//! A race that is lost by a hair survives no single cut, since each cut moves one runner. It may
//! survive a cut together with a moved hazard, or a close-up of its last seconds; or the same mistake
//! may show in a tiny case that has nothing to do with this one.

use fastrand::Rng;
use gridwave::internals::{Format, Trace};

use super::edits::{Edit, skip_to};
use crate::stress::board::{Board, DEN, HAZARD, MARKS, START};
use crate::stress::tiny::{self, Traits};

/// About how many cells may be drawn in search of one promising candidate.
const EFFORT: usize = 1000;

/// Draws cases with fewer cells than one that fails.
pub struct Shaker<'a> {
    board: &'a Board,
    format: &'a Format,
    trace: Trace,
    /// The cells on which the walker is worth a close-up.
    action: Vec<usize>,
    traits: Traits,
    rng: Rng,
}

impl<'a> Shaker<'a> {
    pub fn new(board: &'a Board, format: &'a Format, rng: Rng) -> Self {
        let trace = Trace::of(&board.to_case(format));
        let action = match trace.route.is_empty() {
            true => trace.walker.reached().map(|(cell, _)| cell).collect(),
            false => trace.route.clone(),
        };
        let traits = Traits::of(board, format);
        Self {
            board,
            format,
            trace,
            action,
            traits,
            rng,
        }
    }

    /// Of several draws that are `wanted`, the one most like the failing case.
    pub fn next(&mut self, wanted: impl Fn(&Board) -> bool) -> Option<Board> {
        let (format, traits, way) = (self.format, self.traits, self.rng.u8(..3));
        // The likeness may be beside the point, so it is sometimes all but ignored.
        let most = (EFFORT / self.board.cells.len()).clamp(2, 64);
        let draws = if self.rng.u8(..4) == 0 { 2 } else { most };
        (0..draws)
            .filter_map(|_| match way {
                0 => self.cut_and_stirred(),
                1 => self.close_up(),
                _ => Some(self.fresh()),
            })
            .filter(wanted)
            .min_by_key(|board| Traits::of(board, format).distance(traits))
    }

    pub fn fresh(&mut self) -> Board {
        let cells = self.fewer_cells();
        tiny::board(self.format, cells, &mut self.rng)
    }

    /// As often as not, few enough to end the search.
    fn fewer_cells(&mut self) -> usize {
        let most = (self.board.cells.len() - 1).clamp(1, 400);
        let least = tiny::glance(self.format).min(most);
        if self.rng.bool() {
            least
        } else {
            self.rng.usize(least..=most)
        }
    }

    fn cut_and_stirred(&mut self) -> Option<Board> {
        let (row, col) = self.board.place(self.rng.usize(..self.board.cells.len()));
        let cut = match self.rng.bool() {
            true => Edit::CutRows(row..row + 1),
            false => Edit::CutCols(col..col + 1),
        };
        let mut board = cut.apply(self.board, self.format)?;
        for _ in 0..self.rng.u8(1..=3) {
            self.stir(&mut board);
        }
        Some(board)
    }

    /// A window on some moment of the case. A den outside it comes to its edge.
    fn close_up(&mut self) -> Option<Board> {
        let cell = *self.rng.choice(&self.action)?;
        let later = skip_to(self.board, &self.trace, cell)?;
        let cells = self.fewer_cells();
        let (rows, cols) = tiny::size(self.format, cells, &mut self.rng);
        let mut window = |centre: usize, length: usize, side: usize| {
            let from = centre.saturating_sub(self.rng.usize(..length));
            let from = from.min(side.saturating_sub(length));
            from..from + length
        };
        let (row, col) = later.place(cell);
        let crop = Edit::Crop(
            window(row, rows, later.rows()),
            window(col, cols, later.cols),
        );
        let mut board = crop.apply(&later, self.format)?;
        if self.rng.bool() {
            self.stir(&mut board);
        }
        Some(board)
    }

    /// One small change, anywhere.
    fn stir(&mut self, board: &mut Board) {
        let [cell, other] = [(); 2].map(|()| self.rng.usize(..board.cells.len()));
        let has_den = board.marked(DEN).next().is_some();
        match self.rng.u8(..5) {
            _ if board.cells[cell] & MARKS != 0 => board.cells.swap(cell, other),
            0 => board.move_mark(START, cell),
            1 if has_den => board.move_mark(DEN, cell),
            1 if board.is_pipes() => board.hours = self.rng.u32(1..=board.hours),
            2 => board.cells.swap(cell, other),
            _ if board.is_pipes() => board.cells[cell] = self.rng.u8(..=7),
            _ => board.cells[cell] = self.rng.u8(..=HAZARD),
        }
    }
}
