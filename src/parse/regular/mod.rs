//! The vector reader: checks every byte of a regular case, and copies none.
//!
//! A case is regular if its first row is evenly spaced and every other row is laid out like it.
//! Comparing each byte with the one a row above then checks all those rows in a single pass,
//! whatever their width, spacing or line end:
//!
//! ```text
//! above   5 · 3 · 6 · ␍ ␊ 4 · 3 …        a cell must lie under a cell,
//! here    4 · 3 · 7 · ␍ ␊ 0 · 1 …        and any other byte under its like
//! ```
//!
//! It says nothing about what it declines, and it declines a case that deserves a warning.

mod cells;
mod header;

use fearless_simd::{prelude::*, u8x64};

pub use cells::{Cells, EscapeCells, PipeCells};

use super::{Header, Text};
use crate::problem::{CaseView, Format, Grid};
use crate::vector::{WIDTH, every, find, load, low_bits, prefetch};
use cells::Census;
use header::read_header;

/// The longest run of spaces that is regular, between cells or at the end of a line.
const MAX_SPACES: usize = 8;
/// How far ahead memory is asked for: about what arrives while a judge-sized case is searched.
const PREFETCH_DISTANCE: usize = 4096;

/// Reads the case whose header starts at `at`. Gives the header, the case and the offset after it.
#[inline(always)]
pub fn read_regular<'a, S: Simd, C: Cells>(
    simd: S,
    text: Text<'a>,
    at: usize,
    format: &Format,
    cells: &C,
) -> Option<(Header, CaseView<'a>, usize)> {
    let (header, at) = read_header::<S, C>(simd, text, at, format)?;
    let grid = read_rows(simd, text, at, &header, cells)?;
    Some((
        header,
        cells.case(&header, grid),
        at + grid.rows * grid.row_stride,
    ))
}

/// The start of the next line, if only a few spaces lie between `at` and the end of this one.
#[inline(always)]
fn line_end(text: Text, at: usize) -> Option<usize> {
    for at in at..at + MAX_SPACES + 1 {
        match text.bytes.get(at..)? {
            [b'\n', ..] => return Some(at + 1),
            [b' ', ..] => {}
            [b'\r', b'\n', ..] => return Some(at + 2),
            [b'\r', _, ..] => return Some(at + 1),
            _ => break,
        }
    }
    None
}

/// Checks the rows that start at `at`. Gives their grid, which ends after `rows × row_stride` bytes.
#[inline(always)]
pub fn read_rows<'a, S: Simd, C: Cells>(
    simd: S,
    text: Text<'a>,
    at: usize,
    header: &Header,
    cells: &C,
) -> Option<Grid<'a>> {
    let (bytes, cols) = (&text.bytes[at..], header.cols);
    // Spelling out how judges write a row gives that layout a check of its own, full of constants.
    let row_span = (cols - 1) * C::USUAL_STRIDE + 1;
    if bytes.get(row_span) == Some(&b'\n') {
        let layout = Layout {
            gap: b' ',
            cell_stride: C::USUAL_STRIDE,
            row_stride: row_span + 1,
        };
        if let Some(grid) = check_rows(simd, bytes, header, layout, cells) {
            return Some(grid);
        }
    }
    let gap = *bytes.get(1)?;
    let cell_stride = match gap {
        _ if cols == 1 => 1,
        b' ' | b'\t' if *bytes.get(2)? != gap => 2,
        b' ' | b'\t' => 1 + run_length(&bytes[1..]),
        b',' if gap < cells.lowest() => 2,
        _ => 1,
    };
    let row_span = (cols - 1).checked_mul(cell_stride)? + 1;
    let row_stride = line_end(text, at.checked_add(row_span)?)? - at;
    if row_stride > header.row_limit() {
        return None;
    }
    let end = header.rows.checked_mul(row_stride)?;
    if bytes[row_stride - 1] == b'\r' && matches!(bytes.get(end), None | Some(b'\n')) {
        return None;
    }
    check_rows(
        simd,
        bytes,
        header,
        Layout {
            gap,
            cell_stride,
            row_stride,
        },
        cells,
    )
}

/// How the first row seems to be written. Its line end has been checked.
#[derive(Clone, Copy)]
struct Layout {
    /// The byte between cells, if any is.
    gap: u8,
    cell_stride: usize,
    row_stride: usize,
}

/// Checks that every row of a case has `layout`, and that the case keeps its promises.
#[inline(always)]
fn check_rows<'a, S: Simd>(
    simd: S,
    bytes: &'a [u8],
    header: &Header,
    layout: Layout,
    cells: &impl Cells,
) -> Option<Grid<'a>> {
    let Layout {
        gap,
        cell_stride,
        row_stride,
    } = layout;
    let Header { rows, cols, .. } = *header;
    let row_span = (cols - 1) * cell_stride + 1;
    let len = rows
        .checked_mul(row_stride)
        .filter(|&len| len <= bytes.len())?;
    let mut census = Census::default();

    // Whole cells per step, so that the pattern is the same in each.
    let cell_bits = every(cell_stride);
    let step = cell_bits.ilog2() as usize
        + if cell_stride.is_power_of_two() {
            cell_stride
        } else {
            0
        };
    let mut from = 0;
    while from < row_span {
        let (here, live) = (load(simd, bytes, from), low_bits(row_span - from));
        let is_right = cells.are_cells(here) & cell_bits | find(here, gap) & !cell_bits;
        if live & !is_right != 0 {
            return None;
        }
        cells.count(here, live & low_bits(step), &mut census);
        prefetch(bytes, from + PREFETCH_DISTANCE);
        from += step;
    }

    let (above, _) = bytes[..len - row_stride].as_chunks::<WIDTH>();
    let (below, rest) = bytes[row_stride..len].as_chunks::<WIDTH>();
    for index in 0..above.len().min(below.len()) {
        prefetch(&below[index], PREFETCH_DISTANCE);
        let here = u8x64::load_array_ref(simd, &below[index]);
        if mismatches(u8x64::load_array_ref(simd, &above[index]), here, cells) != 0 {
            return None;
        }
        cells.count(here, u64::MAX, &mut census);
    }
    let (done, live) = (below.len() * WIDTH, low_bits(rest.len()));
    let here = load(simd, bytes, row_stride + done);
    if mismatches(load(simd, bytes, done), here, cells) & live != 0 {
        return None;
    }
    cells.count(here, live, &mut census);

    let grid = Grid {
        bytes,
        rows,
        cols,
        row_stride,
        cell_stride,
    };
    cells.keep_promises(&grid, header, &census).then_some(grid)
}

/// How often the first byte repeats, up to the longest regular gap.
#[inline(always)]
fn run_length(bytes: &[u8]) -> usize {
    let mut length = 1;
    while length < MAX_SPACES && bytes.get(length) == bytes.first() {
        length += 1;
    }
    length
}

/// The bytes of `here` that are not laid out like the checked bytes `above`.
#[inline(always)]
fn mismatches<S: Simd>(above: u8x64<S>, here: u8x64<S>, cells: &impl Cells) -> u64 {
    // Capping makes all cells equal, and leaves every other legal byte as it is.
    let differs = above.min(cells.lowest()).simd_ne(here.min(cells.lowest()));
    (differs | cells.are_strays(here)).to_bitmask()
}
