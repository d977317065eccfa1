//! Cases that own their cells. Their constructors check everything the engines rely on.

use super::format::DEN;
use super::{CaseView, Glyphs, Grid, MAX_CELLS, MAX_HOURS};

/// A case of either kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Case {
    /// Reach in a pipe network.
    Pipes(PipeCase),
    /// Escape from a spreading hazard.
    Escape(EscapeCase),
}

/// A pipe network with a fugitive in it.
///
/// He is on his start at hour 1 and moves one cell an hour. Two neighbouring cells connect only
/// if each opens towards the other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PipeCase {
    cols: usize,
    pipes: Vec<u8>,
    start: (usize, usize),
    hours: u32,
}

/// A grid in which a walker flees from a hazard.
///
/// Each second the hazard spreads to its four neighbours, then the walker takes one step. Neither
/// enters a wall, and the hazard never enters a den. Several starts or dens give the best of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EscapeCase {
    cols: usize,
    cells: Vec<u8>,
    glyphs: Glyphs,
}

/// One cell of an [`EscapeCase`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Open to walker and hazard.
    Floor,
    /// Closed to both.
    Wall,
    /// Floor on which the walker starts.
    Start,
    /// Floor on which the hazard starts.
    Hazard,
    /// The walker's goal, closed to the hazard.
    Den,
}

/// Where the walker of an [`EscapeCase`] is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// To a [`Cell::Den`].
    Den,
    /// Off the grid. The step over the edge counts.
    Outside,
}

/// Why a case could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CaseError {
    /// A side is zero, or there are more than 2^30 cells.
    #[error("a grid must have from 1 to 2^30 cells")]
    Size,
    /// The number of cells given is not rows × columns.
    #[error("the number of cells is not rows × columns")]
    CellCount,
    /// A pipe type is above 7.
    #[error("a pipe type is above 7")]
    UnknownPipe,
    /// The start lies outside the grid.
    #[error("the start lies outside the grid")]
    StartOutside,
    /// The hours are zero, or above 2^31 − 1.
    #[error("the hours must be from 1 to 2^31 − 1")]
    Hours,
    /// The grid has a den although its goal is [`Goal::Outside`].
    #[error("a grid whose goal is outside cannot have a den")]
    StrayDen,
}

fn check_size(rows: usize, cols: usize, given: usize) -> Result<(), CaseError> {
    match rows.checked_mul(cols) {
        Some(cells) if !(1..=MAX_CELLS).contains(&(cells as u64)) => Err(CaseError::Size),
        Some(cells) if cells == given => Ok(()),
        Some(_) => Err(CaseError::CellCount),
        None => Err(CaseError::Size),
    }
}

impl PipeCase {
    /// Builds a case from its pipe types, row by row, a 0-based `(row, column)` start and the
    /// last hour. Types 0 to 7 are none, `┼`, `│`, `─`, `└`, `┌`, `┐` and `┘`.
    ///
    /// ```
    /// use gridwave::{Answer, PipeCase, Solver};
    ///
    /// // ┌─┐
    /// // └─┘
    /// let ring = PipeCase::new(2, 3, vec![5, 3, 6, 4, 3, 7], (0, 0), 2)?;
    /// assert_eq!(Solver::new().solve(&ring.into()), Answer::Reach(3));
    /// # Ok::<(), gridwave::CaseError>(())
    /// ```
    pub fn new(
        rows: usize,
        cols: usize,
        pipes: Vec<u8>,
        start: (usize, usize),
        hours: u32,
    ) -> Result<Self, CaseError> {
        check_size(rows, cols, pipes.len())?;
        if pipes.iter().fold(0, |all, pipe| all | pipe) > 7 {
            Err(CaseError::UnknownPipe)
        } else if start.0 >= rows || start.1 >= cols {
            Err(CaseError::StartOutside)
        } else if !(1..=MAX_HOURS).contains(&u64::from(hours)) {
            Err(CaseError::Hours)
        } else {
            Ok(Self {
                cols,
                pipes,
                start,
                hours,
            })
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.pipes.len() / self.cols
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The pipe types, row by row.
    pub fn pipes(&self) -> impl ExactSizeIterator<Item = u8> {
        self.pipes.iter().copied()
    }

    /// The fugitive's `(row, column)` at hour 1.
    pub fn start(&self) -> (usize, usize) {
        self.start
    }

    /// The last hour, `L`.
    pub fn hours(&self) -> u32 {
        self.hours
    }
}

impl EscapeCase {
    /// Builds a case from its cells, row by row.
    ///
    /// ```
    /// use gridwave::Cell::{Den, Floor, Hazard, Start};
    /// use gridwave::{Answer, EscapeCase, Goal, Solver};
    ///
    /// let corridor = EscapeCase::new(1, 4, [Hazard, Start, Floor, Den], Goal::Den)?;
    /// assert_eq!(Solver::new().solve(&corridor.into()), Answer::Escape(2));
    /// # Ok::<(), gridwave::CaseError>(())
    /// ```
    pub fn new(
        rows: usize,
        cols: usize,
        cells: impl IntoIterator<Item = Cell>,
        goal: Goal,
    ) -> Result<Self, CaseError> {
        let cells: Vec<u8> = cells.into_iter().map(|cell| DEN.glyph(cell)).collect();
        check_size(rows, cols, cells.len())?;
        let glyphs = match goal {
            Goal::Den => DEN,
            Goal::Outside if cells.contains(&DEN.glyph(Cell::Den)) => {
                return Err(CaseError::StrayDen);
            }
            Goal::Outside => Glyphs { den: None, ..DEN },
        };
        Ok(Self {
            cols,
            cells,
            glyphs,
        })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cells, row by row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.cells
            .iter()
            .map(|&glyph| DEN.cell(glyph).unwrap_or(Cell::Wall))
    }

    /// Where the walker is going.
    pub fn goal(&self) -> Goal {
        self.glyphs.goal()
    }
}

impl From<PipeCase> for Case {
    fn from(case: PipeCase) -> Self {
        Self::Pipes(case)
    }
}

impl From<EscapeCase> for Case {
    fn from(case: EscapeCase) -> Self {
        Self::Escape(case)
    }
}

impl<'a> CaseView<'a> {
    /// Borrows an owned case.
    pub fn of(case: &'a Case) -> Self {
        match case {
            Case::Pipes(case) => Self::Pipes {
                grid: Grid::dense(&case.pipes, case.rows(), case.cols),
                start: case.start,
                hours: case.hours,
            },
            Case::Escape(case) => Self::Escape {
                grid: Grid::dense(&case.cells, case.rows(), case.cols),
                glyphs: case.glyphs,
            },
        }
    }

    /// Copies the cells into a case of their own.
    pub fn to_case(&self) -> Case {
        match *self {
            Self::Pipes { grid, start, hours } => {
                let pipes = grid.cells().map(|cell| cell & 7).collect();
                Case::Pipes(PipeCase {
                    cols: grid.cols,
                    pipes,
                    start,
                    hours,
                })
            }
            Self::Escape { grid, glyphs } => {
                let recode = |glyph: u8| DEN.glyph(glyphs.cell(glyph).unwrap_or(Cell::Wall));
                Case::Escape(EscapeCase {
                    cols: grid.cols,
                    cells: grid.cells().map(recode).collect(),
                    glyphs: Glyphs {
                        den: glyphs.den.and(DEN.den),
                        ..DEN
                    },
                })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constructors_refuse_what_the_engines_cannot_take() {
        let pipes = |rows, cols, cells: &[u8], start, hours| {
            PipeCase::new(rows, cols, cells.to_vec(), start, hours).unwrap_err()
        };
        assert_eq!(pipes(0, 1, &[], (0, 0), 1), CaseError::Size);
        assert_eq!(pipes(usize::MAX, 2, &[1], (0, 0), 1), CaseError::Size);
        assert_eq!(pipes(1, 2, &[1], (0, 0), 1), CaseError::CellCount);
        assert_eq!(pipes(1, 1, &[8], (0, 0), 1), CaseError::UnknownPipe);
        assert_eq!(pipes(1, 1, &[1], (0, 1), 1), CaseError::StartOutside);
        assert_eq!(pipes(1, 1, &[1], (0, 0), 0), CaseError::Hours);
        assert_eq!(pipes(1, 1, &[1], (0, 0), 1 << 31), CaseError::Hours);
        assert_eq!(
            EscapeCase::new(1, 1, [Cell::Den], Goal::Outside),
            Err(CaseError::StrayDen)
        );
    }
}
