//! The two readers as one: the vector reader first, and the tolerant one for what it declines.

use fearless_simd::{Level, Simd, dispatch};

use super::cursor::Cursor;
use super::fault::Halt;
use super::header::Header;
use super::lines::Text;
use super::regular::{self, Cells, read_regular, with_cells};
use super::row::Alphabet;
use super::tolerant;
use crate::problem::{CaseView, Format, Grid};

/// A case that has been read.
#[derive(Debug)]
pub struct Parsed<'a> {
    /// The case.
    pub case: CaseView<'a>,
    /// The line after its last row.
    pub next: Cursor,
    /// Whether the tolerant reader took it. If not, it breaks no promise.
    pub is_irregular: bool,
}

/// Reads the cases of one format, one after another.
pub struct Reader {
    format: &'static Format,
    alphabet: Alphabet,
    /// The cells of the last irregular case.
    cells: Vec<u8>,
}

impl Reader {
    /// A reader for `format`.
    pub fn new(format: &'static Format) -> Self {
        Self {
            format,
            alphabet: Alphabet::of(format),
            cells: Vec::new(),
        }
    }

    /// Reads the case at `start`, or after the blank lines there, with the instructions of `level`.
    pub fn read_at<'a>(
        &'a mut self,
        level: Level,
        text: Text<'a>,
        start: Cursor,
    ) -> Result<Parsed<'a>, Halt> {
        with_cells!(self.format.family, cells => {
            dispatch!(level, simd => self.read(simd, cells, text, start))
        })
    }

    #[inline(always)]
    fn read<'a, S: Simd>(
        &'a mut self,
        simd: S,
        cells: impl Cells,
        text: Text<'a>,
        start: Cursor,
    ) -> Result<Parsed<'a>, Halt> {
        let regular = |case: CaseView<'a>, at: usize, first_row: u64| Parsed {
            next: Cursor {
                at,
                line: first_row + case.grid().rows as u64,
            },
            case,
            is_irregular: false,
        };
        if let Some((case, at)) = read_regular(simd, text, start.at, self.format, &cells) {
            return Ok(regular(case, at, start.line + 1));
        }
        // Rows can be regular under a header that is not, such as one with a long number.
        let (header, rows) = tolerant::read_header(text, start, self.format)?;
        match regular::read_rows(simd, text, rows.at, &header, &cells) {
            Some((case, at)) => Ok(regular(case, at, rows.line)),
            None => self.read_rows_tolerantly(text, rows, header),
        }
    }

    /// Reads a case with the tolerant reader alone.
    pub fn read_tolerantly(&mut self, text: Text, start: Cursor) -> Result<Parsed<'_>, Halt> {
        let (header, rows) = tolerant::read_header(text, start, self.format)?;
        self.read_rows_tolerantly(text, rows, header)
    }

    fn read_rows_tolerantly(
        &mut self,
        text: Text,
        rows: Cursor,
        header: Header,
    ) -> Result<Parsed<'_>, Halt> {
        let size = header.size;
        let next = tolerant::read_rows(text, rows, size, &self.alphabet, &mut self.cells)?;
        Ok(Parsed {
            case: header.case(Grid::dense(&self.cells, size.rows, size.cols)),
            next,
            is_irregular: true,
        })
    }
}
