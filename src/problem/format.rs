//! The judge formats, as a table. Another escape format is one more name and one more row.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Cell, Goal};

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
    /// The glyphs of an escape format; `None` for pipes.
    pub glyphs: Option<Glyphs>,
    /// Whether a count line comes first. A format without one holds a single case.
    pub has_count: bool,
    /// Whether a header gives the columns before the rows.
    pub cols_first: bool,
    /// Whether answers are prefixed with `#k `.
    pub numbered: bool,
    /// What is printed when there is no escape.
    pub no_escape: &'static str,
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
    /// The largest `L`, for pipes.
    pub max_hours: Option<u32>,
}

/// The bytes that stand for the cells of an escape grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glyphs {
    /// Where the walker starts.
    pub start: u8,
    /// Where the hazard starts.
    pub hazard: u8,
    /// A cell that nobody enters.
    pub wall: u8,
    /// The goal, or `None` where the goal is outside the grid.
    pub den: Option<u8>,
}

impl Glyphs {
    /// Open floor, in every format.
    pub const FLOOR: u8 = b'.';

    /// Where the walker is going.
    pub fn goal(&self) -> Goal {
        if self.den.is_some() {
            Goal::Den
        } else {
            Goal::Outside
        }
    }

    /// The cell that an upper-case glyph stands for.
    pub fn cell(&self, glyph: u8) -> Option<Cell> {
        match glyph {
            Self::FLOOR => Some(Cell::Floor),
            _ if glyph == self.wall => Some(Cell::Wall),
            _ if glyph == self.hazard => Some(Cell::Hazard),
            _ if glyph == self.start => Some(Cell::Start),
            _ if Some(glyph) == self.den => Some(Cell::Den),
            _ => None,
        }
    }

    /// The glyph of a cell. Where there are no dens, one is a wall to walker and hazard alike.
    pub fn glyph(&self, cell: Cell) -> u8 {
        match cell {
            Cell::Floor => Self::FLOOR,
            Cell::Wall => self.wall,
            Cell::Start => self.start,
            Cell::Hazard => self.hazard,
            Cell::Den => self.den.unwrap_or(self.wall),
        }
    }

    /// Every glyph of the format.
    pub fn all(&self) -> impl Iterator<Item = u8> + use<> {
        [Self::FLOOR, self.wall, self.hazard, self.start]
            .into_iter()
            .chain(self.den)
    }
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

    /// Whether cases are pipe networks rather than escapes.
    pub fn is_pipes(&self) -> bool {
        self.glyphs.is_none()
    }

    /// The format with the same cases that differs in having a count line.
    pub fn sibling(&self) -> Option<&'static Self> {
        FORMATS
            .iter()
            .find(|other| other.glyphs == self.glyphs && other.has_count != self.has_count)
    }
}

pub(super) const DEN: Glyphs = Glyphs {
    start: b'S',
    hazard: b'*',
    wall: b'X',
    den: Some(b'D'),
};
const BUILDING: Glyphs = Glyphs {
    start: b'@',
    hazard: b'*',
    wall: b'#',
    den: None,
};
const MAZE: Glyphs = Glyphs {
    start: b'J',
    hazard: b'F',
    wall: b'#',
    den: None,
};

/// In the order of [`Problem`]'s variants.
#[rustfmt::skip]
static FORMATS: [Format; 6] = [
    Format { problem: Problem::Swea1953, name: "swea1953", glyphs: None,           has_count: true,  cols_first: false, numbered: true,  no_escape: "",           bounds: Bounds { side: 5..=50,   max_cases: Some(50),  max_hours: Some(20) } },
    Format { problem: Problem::Swea7793, name: "swea7793", glyphs: Some(DEN),      has_count: true,  cols_first: false, numbered: true,  no_escape: "GAME OVER",  bounds: Bounds { side: 2..=50,   max_cases: None,      max_hours: None } },
    Format { problem: Problem::Boj3055,  name: "boj3055",  glyphs: Some(DEN),      has_count: false, cols_first: false, numbered: false, no_escape: "KAKTUS",     bounds: Bounds { side: 1..=50,   max_cases: Some(1),   max_hours: None } },
    Format { problem: Problem::Boj5427,  name: "boj5427",  glyphs: Some(BUILDING), has_count: true,  cols_first: true,  numbered: false, no_escape: "IMPOSSIBLE", bounds: Bounds { side: 1..=1000, max_cases: Some(100), max_hours: None } },
    Format { problem: Problem::Boj4179,  name: "boj4179",  glyphs: Some(MAZE),     has_count: false, cols_first: false, numbered: false, no_escape: "IMPOSSIBLE", bounds: Bounds { side: 1..=1000, max_cases: Some(1),   max_hours: None } },
    Format { problem: Problem::Uva11624, name: "uva11624", glyphs: Some(MAZE),     has_count: true,  cols_first: false, numbered: false, no_escape: "IMPOSSIBLE", bounds: Bounds { side: 1..=1000, max_cases: None,      max_hours: None } },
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
