//! The judge formats, as a table. Another edition of a family is one more name and one more row.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::escape::Glyphs;
use super::family::Family;

/// A judge problem, which fixes how cases are written and how answers are printed.
///
/// ```
/// use gridwave::Problem;
///
/// assert_eq!("boj5427".parse(), Ok(Problem::Boj5427));
/// assert_eq!(Problem::Swea1953.to_string(), "swea1953");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// SWEA 1953: how many cells of a pipe network a fugitive can reach.
    Swea1953,
    /// SWEA 7793: reach the den before the hazard cuts the way.
    Swea7793,
    /// Baekjoon 3055: one case of [`Swea7793`](Self::Swea7793).
    Boj3055,
    /// Baekjoon 5427: leave a burning building. Its headers give columns first.
    Boj5427,
    /// Baekjoon 4179: one case of [`Uva11624`](Self::Uva11624).
    Boj4179,
    /// UVa 11624: leave a burning maze.
    Uva11624,
}

impl Problem {
    /// Every problem this release knows.
    pub fn all() -> impl Iterator<Item = Self> {
        FORMATS.iter().map(|format| format.problem)
    }

    /// The name that the command line uses, such as `swea1953`.
    pub fn name(self) -> &'static str {
        Format::of(self).name
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Problem {
    type Err = UnknownProblem;

    fn from_str(name: &str) -> Result<Self, UnknownProblem> {
        Self::all()
            .find(|problem| problem.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownProblem(name.to_owned()))
    }
}

/// A name that is no [`Problem`]'s.
///
/// ```
/// let refusal = "maze".parse::<gridwave::Problem>().unwrap_err();
/// assert_eq!(refusal.to_string(), "unknown problem \"maze\"");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown problem {0:?}")]
pub struct UnknownProblem(String);

/// How one judge writes its cases and answers.
#[derive(Debug)]
pub struct Format {
    /// The problem this row describes.
    pub problem: Problem,
    /// Its name on the command line.
    pub name: &'static str,
    /// What its cases ask.
    pub family: Family,
    /// Whether a count line comes first. A format without one holds a single case.
    pub has_count: bool,
    /// Whether a header gives the columns before the rows.
    pub cols_first: bool,
    /// How answers are printed.
    pub style: Style,
    /// What the judge promises. Solving does not rely on it.
    pub bounds: Bounds,
}

/// A judge's promises about sizes.
#[derive(Debug)]
pub struct Bounds {
    /// The number of rows, and of columns.
    pub side: RangeInclusive<u32>,
    /// The most cases in a file, if the judge says.
    pub max_cases: Option<u64>,
}

/// How a judge prints an answer. A line end follows it.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// What stands before and after the case's number, where answers are numbered.
    pub label: Option<(&'static str, &'static str)>,
    /// What stands in place of a number where there is none, as when there is no escape.
    pub no_answer: &'static str,
}

impl Format {
    /// The row of `problem`.
    pub fn of(problem: Problem) -> &'static Self {
        &FORMATS[problem as usize]
    }

    /// Every row.
    pub fn all() -> &'static [Self] {
        &FORMATS
    }

    /// The format with the same cases that differs in having a count line.
    pub fn sibling(&self) -> Option<&'static Self> {
        FORMATS
            .iter()
            .find(|other| other.family == self.family && other.has_count != self.has_count)
    }
}

const PIPES: Family = Family::Pipes { max_hours: 20 };
const DEN: Family = Family::Escape(Glyphs::DEN);
const BUILDING: Family = Family::Escape(Glyphs {
    start: b'@',
    hazard: b'*',
    wall: b'#',
    den: None,
});
const MAZE: Family = Family::Escape(Glyphs {
    start: b'J',
    hazard: b'F',
    wall: b'#',
    den: None,
});

/// `#7 10`.
const fn hashed(no_answer: &'static str) -> Style {
    let label = Some(("#", " "));
    Style { label, no_answer }
}

/// `10`.
const fn bare(no_answer: &'static str) -> Style {
    let label = None;
    Style { label, no_answer }
}

/// In the order of [`Problem`]'s variants.
#[rustfmt::skip]
static FORMATS: [Format; 6] = [
    Format { problem: Problem::Swea1953, name: "swea1953", family: PIPES,    has_count: true,  cols_first: false, style: hashed(""),          bounds: Bounds { side: 5..=50,   max_cases: Some(50)  } },
    Format { problem: Problem::Swea7793, name: "swea7793", family: DEN,      has_count: true,  cols_first: false, style: hashed("GAME OVER"), bounds: Bounds { side: 2..=50,   max_cases: None      } },
    Format { problem: Problem::Boj3055,  name: "boj3055",  family: DEN,      has_count: false, cols_first: false, style: bare("KAKTUS"),      bounds: Bounds { side: 1..=50,   max_cases: Some(1)   } },
    Format { problem: Problem::Boj5427,  name: "boj5427",  family: BUILDING, has_count: true,  cols_first: true,  style: bare("IMPOSSIBLE"),  bounds: Bounds { side: 1..=1000, max_cases: Some(100) } },
    Format { problem: Problem::Boj4179,  name: "boj4179",  family: MAZE,     has_count: false, cols_first: false, style: bare("IMPOSSIBLE"),  bounds: Bounds { side: 1..=1000, max_cases: Some(1)   } },
    Format { problem: Problem::Uva11624, name: "uva11624", family: MAZE,     has_count: true,  cols_first: false, style: bare("IMPOSSIBLE"),  bounds: Bounds { side: 1..=1000, max_cases: None      } },
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_problem_finds_its_own_row() {
        for problem in Problem::all() {
            assert_eq!(Format::of(problem).problem, problem);
            assert_eq!(problem.name().parse(), Ok(problem));
        }
    }

    #[test]
    fn every_one_case_format_has_a_sibling_that_holds_many() {
        for format in Format::all().iter().filter(|format| !format.has_count) {
            assert!(format.sibling().is_some_and(|sibling| sibling.has_count));
        }
    }
}
