//! A header with any spaces and tabs around its numbers.

use fearless_simd::prelude::*;

use crate::parse::header::MAX_NUMBERS;
use crate::parse::regular::{Cells, four_digits};
use crate::parse::{Header, Text};
use crate::problem::Format;
use crate::vector::{WIDTH, load, low_bits};

/// Reads a header of numbers below 10,000 that fits in a vector. Gives it and the offset of the
/// next line.
#[inline(always)]
pub fn read_header<S: Simd>(
    simd: S,
    text: Text,
    at: usize,
    format: &Format,
    cells: &impl Cells,
) -> Option<(Header, usize)> {
    let bytes = text.bytes.get(at..)?.first_chunk::<{ WIDTH + 4 }>()?;
    let line = load(simd, bytes, 0);
    let digits = (line - b'0').simd_lt(10).to_bitmask();
    let blanks = (line.simd_eq(b' ') | line.simd_eq(b'\t')).to_bitmask();
    let end = (digits | blanks).trailing_ones() as usize % WIDTH;
    let digits = digits & low_bits(end);
    let (mut starts, mut ends) = (digits & !(digits << 1), !digits & digits << 1);
    let length = Header::length(cells.family());
    if starts.count_ones() as usize != length || !matches!(bytes[end], b'\n' | b'\r') {
        return None;
    }
    let (mut numbers, mut lengths) = ([0; MAX_NUMBERS], 0);
    for number in &mut numbers[..length] {
        let start = starts.trailing_zeros() as usize % WIDTH;
        let count = ends.trailing_zeros() as usize - start;
        lengths |= count.wrapping_sub(1);
        *number = four_digits(*bytes[start..].first_chunk()?, count);
        starts &= starts.wrapping_sub(1);
        ends &= ends.wrapping_sub(1);
    }
    let header = Header::of(numbers, cells.family(), format.cols_first).ok()?;
    let next = at + end + 1 + usize::from(bytes[end..].starts_with(b"\r\n"));
    (lengths < 4).then_some((header, next))
}
