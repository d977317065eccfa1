//! An input that many machines read at once.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::path::Path;

use super::identity::Identity;
use super::options::Options;
use super::record::Record;
use super::unpacked::read_start;
use crate::batch::{Batch, Config, Error, Start, WholeText};
use crate::input::{Border, Encoding, FrameText, Mapped, Watch, Whole, has_many_frames};

/// Why an input cannot be cut into byte ranges.
#[derive(Debug)]
pub enum Unsplittable {
    /// It cannot be opened or mapped.
    Unreadable(io::Error),
    /// It is a pipe, a device or a folder.
    NoFile,
    /// It is gzip, UTF-16, or zstd that does not start with a frame of a fair size.
    Encoded(Encoding),
    /// It is zstd, and its text is UTF-16.
    PackedUtf16,
}

impl From<io::Error> for Unsplittable {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

/// A regular file of plain text, or of zstd frames that unpack to it.
pub struct SharedInput {
    pub(super) whole: Whole<'static>,
    pub(super) watch: Watch,
    pub(super) identity: Identity,
}

impl SharedInput {
    /// Maps the file, and reads the few blocks that identify it.
    pub fn open(path: &Path) -> Result<Self, Unsplittable> {
        // Asked first, since opening a FIFO would wait for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(Unsplittable::NoFile);
        }
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        let whole = match metadata.len() {
            0 => Whole::Bytes(Cow::Borrowed(&[])),
            _ => Whole::Mapped(Mapped::new(&file)?),
        };
        let modified = metadata.modified()?;
        let identity = whole.sparsely(|| Identity::of(whole.bytes(), modified));
        whole.sparsely(|| check_encoding(&whole))?;
        Ok(Self {
            whole,
            watch: Watch::new(file, &metadata),
            identity,
        })
    }

    /// Its length in bytes.
    pub fn size(&self) -> u64 {
        self.identity.size
    }

    /// Fails as a merge with `options` would, if that is before the first case.
    pub fn check_preamble(&self, options: Options) -> Result<(), Error> {
        self.start(&options.apply(&Batch::new())).map(drop)
    }

    pub(super) fn start(&self, config: &Config) -> Result<Start, Error> {
        (self.whole).sparsely(|| match self.identity.is_archive {
            true => read_start(&self.whole, config),
            false => Start::read(&mut self.text(), config),
        })
    }

    pub(super) fn text(&self) -> WholeText<'_> {
        WholeText::new(&self.whole)
    }

    /// The CRC-32 of a range.
    pub(super) fn hash(&self, range: &Range<u64>) -> u32 {
        crc32fast::hash(&self.whole.bytes()[range.start as usize..range.end as usize])
    }

    /// The record of a chunk in which no case starts.
    pub(super) fn empty_record(&self, chunk: Range<u64>) -> Record {
        Record {
            hash: self.hash(&chunk),
            chunk,
            frames: None,
            segments: Vec::new(),
        }
    }
}

fn check_encoding(whole: &Whole) -> Result<(), Unsplittable> {
    match Encoding::of(whole.bytes()) {
        Encoding::Plain => Ok(()),
        Encoding::Zstd if has_many_frames(whole.bytes()) => {
            let mut text = FrameText::new(whole, Border::default(), 0)?;
            text.cover(0..2);
            match Encoding::of(text.bytes_from(0)) {
                Encoding::Utf16 => Err(Unsplittable::PackedUtf16),
                _ => Ok(()),
            }
        }
        encoding => Err(Unsplittable::Encoded(encoding)),
    }
}
