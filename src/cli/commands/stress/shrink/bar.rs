//! What counts as smaller.
//!
//! Keeping the judge's promises comes first. So an input that keeps them is never traded for one
//! that does not, and one from `--input` that breaks some is mended where the failure allows.

use gridwave::internals::Format;

use crate::commands::stress::board::{BLANK, Board, Breach, HAZARD};

/// What shrinking makes less, in order of importance.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    breaches: usize,
    cases: usize,
    cells: usize,
    clutter: usize,
    hours: u64,
}

/// An input that candidates must improve on.
pub struct Bar {
    format: &'static Format,
    breaches: Vec<Breach>,
    size: Size,
}

impl Bar {
    pub fn of(boards: &[Board], format: &'static Format) -> Self {
        let breaches = Breach::all_in(boards, format);
        let clutter = |board: &Board| {
            let weight = |&cell: &u8| match cell {
                BLANK => 0,
                HAZARD if !board.is_pipes() => 2,
                _ => 1,
            };
            board.cells.iter().map(weight).sum::<usize>()
        };
        let size = Size {
            breaches: breaches.len(),
            cases: boards.len(),
            cells: boards.iter().map(|board| board.cells.len()).sum(),
            clutter: boards.iter().map(clutter).sum(),
            hours: boards.iter().map(|board| u64::from(board.hours)).sum(),
        };
        Self {
            format,
            breaches,
            size,
        }
    }

    /// Whether `boards` are smaller, and break no promise that is kept so far.
    pub fn is_beaten_by(&self, boards: &[Board]) -> bool {
        let other = Self::of(boards, self.format);
        other.size < self.size && other.breaches.iter().all(|it| self.breaches.contains(it))
    }
}
