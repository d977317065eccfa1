//! A place in a text.

/// The start of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    /// Its offset in the text.
    pub at: usize,
    /// How many lines came before it, counted from wherever the reader began.
    pub line: u64,
}
