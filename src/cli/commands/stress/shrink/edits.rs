//! Orderly ways to make a case smaller, each list with its boldest edits first.
//!
//! An edit is only a description, so listing thousands for a million cells costs nothing until one
//! is tried. Whether the result is smaller, and keeps the judge's promises, is checked elsewhere.

use std::ops::Range;

use gridwave::internals::{Format, Trace};

use crate::commands::stress::board::{BLANK, Board, DEN, HAZARD, MARKS, START, WALL};

/// The most places at which a cut of one length is tried.
const PLACES: usize = 10;

#[derive(Clone, Debug)]
pub enum Edit {
    /// Keeps these rows and columns.
    Crop(Range<usize>, Range<usize>),
    CutRows(Range<usize>),
    CutCols(Range<usize>),
    /// Drops every row and column that is like the one before.
    Squeeze,
    /// Blanks these cells, but for the start and the den.
    Blank(Range<usize>),
    /// Blanks every pipe that the fugitive does not reach.
    BlankUnreached,
    Set(usize, u8),
    Hours(u32),
    /// Starts later, with the walker on this cell.
    SkipTo(usize),
    /// Makes good the promises that cutting cannot.
    Mend,
}

impl Edit {
    /// The edited board, unless nothing would be left of it.
    pub fn apply(&self, board: &Board, format: &Format) -> Option<Board> {
        let (rows, cols) = (board.rows(), board.cols);
        let keep = |row: &dyn Fn(&usize) -> bool, col: &dyn Fn(&usize) -> bool| {
            let rows: Vec<_> = (0..rows).filter(row).collect();
            let cols: Vec<_> = (0..cols).filter(col).collect();
            (!rows.is_empty() && !cols.is_empty()).then(|| board.select(&rows, &cols))
        };
        let at = |row: usize, col: usize| board.cells[row * cols + col];
        let blank = |is_blanked: &dyn Fn(usize) -> bool| {
            let mut edited = board.clone();
            for (index, cell) in edited.cells.iter_mut().enumerate() {
                if *cell & MARKS == 0 && is_blanked(index) {
                    *cell = BLANK;
                }
            }
            Some(edited)
        };
        let trace = || Trace::of(&board.to_case(format));
        match self {
            Self::Crop(rows, cols) => keep(&|row| rows.contains(row), &|col| cols.contains(col)),
            Self::CutRows(cut) => keep(&|row| !cut.contains(row), &|_| true),
            Self::CutCols(cut) => keep(&|_| true, &|col| !cut.contains(col)),
            Self::Squeeze => keep(
                &|&row| row == 0 || (0..cols).any(|col| at(row, col) != at(row - 1, col)),
                &|&col| col == 0 || (0..rows).any(|row| at(row, col) != at(row, col - 1)),
            ),
            Self::Blank(cells) => blank(&|cell| cells.contains(&cell)),
            Self::BlankUnreached => {
                let trace = trace();
                blank(&|cell| trace.walker().at(board.place(cell)).is_none())
            }
            &Self::Set(cell, value) => {
                let mut edited = board.clone();
                *edited.cells.get_mut(cell)? = value;
                Some(edited)
            }
            &Self::Hours(hours) => Some(Board {
                hours,
                ..board.clone()
            }),
            &Self::SkipTo(cell) => skip_to(board, &trace(), cell),
            Self::Mend => Some(mend(board, format)),
        }
    }
}

/// The case as it stands when the walker gets to `cell`, if he does.
pub fn skip_to(board: &Board, trace: &Trace, cell: usize) -> Option<Board> {
    let (now, mut later) = (trace.walker().at(board.place(cell))?, board.clone());
    for (burnt, _) in trace
        .hazard()
        .reached()
        .filter(|&(_, second)| second <= now)
    {
        later.cells[board.index(burnt)] = HAZARD;
    }
    later.move_mark(START, cell);
    if board.is_pipes() {
        later.hours = board.hours.checked_sub(now)? + 1;
    }
    Some(later)
}

fn mend(board: &Board, format: &Format) -> Board {
    let least = *format.bounds.side.start() as usize;
    let (rows, cols) = (board.rows().max(least), board.cols.max(least));
    let mut mended = Board {
        cols,
        cells: vec![if board.is_pipes() { BLANK } else { WALL }; rows * cols],
        hours: board.hours.min(format.max_hours().unwrap_or(0)),
    };
    for (new, old) in (mended.cells.chunks_mut(cols)).zip(board.cells.chunks(board.cols)) {
        new[..old.len()].copy_from_slice(old);
    }
    for mark in [START, DEN] {
        let first = mended.marked(mark).next();
        if let Some(cell) = first {
            mended.move_mark(mark, cell);
        }
    }
    mended
}

/// `length`, its half, its quarter and so on, down to 1.
pub fn halvings(length: usize) -> impl Iterator<Item = usize> + Clone {
    let first = (length > 0).then_some(length);
    std::iter::successors(first, |&length| (length > 1).then_some(length.div_ceil(2)))
}

/// Fewer rows and columns: first the crops around the action, then ever thinner cuts.
pub fn cuts(board: &Board, format: &Format) -> Vec<Edit> {
    let least = *format.bounds.side.start() as usize;
    let (rows, cols) = (board.rows(), board.cols);
    let trace = Trace::of(&board.to_case(format));
    let reached: Vec<_> = trace.walker().reached().map(|(at, _)| at).collect();
    let marks: Vec<_> = board.marked(MARKS).map(|cell| board.place(cell)).collect();
    let mut edits = vec![Edit::Mend, Edit::Squeeze];
    for cells in [&marks[..], trace.route(), &reached] {
        let places = || cells.iter().copied();
        let rows = around(places().map(|(row, _)| row), least, rows);
        let cols = around(places().map(|(_, col)| col), least, cols);
        edits.extend(rows.zip(cols).map(|(rows, cols)| Edit::Crop(rows, cols)));
    }

    let spans = |side: usize| {
        halvings(side.saturating_sub(least)).flat_map(move |length| {
            let room = side - length;
            let steps = (2 * room).div_ceil(length).min(room).min(PLACES);
            (0..=steps)
                .rev()
                .map(move |step| room * step / steps)
                .map(move |from| from..from + length)
        })
    };
    let row_cuts = spans(rows).map(|span| (span.len() * cols, Edit::CutRows(span)));
    let col_cuts = spans(cols).map(|span| (span.len() * rows, Edit::CutCols(span)));
    let mut cuts: Vec<_> = row_cuts.chain(col_cuts).collect();
    cuts.sort_by_key(|&(cells, _)| std::cmp::Reverse(cells));
    edits.extend(cuts.into_iter().map(|(_, edit)| edit));
    edits
}

/// At least `least` of `side` lines, with all of `lines` among them and one to spare on each side.
fn around(
    lines: impl Iterator<Item = usize> + Clone,
    least: usize,
    side: usize,
) -> Option<Range<usize>> {
    let from = lines.clone().min()?.saturating_sub(1);
    let to = (lines.max()? + 2).max(from + least).min(side);
    Some(from.min(to.saturating_sub(least))..to)
}

/// A smaller L, and plainer cells.
pub fn simplifications(board: &Board, format: &Format) -> Vec<Edit> {
    let mut edits = Vec::new();
    if board.is_pipes() {
        let fewer = halvings(board.hours as usize - 1).map(|less| board.hours - less as u32);
        edits.extend(fewer.map(Edit::Hours));
        edits.push(Edit::BlankUnreached);
    }
    let filled: Vec<_> = (0..board.cells.len())
        .filter(|&cell| board.cells[cell] != BLANK && board.cells[cell] & MARKS == 0)
        .collect();
    for length in halvings(filled.len()) {
        let groups = filled.chunks(length);
        edits.extend(groups.map(|group| Edit::Blank(group[0]..group[group.len() - 1] + 1)));
    }
    if board.is_pipes() {
        let trace = Trace::of(&board.to_case(format));
        edits.extend(
            trace
                .walker()
                .reached()
                .map(|(at, _)| Edit::SkipTo(board.index(at))),
        );
    } else {
        edits.extend(board.marked(HAZARD).map(|cell| Edit::Set(cell, WALL)));
    }
    edits
}
