//! Telling the problem from the shape of the first header, the count line and the glyphs.

use super::values::Values;
use super::{Cause, Cursor, Fault, Halt, Header, LINE_LIMIT, Text};
use crate::problem::{Family, Format, Glyphs};

/// How far a deciding glyph is sought. The same for a map and a pipe, so both give one result.
const SEARCH_LIMIT: usize = 16 << 20;

/// The format of the cases that begin at `start`, or after the blank lines there.
pub fn detect(text: Text, start: Cursor, has_count: bool) -> Result<&'static Format, Halt> {
    let end = text.bytes.len().min(start.at + SEARCH_LIMIT);
    let is_all = text.is_last || end == start.at + SEARCH_LIMIT;
    let text = Text {
        bytes: &text.bytes[..end],
        is_last: is_all,
    };

    let mut cursor = start;
    let header = text.filled_line(&mut cursor, LINE_LIMIT)?;
    let undetected = Halt::from(Fault::new(Cause::Undetected, cursor, 0));
    let header = header.ok_or(undetected)?;
    let numbers = Values::of(header.bytes).count();

    // One of each pair of siblings: the one that agrees about the count line.
    let mut candidates: Vec<&Format> = Format::all()
        .iter()
        .filter(|format| Header::length(format.family) == numbers)
        .filter(|format| format.has_count == has_count || format.sibling().is_none())
        .collect();
    let mut lines = text.bytes[header.next.at..].split(|&byte| byte == b'\n' || byte == b'\r');
    loop {
        match candidates[..] {
            [] => return Err(undetected),
            [only] => return Ok(only),
            _ => narrow(
                &mut candidates,
                lines.next().ok_or(if is_all {
                    undetected
                } else {
                    Halt::NeedMoreInput
                })?,
            ),
        }
    }
}

/// Drops the formats that lack a glyph of this line, for as long as another has it.
fn narrow(candidates: &mut Vec<&Format>, line: &[u8]) {
    let has = |format: &Format, byte: u8| match format.family {
        // The length of its header has told already.
        Family::Pipes { .. } => false,
        Family::Escape(glyphs) => glyphs.cell(byte.to_ascii_uppercase()).is_some(),
    };
    // Headers and pasted answers such as `IMPOSSIBLE` are no evidence.
    if !Values::first_byte(line)
        .is_some_and(|byte| candidates.iter().any(|format| has(format, byte)))
    {
        return;
    }
    let uncommented = &line[..memchr::memmem::find(line, b"//").unwrap_or(line.len())];
    for &byte in uncommented.iter().filter(|&&byte| byte != Glyphs::FLOOR) {
        if candidates.len() == 1 {
            break;
        } else if candidates.iter().any(|format| has(format, byte)) {
            candidates.retain(|format| has(format, byte));
        }
    }
}
