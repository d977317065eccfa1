//! Archives of many frames, written in the ways that real tools do.

use std::io::Write;

use flate2::GzBuilder;
use gridwave::Compression;

use super::cases::Dice;

/// One gzip member or zstd frame of `text`.
pub fn frame(kind: Compression, text: &[u8], dice: &mut Dice) -> Vec<u8> {
    match kind {
        Compression::Gzip => member(text, dice),
        _ => zstd_frame(text, dice),
    }
}

fn member(text: &[u8], dice: &mut Dice) -> Vec<u8> {
    let builder = match dice.below(12) {
        0 => GzBuilder::new().filename("cases.in"),
        1 => GzBuilder::new().extra(*b"BC\x02\0\0\0"),
        // A header that is not recognised, and one that only seems to be one.
        2 => GzBuilder::new().operating_system(77),
        3 => GzBuilder::new().extra([&[0; 20][..], b"\x1F\x8B\x08\0\0\0\0\0\0\x03"].concat()),
        _ => GzBuilder::new(),
    };
    let level = flate2::Compression::new(dice.pick(&[0, 1, 2, 6]));
    let mut encoder = builder.write(Vec::new(), level);
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn zstd_frame(text: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.include_checksum(true).unwrap();
    let size = dice.pick(&[None, Some(text.len() as u64)]);
    encoder.set_pledged_src_size(size).unwrap();
    let (first, second) = text.split_at(dice.pick(&[0, text.len() / 3]));
    encoder.write_all(first).unwrap();
    encoder.flush().unwrap();
    encoder.write_all(second).unwrap();
    let frame = encoder.finish().unwrap();
    match dice.below(8) {
        0 => [skippable(&(frame.len() as u32).to_le_bytes()), frame].concat(),
        // Frames that only seem to be part of the archive.
        1 => [skippable(&frame.repeat(2)), frame].concat(),
        _ => frame,
    }
}

pub fn skippable(payload: &[u8]) -> Vec<u8> {
    let len = (payload.len() as u32).to_le_bytes();
    [b"\x50\x2A\x4D\x18", &len[..], payload].concat()
}

/// `text`, cut anywhere into at least two frames of up to `most` bytes.
pub fn archive(kind: Compression, mut text: &[u8], most: usize, dice: &mut Dice) -> Vec<u8> {
    let mut frames = Vec::new();
    while frames.len() < 2 || !text.is_empty() {
        let first;
        (first, text) = text.split_at(dice.below(most + 1).min(text.len()));
        frames.push(frame(kind, first, dice));
    }
    frames.concat()
}

/// Cuts `archive` short, changes a bit or adds to it, somewhere from `from` on.
pub fn damage(archive: &mut Vec<u8>, from: usize, dice: &mut Dice) {
    let at = from + dice.below(archive.len() - from);
    match dice.below(4) {
        0 => archive.truncate(at),
        1 => {
            archive.extend(dice.pick(&[&b"\n"[..], b"\0\0\0\0\0\0\0\0\0\0\0\0x", b"more and more"]))
        }
        _ => archive[at] ^= 1 << dice.below(8),
    }
}
