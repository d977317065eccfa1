//! Cutting the text of a stream into chunks, as it arrives.
//!
//! A chunk is cut just before its last header, so that it usually holds whole cases and is solved
//! by itself, like a mapped one.

use std::io;

use super::guess::header_at;
use super::segment::Window;
use crate::parse::{Cursor, LINE_LIMIT, Text};
use crate::problem::Format;

/// Small enough to be still in cache when it is solved.
pub const CHUNK_BYTES: usize = 512 << 10;
/// A chunk grows to this many times its size in search of a header.
pub const MAX_GROWTH: usize = 8;

/// Why a chunk ends where it does.
#[derive(Debug)]
pub enum Ending {
    Full,
    /// Nothing more has come for a while. The chunk is empty if nothing came since the last pause.
    Paused,
    Last,
    Failed(io::Error),
}

#[derive(Debug)]
pub struct Chunk {
    pub bytes: Vec<u8>,
    pub offset: u64,
    /// Where the next chunk starts. The header there is in both, for looking ahead.
    pub cut: usize,
    pub ending: Ending,
}

impl Chunk {
    pub fn window(&self) -> Window<'_> {
        let (bytes, offset) = (&self.bytes, self.offset);
        let is_last = matches!(self.ending, Ending::Last);
        let text = Text { bytes, is_last };
        Window { text, offset }
    }

    /// Cases that start from here on are the next chunk's.
    pub fn until(&self) -> u64 {
        match self.ending {
            Ending::Last => u64::MAX,
            Ending::Full | Ending::Paused | Ending::Failed(_) => self.offset + self.cut as u64,
        }
    }
}

/// The text that is in no chunk yet.
pub struct Cutter {
    pub pending: Vec<u8>,
    offset: u64,
    format: &'static Format,
    chunk_bytes: usize,
    /// How much text the next try at a cut needs.
    wanted: usize,
}

impl Cutter {
    pub fn new(pending: Vec<u8>, offset: u64, format: &'static Format, chunk_bytes: usize) -> Self {
        Self {
            pending,
            offset,
            format,
            chunk_bytes,
            wanted: chunk_bytes,
        }
    }

    /// A full chunk, if there is text enough. `spare` gives a buffer to go on with.
    pub fn cut(&mut self, spare: impl FnOnce() -> Vec<u8>) -> Option<Chunk> {
        while let Some(text) = self.pending.get(..self.wanted) {
            let is_largest = self.wanted >= MAX_GROWTH * self.chunk_bytes;
            let anywhere = is_largest.then_some((self.wanted, self.wanted));
            if let Some((cut, len)) = last_header(text, self.format).or(anywhere) {
                return Some(self.split_off(cut, len, Ending::Full, spare()));
            }
            self.wanted *= 2;
        }
        None
    }

    /// A chunk of all the text there is.
    pub fn drain(&mut self, ending: Ending, spare: Vec<u8>) -> Chunk {
        self.split_off(self.pending.len(), self.pending.len(), ending, spare)
    }

    /// Makes a chunk of the first `len` pending bytes, and keeps those from `cut` on.
    fn split_off(&mut self, cut: usize, len: usize, ending: Ending, mut spare: Vec<u8>) -> Chunk {
        spare.clear();
        spare.extend_from_slice(&self.pending[cut..]);
        let (mut bytes, offset) = (std::mem::replace(&mut self.pending, spare), self.offset);
        bytes.truncate(len);
        (self.offset, self.wanted) = (offset + cut as u64, self.chunk_bytes);
        Chunk {
            bytes,
            offset,
            cut,
            ending,
        }
    }
}

/// The start and end of the last line in `bytes` that is a header, the first line aside.
fn last_header(bytes: &[u8], format: &Format) -> Option<(usize, usize)> {
    let is_last = false;
    let text = Text { bytes, is_last };
    let mut starts = memchr::memrchr2_iter(b'\n', b'\r', bytes).map(|end| end + 1);
    let at = starts.find(|&at| header_at(text, at, format).is_some())?;
    let line = text.line(Cursor { at, line: 0 }, LINE_LIMIT).ok()??;
    Some((at, line.next.at))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Problem;

    #[test]
    fn a_chunk_ends_at_its_last_header_or_grows_to_find_one() {
        let long_row = "1 99\n".to_owned() + &".".repeat(99);
        // The text; then the chunk, if any, and how much of it is its own.
        let table = [
            ("1 2\nSD\n1 2", None),
            ("1 2\nSD\n1 2\nSD\n", Some(("1 2\nSD\n1 2\n", 7))),
            ("1 9\nS.......D\n1 2\nSD\n", None),
            (
                "1 9\nS.......D\n1 2\nSD\n1 2",
                Some(("1 9\nS.......D\n1 2\n", 14)),
            ),
            (&long_row, Some((&long_row[..96], 96))),
        ];
        for (text, expected) in table {
            let mut cutter = Cutter::new(text.into(), 5, Format::of(Problem::Swea7793), 12);
            let chunk = cutter.cut(Vec::new);
            let found = chunk.as_ref().map(|it| (&it.bytes[..], it.cut));
            assert_eq!(found, expected.map(|(text, cut)| (text.as_bytes(), cut)));
            let (rest, cut) = (
                cutter.drain(Ending::Last, vec![9]),
                found.map_or(0, |it| it.1),
            );
            assert_eq!(rest.offset, 5 + cut as u64);
            assert_eq!(rest.bytes, text.as_bytes()[cut..]);
        }
    }
}
