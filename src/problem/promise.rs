//! What a judge promises of a case beyond its bounds. Each family's file says when its own promises
//! are broken; warnings, `check` and `stress` all go by that.

/// A promise that a case breaks. Such a case is still answered.
///
/// ```
/// use gridwave::{BrokenPromise, Case, PipeCase};
///
/// let case = Case::from(PipeCase::new(1, 2, vec![0, 3], (0, 0), 5)?);
/// assert!(case.broken_promises().eq([BrokenPromise::StartOnNoPipe]));
/// # Ok::<(), gridwave::CaseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum BrokenPromise {
    /// The fugitive starts on an empty cell. That cell alone counts.
    StartOnNoPipe,
    /// There is no walker, and so no escape.
    NoStart,
    /// There are several walkers. The best one counts.
    SeveralStarts,
    /// The goal is a den and there is none, so there is no escape.
    NoDen,
    /// There are several dens. The best one counts.
    SeveralDens,
}

impl BrokenPromise {
    /// In the order of their discriminants.
    pub(crate) const ALL: [Self; 5] = [
        Self::StartOnNoPipe,
        Self::NoStart,
        Self::SeveralStarts,
        Self::NoDen,
        Self::SeveralDens,
    ];

    /// What such a case has, and what comes of it.
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::StartOnNoPipe => ("the start on an empty cell", "that cell alone counts"),
            Self::NoStart => ("no start", "that is no escape"),
            Self::SeveralStarts => ("several starts", "the best one counts"),
            Self::NoDen => ("no den", "that is no escape"),
            Self::SeveralDens => ("several dens", "the best one counts"),
        }
    }
}
