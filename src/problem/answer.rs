//! Answers, as callers see them and as workers store them.

use super::Format;

/// The answer to one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// The number of cells the fugitive can be on, his start included.
    Reach(u32),
    /// The least number of seconds the walker needs to get to his goal.
    Escape(u32),
    /// The walker cannot get to his goal.
    NoEscape,
}

impl Answer {
    /// The number a judge prints, or `None` where it prints its word for no escape.
    ///
    /// ```
    /// use gridwave::Answer;
    ///
    /// assert_eq!(Answer::Escape(4).value(), Some(4));
    /// assert_eq!(Answer::NoEscape.value(), None);
    /// ```
    pub fn value(self) -> Option<u32> {
        match self {
            Self::Reach(value) | Self::Escape(value) => Some(value),
            Self::NoEscape => None,
        }
    }
}

/// An answer in four bytes. Real answers lie in `1..=2^30`, which leaves room for two marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed(pub u32);

impl Packed {
    /// The walker cannot get to his goal.
    pub const NO_ESCAPE: Self = Self(0);
    /// The case was malformed, and the run kept going.
    pub const BAD_CASE: Self = Self(u32::MAX);

    /// The answer this stands for in `format`, or `None` for a malformed case.
    pub fn unpack(self, format: &Format) -> Option<Answer> {
        match self {
            Self::BAD_CASE => None,
            Self::NO_ESCAPE => Some(Answer::NoEscape),
            Self(cells) if format.is_pipes() => Some(Answer::Reach(cells)),
            Self(seconds) => Some(Answer::Escape(seconds)),
        }
    }
}
