//! The choice of engine.

/// Which search answers a case. All three give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Starts with [`Bitset`](Self::Bitset), and hands over to [`Ring`](Self::Ring) for as long as
    /// the frontier is too thin for it.
    #[default]
    Auto,
    /// Breadth-first search on a flat array, one cell at a time, with a reused ring buffer.
    Ring,
    /// Bit-parallel search: a level is a few shifts and masks over many cells at once. A long grid
    /// under ten cells wide goes to [`Ring`](Self::Ring) all the same.
    Bitset,
}
