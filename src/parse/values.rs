//! The values on a line, and what may stand between them.

use std::ops::Range;

/// What the bytes at some place in a line are, if not part of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    /// A space of this many bytes.
    Space(usize),
    /// A comma or a semicolon.
    Comma,
    /// The end of the line, or a comment that runs to it.
    End,
}

/// The gap that `rest` starts with.
#[inline]
pub fn gap(rest: &[u8]) -> Option<Gap> {
    match rest {
        [b' ' | b'\t' | 0x0B | 0x0C, ..] => Some(Gap::Space(1)),
        [b',' | b';', ..] => Some(Gap::Comma),
        [] | [b'/', b'/', ..] => Some(Gap::End),
        // No-break space; its narrow and figure forms; ideographic space.
        [0xC2, 0xA0, ..] => Some(Gap::Space(2)),
        [0xE2, 0x80, 0xAF | 0x87, ..] | [0xE3, 0x80, 0x80, ..] => Some(Gap::Space(3)),
        _ => None,
    }
}

/// Whether a line has no value. A spreadsheet writes its empty lines as commas.
pub fn is_blank(line: &[u8]) -> bool {
    Values::of(line).skip_gaps().is_none()
}

/// One value of a line.
pub struct Value {
    /// Where it lies in the line.
    pub span: Range<usize>,
    /// The comma that closes an empty cell before it, if there is one.
    pub empty_cell: Option<usize>,
}

/// The values of a line, from left to right.
pub struct Values<'a> {
    line: &'a [u8],
    at: usize,
}

impl<'a> Values<'a> {
    pub fn of(line: &'a [u8]) -> Self {
        Self { line, at: 0 }
    }

    /// The first byte of the first value.
    pub fn first_byte(line: &[u8]) -> Option<u8> {
        let mut values = Values::of(line);
        values.skip_gaps().map(|_| line[values.at])
    }

    /// Moves to the next value, if there is one, and gives its `empty_cell`.
    #[inline]
    fn skip_gaps(&mut self) -> Option<Option<usize>> {
        let mut cell_is_empty = self.at == 0;
        let mut empty_cell = None;
        loop {
            match gap(&self.line[self.at..]) {
                None => return Some(empty_cell),
                Some(Gap::End) => return None,
                Some(Gap::Space(len)) => self.at += len,
                Some(Gap::Comma) => {
                    empty_cell = empty_cell.or(cell_is_empty.then_some(self.at));
                    cell_is_empty = true;
                    self.at += 1;
                }
            }
        }
    }
}

impl Iterator for Values<'_> {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        let empty_cell = self.skip_gaps()?;
        let start = self.at;
        self.at += 1;
        while gap(&self.line[self.at..]).is_none() {
            self.at += 1;
        }
        Some(Value {
            span: start..self.at,
            empty_cell,
        })
    }
}

/// A run of decimal digits as a number; too large a one becomes `u64::MAX`.
pub fn number(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0u64, |value, &digit| {
        let digit = digit.is_ascii_digit().then(|| u64::from(digit - b'0'))?;
        Some(value.saturating_mul(10).saturating_add(digit))
    })
}

/// The number on a line that holds nothing else.
pub fn lone_number(line: &[u8]) -> Option<u64> {
    let mut values = Values::of(line);
    let value = values.next().filter(|value| value.empty_cell.is_none())?;
    values.next().is_none().then(|| number(&line[value.span]))?
}
