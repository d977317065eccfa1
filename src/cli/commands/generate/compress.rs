//! Compression in parallel. Each piece is a gzip member or a zstd frame of its own, and both
//! formats define a row of those to mean the row of their contents.

use std::io::{self, Write};
use std::path::Path;

use anyhow::bail;
use flate2::write::GzEncoder;
use zstd::bulk::Compressor;

use crate::message::printable;

/// Level 1 has fixed codes, which suit text of so few letters badly, and the higher ones are slow.
const GZIP_LEVEL: u32 = 2;
const ZSTD_LEVEL: i32 = 1;

#[derive(Clone, Copy, Debug)]
pub enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    /// What the name of a file asks for. Plain text under the name of some other archive would
    /// fill the disk and then fail to unpack, so such a name is refused.
    pub fn of(path: &Path) -> anyhow::Result<Option<Self>> {
        let extension = path.extension().unwrap_or_default();
        match &*extension.as_encoded_bytes().to_ascii_lowercase() {
            b"gz" => Ok(Some(Self::Gzip)),
            b"zst" => Ok(Some(Self::Zstd)),
            b"7z" | b"bz2" | b"gzip" | b"lz4" | b"tgz" | b"xz" | b"zip" | b"zstd" => bail!(
                "cannot compress {} as its name asks; end it in .gz or .zst, or pipe stdout to \
                 another compressor",
                printable(path)
            ),
            _ => Ok(None),
        }
    }
}

/// What one thread needs to compress.
#[derive(Default)]
pub struct Packer {
    zstd: Option<Compressor<'static>>,
    packed: Vec<u8>,
}

impl Packer {
    /// Replaces `text` with its compressed form.
    pub fn pack(&mut self, text: &mut Vec<u8>, compression: Compression) -> io::Result<()> {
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
                    unset => unset.insert(Compressor::new(ZSTD_LEVEL)?),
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
