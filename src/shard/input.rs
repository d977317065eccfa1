//! An input that many machines read at once, and how they know that it is the same one.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use super::options::Options;
use crate::batch::{Batch, Config, Error, Start, WholeText};
use crate::input::{Encoding, Mapped, Watch, Whole};

const SAMPLES: u64 = 16;
const SAMPLE_BYTES: u64 = 4096;

/// What tells one input from another without reading it. It holds no inode or path, which differ
/// from machine to machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Identity {
    pub size: u64,
    /// Nanoseconds from 1970.
    pub modified: i128,
    /// The CRC-32 of a few blocks, from the first to the last.
    pub samples: u32,
}

/// Why an input cannot be cut into byte ranges.
#[derive(Debug)]
pub enum Unsplittable {
    /// It cannot be opened or mapped.
    Unreadable(io::Error),
    /// It is a pipe, a device or a folder.
    NoFile,
    /// Its bytes are not its text.
    Encoded(Encoding),
}

impl From<io::Error> for Unsplittable {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

/// A regular file of plain text.
pub struct SharedInput {
    pub(super) whole: Whole<'static>,
    pub(super) watch: Watch,
    pub(super) identity: Identity,
}

impl SharedInput {
    /// Maps the file, and reads the few blocks that identify it.
    pub fn open(path: &Path) -> Result<Self, Unsplittable> {
        // Asked first, since preamble a FIFO would wait for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(Unsplittable::NoFile);
        }
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        let whole = match metadata.len() {
            0 => Whole::Bytes(Cow::Borrowed(&[])),
            _ => Whole::Mapped(Mapped::new(&file)?),
        };
        let identity = Identity {
            size: whole.bytes().len() as u64,
            modified: nanoseconds(metadata.modified()?),
            samples: whole.sparsely(|| hash_samples(whole.bytes())),
        };
        match Encoding::of(whole.bytes()) {
            Encoding::Plain => Ok(Self {
                whole,
                watch: Watch::new(file, &metadata),
                identity,
            }),
            encoding => Err(Unsplittable::Encoded(encoding)),
        }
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
        (self.whole).sparsely(|| Start::read(&mut self.text(), config))
    }

    pub(super) fn text(&self) -> WholeText<'_> {
        WholeText::new(&self.whole)
    }

    /// The CRC-32 of a range.
    pub(super) fn hash(&self, range: &Range<u64>) -> u32 {
        crc32fast::hash(&self.whole.bytes()[range.start as usize..range.end as usize])
    }
}

fn nanoseconds(time: SystemTime) -> i128 {
    match time.duration_since(UNIX_EPOCH) {
        Ok(after) => after.as_nanos() as i128,
        Err(before) => -(before.duration().as_nanos() as i128),
    }
}

fn hash_samples(bytes: &[u8]) -> u32 {
    let size = bytes.len() as u64;
    let blocks = size.div_ceil(SAMPLE_BYTES);
    let mut hasher = crc32fast::Hasher::new();
    for sample in 0..SAMPLES {
        let start = blocks.saturating_sub(1) * sample / (SAMPLES - 1) * SAMPLE_BYTES;
        hasher.update(&bytes[start as usize..size.min(start + SAMPLE_BYTES) as usize]);
    }
    hasher.finalize()
}
