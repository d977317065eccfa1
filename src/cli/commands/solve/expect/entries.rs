//! Reading somebody's answers, whatever their spacing, line ends and encoding, in bounded memory.
//!
//! An entry is what stands for one answer, with single spaces between its words. It is usually a
//! line, but `#1 5 #2 15` is two entries, and `#1` with `5` on the next line is one.

use std::io;
use std::time::Duration;

use gridwave::internals::{Arrival, CTRL_Z, Format, Stream, visible};

/// Longer than any right answer. The rest of such a line is passed over.
const MAX_ENTRY: usize = 60;
/// A line of this many bytes is taken to be endless.
const MAX_LINE: u64 = 1 << 32;

pub struct Entry {
    /// Its line, from 1.
    pub line: u64,
    pub text: Vec<u8>,
    is_cut: bool,
}

impl Entry {
    /// The `k` of a leading `#k`.
    pub fn label(&self) -> Option<u64> {
        let digits = self.text.strip_prefix(b"#")?;
        let len = digits.iter().take_while(|b| b.is_ascii_digit()).count();
        str::from_utf8(&digits[..len]).ok()?.parse().ok()
    }

    /// Whether it is a number or the word for no escape, with no label.
    pub fn is_bare_answer(&self, format: &Format) -> bool {
        self.text.iter().all(u8::is_ascii_digit) || self.text == format.style.no_answer.as_bytes()
    }

    /// Its text, safe to print.
    pub fn printable(&self) -> String {
        visible(&self.text) + if self.is_cut { "…" } else { "" }
    }

    /// Whether it ends before a word that starts with `next`.
    fn ends_before(&self, next: u8, is_on_new_line: bool, format: &Format) -> bool {
        if !format.style.label.is_some() {
            let may_be_answer =
                next.is_ascii_digit() || format.style.no_answer.starts_with(next as char);
            return is_on_new_line || may_be_answer && self.is_bare_answer(format);
        }
        match &self.text[..] {
            [b'#', ..] if next == b'#' => true,
            [b'#', digits @ ..] if digits.iter().all(u8::is_ascii_digit) => false,
            _ => is_on_new_line,
        }
    }
}

pub struct Entries {
    stream: Stream,
    has_ended: bool,
    buffer: Vec<u8>,
    /// Where the unread part of the buffer starts, and on which line.
    at: usize,
    line: u64,
    in_long_line: bool,
}

impl Entries {
    pub fn new(stream: Stream) -> Self {
        Self {
            stream,
            has_ended: false,
            buffer: Vec::new(),
            at: 0,
            line: 1,
            in_long_line: false,
        }
    }

    pub fn next(&mut self, format: &Format) -> io::Result<Option<Entry>> {
        if self.next_word()?.is_none() {
            return Ok(None);
        }
        let mut entry = Entry {
            line: self.line,
            text: Vec::new(),
            is_cut: false,
        };
        loop {
            while let rest @ &[byte, ..] = self.ahead()?
                && gap(rest).is_none()
            {
                if entry.text.len() >= MAX_ENTRY {
                    (entry.is_cut, self.in_long_line) = (true, true);
                    return Ok(Some(entry));
                }
                entry.text.push(byte);
                self.at += 1;
            }
            let line = self.line;
            match self.next_word()? {
                Some(next) if !entry.ends_before(next, self.line > line, format) => {
                    entry.text.push(b' ');
                }
                _ => return Ok(Some(entry)),
            }
        }
    }

    /// Moves past the lines that are the same as the first ones of `right`, as far as that is plain
    /// to see from what has been read. Gives their length in `right`, and their number.
    pub fn skip_same(&mut self, right: &[u8]) -> (usize, usize) {
        if self.in_long_line {
            return (0, 0);
        }
        let given = &self.buffer[self.at..];
        let (mut in_right, mut in_given) = (0, 0);
        loop {
            let same = common_prefix(&right[in_right..], &given[in_given..]);
            (in_right, in_given) = (in_right + same, in_given + same);
            match (right.get(in_right), given.get(in_given)) {
                (Some(b'\n'), Some(b'\r' | b' ')) => in_given += 1,
                _ => break,
            }
        }
        let whole_lines = |text: &[u8]| memchr::memrchr(b'\n', text).map_or(0, |end| end + 1);
        let right = &right[..whole_lines(&right[..in_right])];
        let lines = memchr::memchr_iter(b'\n', right).count();
        self.at += whole_lines(&given[..in_given]);
        self.line += lines as u64;
        (right.len(), lines)
    }

    /// Moves to the next word, and gives its first byte.
    fn next_word(&mut self) -> io::Result<Option<u8>> {
        let mut passed = 0;
        while self.in_long_line {
            let rest = self.ahead()?;
            let end = memchr::memchr2(b'\n', b'\r', rest);
            let (len, goes_on) = (end.unwrap_or(rest.len()), end.is_none() && !rest.is_empty());
            (self.at, self.in_long_line) = (self.at + len, goes_on);
            passed += len as u64;
            if passed > MAX_LINE {
                let line = self.line;
                return Err(io::Error::other(format!("line {line} is over 4 GiB long")));
            }
        }
        loop {
            let rest = self.ahead()?;
            let Some(len) = gap(rest) else {
                return Ok(rest.first().copied());
            };
            self.line += u64::from(matches!(rest[0], b'\n' | b'\r'));
            self.at += len;
        }
    }

    /// The unread text: enough to tell a gap, unless the file ends sooner.
    fn ahead(&mut self) -> io::Result<&[u8]> {
        while self.buffer.len() - self.at < 3 && !self.has_ended {
            self.buffer.drain(..std::mem::take(&mut self.at));
            let arrival = self.stream.append_to(&mut self.buffer, Duration::MAX)?;
            self.has_ended = arrival == Arrival::End;
        }
        Ok(&self.buffer[self.at..])
    }
}

/// The length of the space or line end that `rest` starts with.
fn gap(rest: &[u8]) -> Option<usize> {
    match *rest {
        [b'\r', b'\n', ..] => Some(2),
        [b' ' | b'\t'..=b'\r' | CTRL_Z, ..] => Some(1),
        // No-break space; byte-order mark and ideographic space.
        [0xC2, 0xA0, ..] => Some(2),
        [0xEF, 0xBB, 0xBF, ..] | [0xE3, 0x80, 0x80, ..] => Some(3),
        _ => None,
    }
}

/// How many bytes two texts start alike with. It compares 16 at a time, as most lines are shorter.
fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut same = 0;
    while let (Some(a), Some(b)) = (a[same..].first_chunk(), b[same..].first_chunk()) {
        match u128::from_le_bytes(*a) ^ u128::from_le_bytes(*b) {
            0 => same += 16,
            differing => return same + differing.trailing_zeros() as usize / 8,
        }
    }
    let rest = a[same..].iter().zip(&b[same..]);
    same + rest.take_while(|(a, b)| a == b).count()
}
