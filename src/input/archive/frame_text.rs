//! The text of a mapped zstd archive from some frame on, for those who start in the middle.
//!
//! A place in the text is known only by unpacking all before it. So a reader starts at a *border*,
//! which is where a frame starts both in the file and in the text, and finds a later one.

use std::io::{self, BufRead, Read};
use std::ops::Range;

use super::frame::{Extent, Kind, MAGIC_BYTES, PIECE_BYTES};
use super::zstd::{MAGIC, Streamer, extent};
use crate::input::whole::Whole;

/// A frame with more text than this is of no use for sharing work.
const HUGE_FRAME: usize = 1 << 30;
/// Pages are released this many bytes at a time.
const RELEASE_BYTES: usize = 4 << 20;

/// The start or the end of the archive, or the start of a frame that is not skippable and comes
/// after the text that tells the encoding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Border {
    pub stored: u64,
    pub text: u64,
}

/// Whether an archive starts with a frame of a fair size and goes on after it. Damage counts too:
/// reading it will say more.
pub fn has_many_frames(stored: &[u8]) -> bool {
    match extent(stored, HUGE_FRAME) {
        Extent::Whole(frame) => frame.stored < stored.len(),
        Extent::Cut { .. } => false,
        Extent::Odd => true,
    }
}

/// Where the first border in `range` seems to be: at a magic number whose blocks lead to another.
pub fn guess_border(stored: &[u8], range: &Range<u64>) -> Option<u64> {
    let (start, end) = (range.start as usize, range.end as usize);
    let searched = &stored[start..stored.len().min(end + MAGIC.len() - 1)];
    let is_likely = |&at: &usize| match extent(&stored[at..], HUGE_FRAME) {
        Extent::Whole(frame) => extent(&stored[at + frame.stored..], 0) != Extent::Odd,
        Extent::Cut { text } => text > HUGE_FRAME,
        Extent::Odd => false,
    };
    let mut starts = memchr::memmem::find_iter(searched, &MAGIC).map(|at| start + at);
    starts.find(is_likely).map(|at| at as u64)
}

/// A window that slides over the text. It streams in the same steps as a whole run does, and so
/// gives the same text before any damage.
pub struct FrameText<'a> {
    stored: Steps<'a>,
    streamer: Streamer,
    released: usize,
    /// A whole run takes the bytes that tell the encoding by themselves. These are still to come.
    magic_left: usize,
    /// The text at hand is its first `len` bytes, and starts at `offset`.
    buffer: Vec<u8>,
    len: usize,
    offset: u64,
    until: u64,
    border: Option<Border>,
    ending: Option<io::Result<()>>,
}

impl<'a> FrameText<'a> {
    /// The text from `start` on. It looks out for the next border from the stored offset `until` on.
    pub fn new(archive: &'a Whole<'a>, start: Border, until: u64) -> io::Result<Self> {
        let at = start.stored as usize;
        let is_at_end = at == archive.bytes().len();
        Ok(Self {
            stored: Steps { archive, at },
            streamer: Streamer::new()?,
            released: at,
            magic_left: if at == 0 { MAGIC_BYTES } else { 0 },
            buffer: Vec::new(),
            len: 0,
            offset: start.text,
            until,
            border: None,
            ending: is_at_end.then_some(Ok(())),
        })
    }

    /// The text at hand from `from` on, which has not been given up.
    pub fn bytes_from(&self, from: u64) -> &[u8] {
        &self.buffer[(from.min(self.end()) - self.offset) as usize..self.len]
    }

    /// Where the text at hand ends.
    pub fn end(&self) -> u64 {
        self.offset + self.len as u64
    }

    /// The border, once there is any text past it or none will come.
    pub fn border(&self) -> Option<Border> {
        self.border
    }

    /// Whether no more text will come, because that is all or because of damage.
    pub fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    /// Whether that is all.
    pub fn is_last(&self) -> bool {
        matches!(self.ending, Some(Ok(())))
    }

    /// Fails if the text has ended in damage.
    pub fn check(&self) -> io::Result<()> {
        match &self.ending {
            Some(Err(error)) => Err(io::Error::new(error.kind(), error.to_string())),
            _ => Ok(()),
        }
    }

    /// Gets `range` at hand, as far as there is text, and gives up what is before it.
    pub fn cover(&mut self, range: Range<u64>) {
        while self.end() < range.end && !self.has_ended() {
            self.read_piece(range.start);
        }
    }

    /// Reads a piece or passes the end of a frame, and gives up the text before `keep`.
    pub fn read_piece(&mut self, keep: u64) {
        if self.has_ended() {
            return;
        }
        let spent = (keep.min(self.end()) - self.offset) as usize;
        if spent > 0 {
            self.buffer.copy_within(spent..self.len, 0);
            (self.offset, self.len) = (self.offset + spent as u64, self.len - spent);
        }
        let room = match self.magic_left {
            0 => PIECE_BYTES,
            left => left,
        };
        if self.buffer.len() < self.len + room {
            self.buffer.resize(self.len + room, 0);
        }
        match (self.streamer).read(&mut self.stored, &mut self.buffer[self.len..][..room]) {
            Ok(0) => self.end_frame(),
            Ok(len) => {
                self.len += len;
                self.magic_left = self.magic_left.saturating_sub(len);
            }
            Err(error) => self.ending = Some(Err(Kind::Zstd.word(error))),
        }
        let Steps { archive, at } = self.stored;
        if at >= self.released + RELEASE_BYTES {
            archive.release(std::mem::replace(&mut self.released, at)..at);
        }
    }

    fn end_frame(&mut self) {
        let rest = &self.stored.archive.bytes()[self.stored.at..];
        let (stored, text) = (self.stored.at as u64, self.end());
        let is_border = self.magic_left == 0 && rest.starts_with(&MAGIC);
        if rest.is_empty() || is_border && stored >= self.until {
            self.border.get_or_insert(Border { stored, text });
        }
        self.ending = rest.is_empty().then_some(Ok(()));
    }
}

/// The stored bytes from `at` on, by [`Kind::step_at`].
#[derive(Clone, Copy)]
struct Steps<'a> {
    archive: &'a Whole<'a>,
    at: usize,
}

impl BufRead for Steps<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let rest = &self.archive.bytes()[self.at..];
        Ok(&rest[..rest.len().min(Kind::Zstd.step_at(self.at as u64))])
    }

    fn consume(&mut self, len: usize) {
        self.at += len;
    }
}

impl Read for Steps<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(buffer)?;
        self.consume(len);
        Ok(len)
    }
}
