//! How many cases go into a file.
//!
//! The count is a file's first line, and a pipe cannot be rewound. So for `--size` the lengths of
//! the cases are added up beforehand, which takes no grid and is shared among the threads.

use std::ops::Range;

use gridwave::internals::in_order;

use super::writer::Writer;

/// The lengths that one thread adds up at a time: about a millisecond's work.
const BLOCK: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Cases(u64),
    /// As many cases as fit, with their count line, but at least one.
    Bytes(u64),
}

impl Amount {
    /// The indexes of a file's cases, given the first.
    pub fn cases_from(self, first: u64, writer: &Writer) -> Range<u64> {
        match self {
            Self::Cases(count) => first..first.saturating_add(count),
            Self::Bytes(size) => first..first + most_that_fit(size, first, writer).max(1),
        }
    }
}

fn most_that_fit(size: u64, first: u64, writer: &Writer) -> u64 {
    let text_len = |nth: u64| writer.generator.text_len(first + nth);
    let (mut count, mut bytes) = (0, 0_u64);
    let mut add = |more_cases: u64, more_bytes: u64| {
        let count_line = u64::from((count + more_cases).ilog10()) + 2;
        if size
            .checked_sub(count_line + more_bytes)
            .is_none_or(|room| bytes > room)
        {
            return Err(count);
        }
        (count, bytes) = (count + more_cases, bytes + more_bytes);
        Ok(())
    };
    let mut in_blocks = 0;
    if size / writer.mean_case_bytes > BLOCK {
        let block_bytes =
            |_: &mut (), block: u64| (block * BLOCK..(block + 1) * BLOCK).map(text_len).sum();
        let overflow = in_order(writer.threads, 0.., block_bytes, |bytes| add(BLOCK, bytes));
        in_blocks = overflow.expect_err("there are always more blocks");
    }
    let overflow = (in_blocks..).try_for_each(|nth| add(1, text_len(nth)));
    overflow.expect_err("there are always more cases")
}
