//! Compression in parallel. Each text becomes a gzip member or a zstd frame of its own, and both
//! formats define a row of those to mean the row of their contents.

use std::io::{self, Write};

use flate2::write::GzEncoder;

/// Level 1 has fixed codes, which suit text of so few letters badly, and the higher ones are slow.
const GZIP_LEVEL: u32 = 2;
const ZSTD_LEVEL: i32 = 1;

/// How output is compressed. The levels favour speed, and the bytes may differ between releases.
///
/// ```
/// use gridwave::{Compression, Generator, Problem, Shape, Sizes, TestWriter};
///
/// let generator = Generator::new(Problem::Swea7793, 0, Shape::Open, Sizes::square(50..=50))?;
/// let writer = TestWriter::new(generator).compress_input(Some(Compression::Zstd));
/// writer.write(0..100, |text| {
///     assert!((text.input().len() as u64) < text.plain_input_len() / 10);
///     Ok::<(), std::io::Error>(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compression {
    /// A row of gzip members.
    Gzip,
    /// A row of zstd frames, each with a checksum.
    Zstd,
}

/// What one thread needs to compress.
#[derive(Default)]
pub struct Compressor {
    zstd: Option<zstd::bulk::Compressor<'static>>,
    packed: Vec<u8>,
}

impl Compressor {
    /// Replaces `text` with its compressed form.
    pub fn compress(&mut self, text: &mut Vec<u8>, compression: Compression) -> io::Result<()> {
        self.packed.clear();
        match compression {
            Compression::Gzip => {
                let mut encoder =
                    GzEncoder::new(&mut self.packed, flate2::Compression::new(GZIP_LEVEL));
                encoder.write_all(text)?;
                encoder.finish()?;
            }
            Compression::Zstd => {
                let zstd = match &mut self.zstd {
                    Some(zstd) => zstd,
                    unset => unset.insert(zstd::bulk::Compressor::new(ZSTD_LEVEL)?),
                };
                zstd.include_checksum(true)?;
                self.packed
                    .reserve(zstd::zstd_safe::compress_bound(text.len()));
                zstd.compress_to_buffer(text, &mut self.packed)?;
            }
        }
        std::mem::swap(text, &mut self.packed);
        Ok(())
    }
}
