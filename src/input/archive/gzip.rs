//! gzip members. Nothing says where one ends, so that is a guess: where the next header seems to
//! start. The guess counts only if unpacking the member uses up exactly those bytes.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

use super::frame::{Extent, Frame, Kind};
use super::stored::Stored;

const MAGIC: [u8; 3] = [0x1F, 0x8B, 8];
const HEADER_BYTES: usize = 10;
/// A header, an empty block, a checksum and a length.
const SHORTEST: usize = HEADER_BYTES + 2 + 8;
/// The flags that are reserved, and the one for a checksum of the header, which libdeflate ignores.
const ODD_FLAGS: u8 = 0b1110_0010;

/// The likely extent of the member that starts `bytes`. Their first `seen` did not hold its end.
pub fn extent(bytes: &[u8], seen: usize, is_all: bool) -> Extent {
    if bytes.len() < SHORTEST {
        return Extent::Cut { text: 0 };
    } else if !bytes.starts_with(&MAGIC) || bytes[3] & ODD_FLAGS != 0 {
        return Extent::Odd;
    }
    let from = seen.saturating_sub(HEADER_BYTES).max(SHORTEST);
    let mut starts = memchr::memmem::find_iter(&bytes[from..], &MAGIC).map(|at| from + at);
    let end = starts.find(|&at| is_likely_header(&bytes[at..]));
    match (end.or(is_all.then_some(bytes.len()))).map(|end| &bytes[..end]) {
        Some(member @ &[.., a, b, c, d]) => Extent::Whole(Frame {
            stored: member.len(),
            text: u32::from_le_bytes([a, b, c, d]) as usize,
        }),
        _ => Extent::Cut { text: 0 },
    }
}

/// The magic alone turns up by chance every 16 MB, and with these fields every 200 GB.
fn is_likely_header(bytes: &[u8]) -> bool {
    let Some(&[_, _, _, flags, _, _, _, _, level, system]) = bytes.first_chunk() else {
        return false;
    };
    flags < 0x20 && matches!(level, 0 | 2 | 4) && matches!(system, 0..=19 | 255)
}

/// Unpacks a member piece by piece.
pub struct Streamer {
    /// It has to own its input, so it is lent that for each read.
    decoder: GzDecoder<Stored>,
    is_in_member: bool,
}

impl Streamer {
    pub fn new() -> Self {
        Self {
            decoder: GzDecoder::new(Stored::empty(Kind::Gzip)),
            is_in_member: false,
        }
    }

    /// The next piece of a member, or 0 at its end. Zeros up to the end count as an empty member.
    pub fn read(&mut self, stored: &mut Stored, piece: &mut [u8]) -> io::Result<usize> {
        if !self.is_in_member {
            if stored.fill_buf()?.starts_with(&[0]) {
                return skip_padding(stored).map(|()| 0);
            }
            self.decoder.reset(Stored::empty(Kind::Gzip));
        }
        std::mem::swap(self.decoder.get_mut(), stored);
        let read = self.decoder.read(piece);
        std::mem::swap(self.decoder.get_mut(), stored);
        self.is_in_member = !matches!(read, Ok(0));
        read
    }
}

fn skip_padding(stored: &mut Stored) -> io::Result<()> {
    let start = stored.offset();
    loop {
        let bytes = stored.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            _ if bytes.is_empty() => return Ok(()),
            0 => break,
            zeros => stored.consume(zeros),
        }
    }
    // It was no padding, and the decoder has the words for a header of zeros.
    let header = io::repeat(0).take(stored.offset() - start).chain(stored);
    flate2::read::GzDecoder::new(header)
        .read(&mut [0])
        .map(drop)
}
