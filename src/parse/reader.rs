//! The two readers as one: the vector reader first, and the tolerant one for what it declines.

use fearless_simd::{Level, Simd, dispatch};

use super::regular::{self, EscapeCells, PipeCells, read_regular};
use super::row::Alphabet;
use super::{Cursor, Halt, Header, Oddity, Text, tolerant};
use crate::problem::{CaseView, Format, Grid};

/// A case that has been read.
#[derive(Debug)]
pub struct Parsed<'a> {
    /// Its header.
    pub header: Header,
    /// The case.
    pub case: CaseView<'a>,
    /// The line after its last row.
    pub next: Cursor,
    /// `None` if the vector reader took it; otherwise the promises it breaks.
    pub irregular: Option<[Option<Oddity>; 2]>,
}

/// Reads the cases of one format, one after another.
pub struct Reader {
    format: &'static Format,
    alphabet: Alphabet,
    escape_cells: Option<EscapeCells>,
    /// The cells of the last irregular case.
    cells: Vec<u8>,
}

impl Reader {
    /// A reader for `format`.
    pub fn new(format: &'static Format) -> Self {
        let escape_cells = format.glyphs.map(EscapeCells::new);
        Self {
            format,
            alphabet: Alphabet::of(format),
            escape_cells,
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
        dispatch!(level, simd => self.read(simd, text, start))
    }

    #[inline(always)]
    fn read<'a, S: Simd>(
        &'a mut self,
        simd: S,
        text: Text<'a>,
        start: Cursor,
    ) -> Result<Parsed<'a>, Halt> {
        let regular = match &self.escape_cells {
            None => read_regular(simd, text, start.at, self.format, &PipeCells),
            Some(cells) => read_regular(simd, text, start.at, self.format, cells),
        };
        if let Some((header, case, at)) = regular {
            let next = Cursor {
                at,
                line: start.line + 1 + header.rows as u64,
            };
            return Ok(Parsed {
                header,
                case,
                next,
                irregular: None,
            });
        }
        // Rows can be regular under a header that is not, such as one with a long number.
        let (header, rows) = tolerant::read_header(text, start, self.format)?;
        let grid = match &self.escape_cells {
            None => regular::read_rows(simd, text, rows.at, &header, &PipeCells),
            Some(cells) => regular::read_rows(simd, text, rows.at, &header, cells),
        };
        let Some(grid) = grid else {
            return self.read_rows_tolerantly(text, rows, header);
        };
        let next = Cursor {
            at: rows.at + grid.rows * grid.row_stride,
            line: rows.line + grid.rows as u64,
        };
        Ok(Parsed {
            header,
            case: header.case(grid, self.format),
            next,
            irregular: None,
        })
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
        let next = tolerant::read_rows(text, rows, &header, &self.alphabet, &mut self.cells)?;
        let case = header.case(
            Grid::dense(&self.cells, header.rows, header.cols),
            self.format,
        );
        Ok(Parsed {
            header,
            case,
            next,
            irregular: Some(tolerant::broken_promises(&case)),
        })
    }
}
