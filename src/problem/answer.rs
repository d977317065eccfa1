//! Answers, as callers see them and as workers store them.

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

/// An answer of any family in four bytes: a number from 0 to 2^30, or one of two marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedAnswer(u32);

impl PackedAnswer {
    /// The case has no number for an answer, as when there is no escape.
    pub const NONE: Self = Self(u32::MAX);
    /// The case was malformed, and the run kept going.
    pub const MALFORMED: Self = Self(u32::MAX - 1);

    /// The answer `number`.
    #[inline(always)]
    pub const fn of(number: u32) -> Self {
        Self(number)
    }

    /// The number, unless it is a mark.
    #[inline(always)]
    pub fn number(self) -> Option<u32> {
        (self.0 < Self::MALFORMED.0).then_some(self.0)
    }

    /// Its place in a table that lists [`NONE`](Self::NONE), then 0, 1, 2 and so on.
    #[inline(always)]
    pub fn rank(self) -> usize {
        self.0.wrapping_add(1) as usize
    }
}

impl From<Answer> for PackedAnswer {
    fn from(answer: Answer) -> Self {
        answer.value().map_or(Self::NONE, Self)
    }
}
