//! The header of a regular case.

use fearless_simd::prelude::*;

use super::cells::Cells;
use super::line_end::line_end;
use crate::parse::header::MAX_NUMBERS;
use crate::parse::{Header, Text};
use crate::problem::Format;
use crate::vector::{WIDTH, find, load, low_bits};

/// Reads a header of single-spaced numbers below 10,000. Gives it and the offset of the next line.
#[inline(always)]
pub fn read_header<S: Simd, C: Cells>(
    simd: S,
    text: Text,
    at: usize,
    format: &Format,
    cells: &C,
) -> Option<(Header, usize)> {
    let (family, length) = (cells.family(), Header::length(cells.family()));
    let bytes = text.bytes.get(at..)?.first_chunk::<{ WIDTH + 4 }>()?;
    if let Some(numbers) = one_digit_each(bytes.first_chunk()?, length) {
        let end = at + 2 * length - 1;
        let next = if bytes[end - at] == b'\n' {
            end + 1
        } else {
            line_end(text, end)?
        };
        return Some((Header::of(numbers, family, format.cols_first).ok()?, next));
    }
    let line = load(simd, bytes, 0);
    let mut gaps = !(line - b'0').simd_lt(10).to_bitmask();
    let all_gaps = gaps;

    // Numbers have one or two digits at random, so this takes care not to branch on their length.
    let mut numbers = [0; MAX_NUMBERS];
    let (mut start, mut lengths) = (0, 0);
    for number in &mut numbers[..length] {
        let end = gaps.trailing_zeros() as usize % WIDTH;
        let digits = end.wrapping_sub(start);
        lengths |= digits.wrapping_sub(1);
        *number = four_digits(*bytes[start..].first_chunk()?, digits);
        gaps &= gaps.wrapping_sub(1);
        start = end + 1;
    }
    let end = start - 1;
    if lengths >= 4 || all_gaps & !find(line, b' ') & low_bits(end) != 0 {
        return None;
    }
    Some((
        Header::of(numbers, family, format.cols_first).ok()?,
        line_end(text, at + end)?,
    ))
}

/// The numbers of a header in which each has a single digit, as in the tiniest cases, where the
/// header is much of the work.
#[inline(always)]
fn one_digit_each(bytes: &[u8; 16], count: usize) -> Option<[u64; MAX_NUMBERS]> {
    const PATTERN: u128 = u128::from_le_bytes(*b"0 0 0 0 0 0 0 0 ");
    const EVEN_BYTES: u128 = u128::MAX / 0xFFFF;
    let length = 2 * count - 1;
    // Digits become 0 to 9, which adding 6 keeps within four bits, and spaces become 0.
    let values = (u128::from_le_bytes(*bytes) ^ PATTERN) & ((1 << (8 * length)) - 1);
    if (values | values.wrapping_add(6 * EVEN_BYTES)) & !(15 * EVEN_BYTES) != 0
        || bytes[length] > b' '
    {
        return None;
    }
    let mut numbers = [0; MAX_NUMBERS];
    for index in 0..count {
        numbers[index] = u64::from(bytes[2 * index] & 15);
    }
    Some(numbers)
}

/// The value of the first `count` of four digits.
#[inline(always)]
pub fn four_digits(digits: [u8; 4], count: usize) -> u64 {
    let unused_bits = 32usize.wrapping_sub(count.wrapping_mul(8)) as u32;
    let digits = u32::from_le_bytes(digits).wrapping_shl(unused_bits) & 0x0F0F_0F0F;
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF;
    u64::from(pairs.wrapping_mul(100 << 16 | 1) >> 16)
}
