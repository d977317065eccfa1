//! Random ways out of a dead end, where no orderly edit keeps the failure.
//!
//! A race that is lost by a hair survives no single cut, since each cut moves one runner. It may
//! survive a cut together with a moved hazard, or a close-up of its last seconds; or the same mistake
//! may show in a tiny case that has nothing to do with this one.

use fastrand::Rng;
use gridwave::internals::{Canvas, Format, Generator, Shape, Sizes, Trace};

use super::edits::{Edit, skip_to};
use crate::commands::stress::board::{Board, DEN, HAZARD, MARKS, START};
use crate::commands::stress::tiny::{self, Traits};

/// The most draws that go into one candidate, and about how many cells they may copy.
const DRAWS: usize = 64;
const EFFORT: usize = 200_000;
/// Random cases any larger than this seldom do better than cuts.
const FRESH_CELLS: usize = 400;

/// Draws cases with fewer cells than one that fails.
pub struct Shaker<'a> {
    board: &'a Board,
    format: &'a Format,
    most_cells: usize,
    trace: Trace,
    /// The cells on which the walker is worth a close-up.
    action: Vec<usize>,
    traits: Traits,
    rng: Rng,
}

impl<'a> Shaker<'a> {
    pub fn new(board: &'a Board, format: &'a Format, most_cells: usize, rng: Rng) -> Self {
        let trace = Trace::of(&board.to_case(format));
        let action = match trace.route().is_empty() {
            true => trace
                .walker()
                .reached()
                .map(|(at, _)| board.index(at))
                .collect(),
            false => trace.route().iter().map(|&at| board.index(at)).collect(),
        };
        let traits = Traits::of(board, format);
        Self {
            board,
            format,
            most_cells,
            trace,
            action,
            traits,
            rng,
        }
    }

    /// Of several draws that are `wanted`, the one most like the failing case.
    pub fn next(&mut self, wanted: impl Fn(&Board) -> bool) -> Option<Board> {
        let (format, traits, most_cells) = (self.format, self.traits, self.most_cells);
        let (cells, longer_side) = (
            self.board.cells.len(),
            self.board.rows().max(self.board.cols),
        );
        let one_cut_will_do = cells - cells / longer_side <= most_cells;
        let (draw, cost): (fn(&mut Self) -> Option<Board>, _) = match self.rng.u8(..3) {
            0 if one_cut_will_do => (Self::cut_and_stirred, 32 * cells),
            1 => (Self::close_up, cells),
            _ => (|shaker| Some(shaker.fresh()), 1),
        };
        // Where a run holds many cases, trying one is cheaper than choosing it. And the likeness
        // may be beside the point.
        let draws = match format.has_count || self.rng.u8(..4) == 0 {
            true => 2,
            false => (EFFORT / cost).clamp(2, DRAWS),
        };
        (0..draws)
            .filter_map(|_| draw(self))
            .filter(|board| board.cells.len() <= most_cells && wanted(board))
            .min_by_key(|board| Traits::of(board, format).distance(traits))
    }

    /// A scatter of cells, or a scene from the mix, which has the long ways that a scatter lacks.
    pub fn fresh(&mut self) -> Board {
        let cells = self.fewer_cells();
        let (rows, cols) = tiny::size(self.format, cells, &mut self.rng);
        let sizes = Sizes::new(rows as u32..=rows as u32, cols as u32..=cols as u32);
        match Generator::new(self.format.problem, self.rng.u64(..), Shape::Mix, sizes) {
            Ok(mix) if self.rng.u8(..3) == 0 => Board::of(&mix.draw(0, &mut Canvas::default())),
            _ => tiny::board(self.format, cells, &mut self.rng),
        }
    }

    /// As often as not, few enough to end the search.
    fn fewer_cells(&mut self) -> usize {
        let most = self.most_cells.clamp(1, FRESH_CELLS);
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
