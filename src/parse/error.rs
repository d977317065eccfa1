//! A located error, with an excerpt that is safe to print.

use std::fmt;
use std::ops::Range;

/// Characters of the line shown on each side of the place.
const MARGIN: usize = 32;

/// Why an input was refused, and where.
///
/// It displays as `LINE:COLUMN: case N: cause`, in one line of plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Details>);

/// Everything that is known about an [`InputError`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    /// The line, from 1.
    pub line: u64,
    /// The column in characters, from 1.
    pub column: u64,
    /// The case, from 1, if the error lies in one or in its place.
    pub case: Option<u64>,
    /// What is wrong, and what was expected.
    pub message: String,
    /// The line, cut to a readable width and with control bytes escaped.
    pub excerpt: String,
    /// The bytes of `excerpt` to point at.
    pub marked: Range<usize>,
    /// The likely fix.
    pub help: Option<String>,
    /// Whether the run was to keep going, but could not tell where this case ends.
    pub extent_unknown: bool,
}

impl InputError {
    /// The line, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> u64 {
        self.0.column
    }

    /// The number of the case, counted from 1, unless the error comes before the cases.
    pub fn case(&self) -> Option<u64> {
        self.0.case
    }
}

impl Details {
    /// The details of `error`.
    pub fn of(error: &InputError) -> &Self {
        &error.0
    }

    /// An error at `offset` in the bytes of a line, which has the 1-based number `line`.
    pub fn at(line: u64, bytes: &[u8], offset: usize, message: String) -> Self {
        let (before, after) = bytes.split_at(offset.min(bytes.len()));
        let column = characters(before).count() + 1;
        let mut excerpt = String::from(if column > MARGIN + 1 { "…" } else { "" });
        characters(before)
            .skip(column.saturating_sub(MARGIN + 1))
            .for_each(|c| push_visible(&mut excerpt, c));

        let mut after = characters(&after[..after.len().min(8 * MARGIN)]);
        let start = excerpt.len();
        after
            .by_ref()
            .take(1)
            .for_each(|c| push_visible(&mut excerpt, c));
        let marked = start..excerpt.len();
        after
            .by_ref()
            .take(MARGIN)
            .for_each(|c| push_visible(&mut excerpt, c));
        excerpt.extend(after.next().map(|_| '…'));
        let column = column as u64;
        Self {
            line,
            column,
            case: None,
            message,
            excerpt,
            marked,
            help: None,
            extent_unknown: false,
        }
    }

    /// The error with these details.
    pub fn into_error(self) -> InputError {
        InputError(Box::new(self))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: ", self.0.line, self.0.column)?;
        if let Some(case) = self.0.case {
            write!(f, "case {case}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for InputError {}

/// The characters of `bytes`, and as errors the bytes that belong to none.
fn characters(bytes: &[u8]) -> impl Iterator<Item = Result<char, u8>> {
    bytes.utf8_chunks().flat_map(|chunk| {
        chunk
            .valid()
            .chars()
            .map(Ok)
            .chain(chunk.invalid().iter().copied().map(Err))
    })
}

fn push_visible(text: &mut String, character: Result<char, u8>) {
    match character {
        Ok(quote @ ('"' | '\'' | '\\')) => text.push(quote),
        Ok(control) if control.is_ascii_control() => {
            text.extend((control as u8).escape_ascii().map(char::from))
        }
        Ok(other) => text.extend(other.escape_debug()),
        Err(byte) => text.extend(byte.escape_ascii().map(char::from)),
    }
}

/// `bytes` as text that a terminal shows rather than obeys.
pub fn visible(bytes: &[u8]) -> String {
    let mut text = String::new();
    characters(bytes).for_each(|character| push_visible(&mut text, character));
    text
}
