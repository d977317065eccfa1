//! Drawings as the frames of a GIF.
//!
//! A frame holds only the pixels that changed, which is little more than the fronts of the waves.
//! Its palette is their commonest colours, so flat areas stay exact and nothing flickers.

use std::collections::HashMap;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::drawing::{Colour, Drawing};
use super::raster::Raster;

/// The palette index of a pixel that stays as it was.
const UNCHANGED: u8 = 0;

/// Writes a loop of drawings of one size, each shown for its hundredths of a second.
pub fn write(frames: impl Iterator<Item = (Drawing, u16)>, out: &mut dyn Write) -> io::Result<()> {
    let mut frames = frames
        .map(|(drawing, delay)| (Raster::of(&drawing), delay))
        .peekable();
    let (width, height) = frames
        .peek()
        .map_or((0, 0), |(it, _)| (it.width as u16, it.height as u16));
    let mut encoder = Encoder::new(out, width, height, &[]).map_err(as_io)?;
    encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
    let mut shown = Vec::new();
    for (raster, delay) in frames {
        let (palette, indices) = index_changes(&shown, &raster.pixels);
        let frame = Frame {
            width,
            height,
            delay,
            dispose: DisposalMethod::Keep,
            transparent: (!shown.is_empty()).then_some(UNCHANGED),
            palette: Some(palette.concat()),
            buffer: indices.into(),
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(as_io)?;
        shown = raster.pixels;
    }
    encoder.into_inner().map(drop).map_err(as_io)
}

fn as_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// A palette for the pixels that differ from `before`, and an index into it for every pixel.
fn index_changes(before: &[Colour], after: &[Colour]) -> (Vec<Colour>, Vec<u8>) {
    let changed: Vec<usize> = (0..after.len())
        .filter(|&at| before.get(at) != Some(&after[at]))
        .collect();
    let runs = || changed.chunk_by(|&a, &b| after[a] == after[b]);
    let mut counts: HashMap<Colour, usize> = HashMap::new();
    for run in runs() {
        *counts.entry(after[run[0]]).or_default() += run.len();
    }
    let mut colours: Vec<Colour> = counts.keys().copied().collect();
    colours.sort_by_cached_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));

    let mut palette = vec![Colour::default()];
    palette.extend(colours.iter().take(255));
    let index_of: HashMap<Colour, u8> = (colours.into_iter())
        .map(|colour| (colour, nearest(&palette, colour)))
        .collect();
    let mut indices = vec![UNCHANGED; after.len()];
    for run in runs() {
        let index = index_of[&after[run[0]]];
        run.iter().for_each(|&at| indices[at] = index);
    }
    (palette, indices)
}

fn nearest(palette: &[Colour], colour: Colour) -> u8 {
    let distance = |other: Colour| -> u32 {
        let channels = other.into_iter().zip(colour);
        channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    let best = (1..palette.len()).min_by_key(|&index| distance(palette[index]));
    best.map_or(UNCHANGED, |index| index as u8)
}
