//! The end of a regular line.

use crate::parse::Text;

/// The longest run of spaces that is regular, between cells or at the end of a line.
pub const MAX_SPACES: usize = 8;

/// The start of the next line, if only a few spaces lie between `at` and the end of this one.
#[inline(always)]
pub fn line_end(text: Text, at: usize) -> Option<usize> {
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
