//! One row: `M` one-character values or one unbroken run of `M` characters, never a mix.

use super::Cause;
use super::values::Values;
use crate::problem::Format;

/// The cell that each byte stands for in a format, as its canonical byte; zero for none.
pub struct Alphabet([u8; 256]);

impl Alphabet {
    pub fn of(format: &Format) -> Self {
        let mut cells = [0; 256];
        for cell in format.family.glyphs() {
            cells[usize::from(cell)] = cell;
            cells[usize::from(cell.to_ascii_lowercase())] = cell;
        }
        Self(cells)
    }

    #[inline(always)]
    pub fn cell(&self, byte: u8) -> u8 {
        self.0[usize::from(byte)]
    }

    /// Appends the `cols` cells of a row, or says what is wrong at which offset.
    pub fn read_row(
        &self,
        line: &[u8],
        cols: usize,
        cells: &mut Vec<u8>,
    ) -> Result<(), (Cause, usize)> {
        let before = cells.len();
        if line.len() >= cols && self.read_plain_row(line, cols, cells) {
            return Ok(());
        }
        cells.truncate(before);

        let (mut found, mut first_surplus, mut end) = (0, None, 0);
        let mut first_run = None;
        for (index, value) in Values::of(line).enumerate() {
            if let Some(comma) = value.empty_cell {
                return Err((Cause::EmptyCell, comma));
            }
            end = value.span.end;
            for at in value.span.clone() {
                match self.cell(line[at]) {
                    0 => return Err((Cause::UnknownGlyph, at)),
                    cell if found < cols => cells.push(cell),
                    _ => first_surplus = first_surplus.or(Some(at)),
                }
                found += 1;
            }
            first_run = first_run.or((value.span.len() > 1).then_some(value.span.start));
            if let (Some(run), 1..) = (first_run, index) {
                return Err((Cause::MixedRow, run));
            }
        }
        if found == cols {
            Ok(())
        } else {
            Err((Cause::RowLength { found }, first_surplus.unwrap_or(end)))
        }
    }

    /// The commonest irregular rows hold only cells, spaces and tabs, in no pattern that a branch
    /// could learn. This takes those without branching, and leaves junk in `cells` if it declines.
    fn read_plain_row(&self, line: &[u8], cols: usize, cells: &mut Vec<u8>) -> bool {
        let before = cells.len();
        cells.resize(before + cols + 1, 0);
        let row = &mut cells[before..];
        let (mut found, mut touching, mut after_cell, mut plain) = (0, 0, false, true);
        for &byte in line {
            let cell = self.cell(byte);
            row[found.min(cols)] = cell;
            let is_cell = cell != 0;
            found += usize::from(is_cell);
            touching += usize::from(is_cell & after_cell);
            plain &= is_cell | (byte == b' ') | (byte == b'\t');
            after_cell = is_cell;
        }
        cells.pop();
        plain && found == cols && (touching == 0 || touching == cols - 1)
    }
}

/// Whether a line holds cells of `format` and nothing else, however many.
pub fn is_any_row(line: &[u8], format: &Format) -> bool {
    let alphabet = Alphabet::of(format);
    let mut values = Values::of(line).peekable();
    values.peek().is_some()
        && values
            .flat_map(|value| &line[value.span])
            .all(|&byte| alphabet.cell(byte) != 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;

    #[test]
    fn the_branch_free_path_accepts_only_what_the_general_one_does() {
        let alphabet = Alphabet::of(Format::of(Problem::Swea1953));
        for (len, cols) in (0..=7).flat_map(|len| (1..=4).map(move |cols| (len, cols))) {
            for code in 0..4usize.pow(len) {
                let line: Vec<u8> = (0..len).map(|at| b"15 8"[code >> (2 * at) & 3]).collect();
                // A comment changes nothing, but only the general path takes it.
                let commented = [&line[..], b"//"].concat();
                let (mut fast, mut general) = (Vec::new(), Vec::new());
                let verdict = alphabet.read_row(&line, cols, &mut fast);
                assert_eq!(verdict, alphabet.read_row(&commented, cols, &mut general));
                assert_eq!(fast, general);
            }
        }
    }
}
