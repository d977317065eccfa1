//! What a run delivers: a stretch of the input, verified and numbered.

use fearless_simd::Level;

use super::Place;
use crate::parse::{Cursor, InputError, LINE_LIMIT, Preamble, Reader, Text, skip_bad_case};
use crate::problem::{CaseView, PackedAnswer};

/// The part of an input that a stretch lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// Everything before the cases. It comes first, once, in whole lines.
    Preamble,
    /// Whole cases and blank lines.
    Cases,
    /// After the last case. A stretch here may end inside a very long line.
    Tail,
}

/// A stretch of the input and its results. One follows another without a gap.
#[derive(Clone, Debug)]
pub struct Solved {
    /// The format and count of the whole input.
    pub preamble: Preamble,
    /// Where it lies.
    pub region: Region,
    /// The number of its first case, from 1; or of the next one, if it has none.
    pub first_case: u64,
    /// The number of its first line, from 1.
    pub first_line: u64,
    /// One for each case.
    pub answers: Vec<PackedAnswer>,
    /// One for each case, if the plan asks for them.
    pub places: Vec<Place>,
    /// What is wrong with its malformed cases, for the input's first few.
    pub errors: Vec<InputError>,
    /// Its text, if the plan asks for that of any of its cases.
    pub text: Vec<u8>,
    /// How much of the input, as stored, has been read by its end.
    pub progress: u64,
}

impl Solved {
    /// A stretch at the start of the input with nothing in it.
    pub(super) fn empty(preamble: Preamble, region: Region) -> Self {
        let (answers, places, errors, text) = Default::default();
        Self {
            preamble,
            region,
            first_case: 1,
            first_line: 1,
            answers,
            places,
            errors,
            text,
            progress: 0,
        }
    }

    /// The number of the last case up to its end, or 0.
    pub fn last_case(&self) -> u64 {
        self.first_case + self.answers.len() as u64 - 1
    }

    /// Reads [`text`](Self::text) again, and calls `visit` for each well-formed case with its
    /// number, the 1-based line of its header, and the case.
    pub fn for_each_case(&self, mut visit: impl FnMut(u64, u64, &CaseView)) {
        let (text, format, level) = (Text::whole(&self.text), self.preamble.format, Level::new());
        let mut reader = Reader::new(format);
        let mut cursor = Cursor {
            at: 0,
            line: self.first_line,
        };
        for number in (self.first_case..).take(self.answers.len()) {
            let is_at_header = text.bytes.get(cursor.at).is_some_and(u8::is_ascii_digit);
            if !is_at_header && !matches!(text.filled_line(&mut cursor, LINE_LIMIT), Ok(Some(_))) {
                return;
            }
            if let Ok(parsed) = reader.read_at(level, text, cursor) {
                visit(number, cursor.line, &parsed.case);
                cursor = parsed.next;
            } else if let Ok(Some((_, next))) = skip_bad_case(text, cursor, format) {
                cursor = next;
            }
        }
    }
}
