//! The line that opens a case: `N M R C L` for pipes, two sides for escapes.

use super::values::{Values, number};
use super::{Cause, LINE_LIMIT};
use crate::problem::{CaseView, Format, Grid, MAX_CELLS, MAX_HOURS};

/// The most numbers in a header.
pub const MAX_NUMBERS: usize = 5;

/// A legal header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// The fugitive's row and column; zeros for an escape.
    pub start: (usize, usize),
    /// The last hour; zero for an escape.
    pub hours: u32,
}

impl Header {
    /// How many numbers a header of `format` has.
    #[inline(always)]
    pub fn length(format: &Format) -> usize {
        if format.is_pipes() { MAX_NUMBERS } else { 2 }
    }

    /// Reads a line as a header, or says what is wrong at which offset.
    pub fn read(line: &[u8], format: &Format) -> Result<Self, (Cause, usize)> {
        let (mut numbers, mut offsets) = ([0; MAX_NUMBERS], [0; MAX_NUMBERS]);
        let (mut found, mut end) = (0, 0);
        for value in Values::of(line) {
            let at = value.span.start;
            if let Some(comma) = value.empty_cell {
                return Err((Cause::EmptyCell, comma));
            } else if found == Self::length(format) {
                return Err((
                    Cause::HeaderLength {
                        found: Values::of(line).count(),
                    },
                    at,
                ));
            }
            end = value.span.end;
            numbers[found] = number(&line[value.span]).ok_or((Cause::NotANumber, at))?;
            offsets[found] = at;
            found += 1;
        }
        if found < Self::length(format) {
            return Err((Cause::HeaderLength { found }, end));
        }
        Self::of(numbers, format).map_err(|(cause, culprit)| (cause, offsets[culprit]))
    }

    /// Whether a line is a legal header.
    pub fn is_legal(line: &[u8], format: &Format) -> bool {
        line.len() <= LINE_LIMIT && Self::read(line, format).is_ok()
    }

    /// Checks a header's numbers, or says which of them is wrong.
    #[inline(always)]
    pub(super) fn of(numbers: [u64; MAX_NUMBERS], format: &Format) -> Result<Self, (Cause, usize)> {
        let [first, second, row, col, hours] = numbers;
        let (rows, cols) = if format.cols_first {
            (second, first)
        } else {
            (first, second)
        };
        if rows == 0 || cols == 0 {
            Err((Cause::ZeroSide, usize::from(first != 0)))
        } else if rows.saturating_mul(cols) > MAX_CELLS {
            Err((Cause::TooManyCells, 0))
        } else if row >= rows || col >= cols {
            Err((Cause::StartOutside, if row >= rows { 2 } else { 3 }))
        } else if format.is_pipes() && !(1..=MAX_HOURS).contains(&hours) {
            Err((Cause::BadHours, 4))
        } else {
            let start = (row as usize, col as usize);
            Ok(Self {
                rows: rows as usize,
                cols: cols as usize,
                start,
                hours: hours as u32,
            })
        }
    }

    /// The most bytes that one of its rows may take.
    pub fn row_limit(&self) -> usize {
        self.cols.saturating_mul(8).saturating_add(LINE_LIMIT)
    }

    /// Whether it could as well be a row of five pipes.
    pub fn looks_like_a_row(&self) -> bool {
        (1..=7).contains(&self.hours) && self.rows.max(self.cols) <= 7
    }

    /// The case that it makes with its cells.
    #[inline(always)]
    pub(super) fn case<'a>(&self, grid: Grid<'a>, format: &Format) -> CaseView<'a> {
        match format.glyphs {
            None => CaseView::Pipes {
                grid,
                start: self.start,
                hours: self.hours,
            },
            Some(glyphs) => CaseView::Escape { grid, glyphs },
        }
    }
}
