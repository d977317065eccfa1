//! zstd frames (RFC 8878). Each block says how long it is and whether it is the last, so the end of
//! a frame is found by hopping from one block header to the next.

use std::io::{self, BufRead};

use zstd::stream::raw::{DParameter, Decoder, Operation};

use super::frame::{Extent, Frame};

pub const MAGIC: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];
/// Lets through what `zstd --long=31` writes.
const WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };
/// The most text in a block.
const BLOCK_BYTES: usize = 128 << 10;

/// The extent of the frame that starts `bytes`. The search ends once it may have over `most` text.
pub fn extent(bytes: &[u8], most: usize) -> Extent {
    let mut frame = Frame::default();
    match *bytes {
        [0x50..=0x5F, 0x2A, 0x4D, 0x18, a, b, c, d, ..] => {
            frame.stored = (u32::from_le_bytes([a, b, c, d]) as usize).saturating_add(8);
        }
        [_, _, _, _, flags, window, _, _, ..] => {
            let is_one_segment = flags & 0x20 != 0;
            // Only streaming refuses a window that is too large.
            let is_wide = !is_one_segment && u32::from(window) > 8 * (WINDOW_LOG - 10);
            if !bytes.starts_with(&MAGIC) || is_wide {
                return Extent::Odd;
            }
            let dictionary = [0, 1, 2, 4][usize::from(flags & 3)];
            let size = [is_one_segment.into(), 2, 4, 8][usize::from(flags >> 6)];
            frame.stored = 5 + usize::from(!is_one_segment) + dictionary + size;
            if let Err(extent) = add_blocks(bytes, most, &mut frame) {
                return extent;
            }
            frame.stored += if flags & 4 == 0 { 0 } else { 4 };
        }
        _ => return Extent::Cut { text: 0 },
    }
    match frame.stored <= bytes.len() {
        true => Extent::Whole(frame),
        false => Extent::Cut { text: frame.text },
    }
}

fn add_blocks(bytes: &[u8], most: usize, frame: &mut Frame) -> Result<(), Extent> {
    while frame.text <= most
        && let Some(&[a, b, c, ..]) = bytes.get(frame.stored..)
    {
        let header = u32::from_le_bytes([a, b, c, 0]) as usize;
        let (stored, text) = match (header >> 1 & 3, header >> 3) {
            (3, _) => return Err(Extent::Odd),
            (_, size) if size > BLOCK_BYTES => return Err(Extent::Odd),
            (0, raw) => (raw, raw),
            (1, repeats) => (1, repeats),
            (_, compressed) => (compressed, BLOCK_BYTES),
        };
        frame.stored += 3 + stored;
        frame.text += text;
        if header & 1 == 1 {
            return Ok(());
        }
    }
    Err(Extent::Cut { text: frame.text })
}

/// Unpacks a frame piece by piece.
pub struct Streamer {
    decoder: Decoder<'static>,
    has_ended: bool,
}

impl Streamer {
    pub fn new() -> io::Result<Self> {
        let mut decoder = Decoder::new()?;
        decoder.set_parameter(DParameter::WindowLogMax(WINDOW_LOG))?;
        let has_ended = false;
        Ok(Self { decoder, has_ended })
    }

    /// The next piece of a frame, or 0 at its end.
    pub fn read(&mut self, stored: &mut impl BufRead, piece: &mut [u8]) -> io::Result<usize> {
        // First without input, lest text that is ready wait for a pipe.
        let mut bytes = &[][..];
        while !std::mem::take(&mut self.has_ended) {
            let status = self.decoder.run_on_buffers(bytes, piece)?;
            stored.consume(status.bytes_read);
            self.has_ended = status.remaining == 0;
            if status.bytes_written > 0 {
                return Ok(status.bytes_written);
            }
            bytes = match self.has_ended {
                true => &[],
                false => Some(stored.fill_buf()?)
                    .filter(|bytes| !bytes.is_empty())
                    .ok_or(io::ErrorKind::UnexpectedEof)?,
            };
        }
        Ok(0)
    }
}
