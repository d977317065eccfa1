//! A case in a form that is easy to cut up.
//!
//! Pipes and escapes are both one byte a cell, with 0 for the plainest cell. The start and the den
//! are marks on a cell, so that whatever moves cells carries them along.

use gridwave::internals::{CaseView, EscapeView, Format, Glyphs, Grid, PipeView, write_case};
use gridwave::{Case, Cell};

/// Floor, or no pipe. Pipes are 1 to 7.
pub const BLANK: u8 = 0;
pub const CROSS: u8 = 1;
pub const WALL: u8 = 1;
pub const HAZARD: u8 = 2;
pub const START: u8 = 8;
pub const DEN: u8 = 16;
pub const MARKS: u8 = START | DEN;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub cols: usize,
    /// Row by row. Pipes have exactly one start.
    pub cells: Vec<u8>,
    /// `L`, or 0 for an escape.
    pub hours: u32,
}

impl Board {
    pub fn of(case: &CaseView) -> Self {
        let cols = case.grid().cols;
        match *case {
            CaseView::Pipes(PipeView { grid, start, hours }) => {
                let mut cells: Vec<u8> = grid.cells().map(|pipe| pipe & 7).collect();
                cells[start.0 * cols + start.1] |= START;
                Self { cols, cells, hours }
            }
            CaseView::Escape(EscapeView { grid, glyphs }) => {
                let code = |glyph| match glyphs.cell(glyph) {
                    Some(Cell::Floor) => BLANK,
                    Some(Cell::Hazard) => HAZARD,
                    Some(Cell::Start) => START,
                    Some(Cell::Den) => DEN,
                    _ => WALL,
                };
                let cells = grid.cells().map(code).collect();
                Self {
                    cols,
                    cells,
                    hours: 0,
                }
            }
        }
    }

    pub fn to_case(&self, format: &Format) -> Case {
        self.with_view(format, |view| view.to_case())
    }

    fn with_view<T>(&self, format: &Format, visit: impl FnOnce(&CaseView) -> T) -> T {
        let Some(glyphs) = format.glyphs() else {
            return visit(&CaseView::Pipes(PipeView {
                grid: Grid::dense(&self.cells, self.rows(), self.cols),
                start: self.place(self.marked(START).next().unwrap_or(0)),
                hours: self.hours,
            }));
        };
        let glyph = |&cell: &u8| match cell {
            BLANK => Glyphs::FLOOR,
            HAZARD => glyphs.hazard,
            START => glyphs.start,
            DEN => glyphs.glyph(Cell::Den),
            _ => glyphs.wall,
        };
        let text: Vec<u8> = self.cells.iter().map(glyph).collect();
        let grid = Grid::dense(&text, self.rows(), self.cols);
        visit(&CaseView::Escape(EscapeView { grid, glyphs }))
    }

    pub fn is_pipes(&self) -> bool {
        self.hours > 0
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    pub fn index(&self, (row, col): (usize, usize)) -> usize {
        row * self.cols + col
    }

    pub fn place(&self, cell: usize) -> (usize, usize) {
        (cell / self.cols, cell % self.cols)
    }

    /// The cells that have any of `marks`.
    pub fn marked(&self, marks: u8) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&cell| self.cells[cell] & marks != 0)
    }

    /// Marks `cell`. A start keeps the pipe that is there, or gets one; anything else is replaced.
    pub fn put(&mut self, mark: u8, cell: usize) {
        self.cells[cell] = match self.is_pipes() {
            true => mark | self.cells[cell].max(CROSS),
            false => mark,
        };
    }

    /// Makes `cell` the only one with `mark`.
    pub fn move_mark(&mut self, mark: u8, cell: usize) {
        self.cells.iter_mut().for_each(|cell| *cell &= !mark);
        self.put(mark, cell);
    }

    /// Keeps only `rows` and `cols`, both ascending and not empty. A mark that would be lost goes
    /// to the nearest cell that is kept.
    pub fn select(&self, rows: &[usize], cols: &[usize]) -> Self {
        let line = |&row: &usize| {
            cols.iter()
                .map(move |col| self.cells[row * self.cols + col])
        };
        let mut kept = Self {
            cols: cols.len(),
            cells: rows.iter().flat_map(line).collect(),
            hours: self.hours,
        };
        for mark in [START, DEN] {
            let lost = (self.marked(mark).next()).filter(|_| kept.marked(mark).next().is_none());
            let Some((row, col)) = lost.map(|cell| self.place(cell)) else {
                continue;
            };
            let free = (0..kept.cells.len()).filter(|&cell| kept.cells[cell] & MARKS == 0);
            let nearest = free.min_by_key(|&cell| {
                let (kept_row, kept_col) = kept.place(cell);
                rows[kept_row].abs_diff(row) + cols[kept_col].abs_diff(col)
            });
            if let Some(cell) = nearest {
                kept.put(mark, cell);
            }
        }
        kept
    }
}

/// The input that holds `boards`, as the judge would write it.
pub fn text_of(boards: &[Board], format: &Format) -> Vec<u8> {
    let mut text = Vec::new();
    if format.has_count {
        text.extend(format!("{}\n", boards.len()).bytes());
    }
    for board in boards {
        board.with_view(format, |view| write_case(&mut text, format, view));
    }
    text
}

/// A promise of the judge that an input does not keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    TooManyCases,
    TooLarge,
    TooSmall,
    TooManyHours,
    StartOffPipes,
    NotOneStart,
    NotOneDen,
}

impl Breach {
    pub fn all_in(boards: &[Board], format: &Format) -> Vec<Self> {
        let bounds = &format.bounds;
        let (least, most) = (*bounds.side.start() as usize, *bounds.side.end() as usize);
        let has_den = format.glyphs().is_some_and(|glyphs| glyphs.den.is_some());
        let any = |breaks: &dyn Fn(&Board) -> bool| boards.iter().any(breaks);
        let too_many = bounds
            .max_cases
            .is_some_and(|most| boards.len() as u64 > most);
        let most_hours = format.max_hours().unwrap_or(0);
        [
            (Self::TooManyCases, too_many),
            (Self::TooLarge, any(&|it| it.rows().max(it.cols) > most)),
            (Self::TooSmall, any(&|it| it.rows().min(it.cols) < least)),
            (Self::TooManyHours, any(&|it| it.hours > most_hours)),
            (
                Self::StartOffPipes,
                any(&|it| it.is_pipes() && it.cells.contains(&START)),
            ),
            (Self::NotOneStart, any(&|it| it.marked(START).count() != 1)),
            (
                Self::NotOneDen,
                any(&|it| it.marked(DEN).count() != usize::from(has_den)),
            ),
        ]
        .into_iter()
        .filter_map(|(breach, is_there)| is_there.then_some(breach))
        .collect()
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::TooManyCases => "too many cases",
            Self::TooLarge => "a side that is too long",
            Self::TooSmall => "a side that is too short",
            Self::TooManyHours => "an L that is too large",
            Self::StartOffPipes => "a start that is on no pipe",
            Self::NotOneStart => "no start or several",
            Self::NotOneDen => "no den or several",
        }
    }
}
