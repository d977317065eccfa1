//! What is answered all the same, but deserves a word.

use std::fmt;

use crate::problem::Format;

/// A kind of warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Oddity {
    StartOnNoPipe,
    NoStart,
    SeveralStarts,
    NoDen,
    SeveralDens,
    Titles,
    NoCount,
    TextAfterCases,
    /// Text after the last case that begins with a legal header.
    CasesAfterCases,
}

impl Oddity {
    /// The promises that a case can break, in the order of their discriminants.
    pub const OF_CASES: [Self; 5] = [
        Self::StartOnNoPipe,
        Self::NoStart,
        Self::SeveralStarts,
        Self::NoDen,
        Self::SeveralDens,
    ];

    /// The kind of `warning`.
    pub fn of(warning: &Warning) -> Self {
        warning.oddity
    }
}

/// How often something happened, and on which line first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How often.
    pub count: u64,
    /// How many lines came before the first time.
    pub first_line: u64,
}

impl Tally {
    /// Adds `count` times that begin on `line`, which comes after all earlier ones.
    pub fn add(&mut self, count: u64, line: u64) {
        if self.count == 0 {
            self.first_line = line;
        }
        self.count += count;
    }

    /// The warning for it, if it happened at all.
    pub fn warning(self, oddity: Oddity, format: &'static Format) -> Option<Warning> {
        (self.count > 0).then_some(Warning {
            oddity,
            tally: self,
            problem: format.problem,
        })
    }
}

/// Something unusual about an input that was answered all the same, such as a title above the data
/// or a case with two starts. There is one warning for each kind.
///
/// It displays as one line of plain text, without its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    oddity: Oddity,
    tally: Tally,
    problem: crate::Problem,
}

impl Warning {
    /// The first line concerned, counted from 1.
    pub fn line(&self) -> u64 {
        self.tally.first_line + 1
    }

    /// How many lines or cases are concerned.
    pub fn count(&self) -> u64 {
        self.tally.count
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.count();
        let (s, have, first) = if count == 1 {
            ("", "has", "")
        } else {
            ("s", "have", ", first here")
        };
        let mut cases = |what: &str, outcome: &str| {
            write!(f, "{count} case{s} {have} {what}{first}; {outcome}")
        };
        match self.oddity {
            Oddity::StartOnNoPipe => cases("the start on an empty cell", "that cell alone counts"),
            Oddity::NoStart => cases("no start", "that is no escape"),
            Oddity::SeveralStarts => cases("several starts", "the best one counts"),
            Oddity::NoDen => cases("no den", "that is no escape"),
            Oddity::SeveralDens => cases("several dens", "the best one counts"),
            Oddity::Titles => write!(f, "skipped {count} title line{s} above the data"),
            Oddity::NoCount => write!(f, "no count line; read the {count} case{s} found"),
            Oddity::TextAfterCases => write!(f, "ignored {count} line{s} after the last case"),
            Oddity::CasesAfterCases => {
                write!(
                    f,
                    "ignored {count} line{s} after the last case, where another case begins; "
                )?;
                let format = Format::of(self.problem);
                match format.sibling().filter(|_| !format.has_count) {
                    Some(all) => write!(
                        f,
                        "{} holds one case, and `-p {}` answers all",
                        format.name, all.name
                    ),
                    None => write!(f, "raise the count line to have it answered"),
                }
            }
        }
    }
}
