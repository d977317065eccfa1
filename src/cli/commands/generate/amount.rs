//! How many cases go into a file.

use std::ops::Range;

use gridwave::TestWriter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Cases(u64),
    /// As many cases as fit, with their count line, but at least one.
    Bytes(u64),
}

impl Amount {
    /// The indexes of a file's cases, given the first.
    pub fn indexes(self, first: u64, writer: &TestWriter) -> Range<u64> {
        match self {
            Self::Cases(count) => first..first.saturating_add(count),
            Self::Bytes(size) => writer.indexes_within(first, size),
        }
    }

    /// About how long the file is.
    pub fn likely_bytes(self, writer: &TestWriter) -> u64 {
        match self {
            Self::Cases(count) => count.saturating_mul(writer.mean_case_len()),
            Self::Bytes(size) => size,
        }
    }
}
