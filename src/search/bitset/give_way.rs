//! When and how a search in registers gives way to the ring engine. That is rare, so it is written
//! once, on plain rows, and not compiled for each layout.

use fearless_simd::{Level, dispatch};

use super::rows::PlainRows;
use crate::problem::{CaseView, EscapeView, PipeView};
use crate::search::remainder::{Remainder, Terms};

/// The cells that have one of `cells` to the left or right, and those that have one above or below.
#[inline(always)]
fn beside(cells: &PlainRows, row: usize) -> (u64, u64) {
    let at = |row: usize| cells.get(row).copied().unwrap_or(0);
    (
        cells[row] << 1 | cells[row] >> 1,
        at(row.wrapping_sub(1)) | at(row + 1),
    )
}

/// What two waves would have cost the ring engine, in average cells. It runs down a straight
/// corridor, and mispredicts a branch at each bend.
#[inline(never)]
pub fn ring_cost(level: Level, walker: &PlainRows, hazard: &PlainRows) -> u32 {
    let cells: PlainRows = std::array::from_fn(|row| walker[row] | hazard[row]);
    let mut halves = 0;
    dispatch!(level, _ => for row in 0..cells.len() {
        let (across, along) = beside(&cells, row);
        halves += cells[row].count_ones() + 8 * (cells[row] & across & along).count_ones();
    });
    halves / 2
}

/// Leaves in `rest` the pipes that were not `reached` by `hour`, starting from those of the `next`.
#[inline(never)]
pub fn hand_over_pipes(
    level: Level,
    case: &PipeView,
    [reached, next]: [&PlainRows; 2],
    hour: u32,
    rest: &mut Remainder,
) {
    rest.copy(level, &CaseView::Pipes(*case));
    dispatch!(level, simd => for row in 0..case.grid.rows {
        rest.paint(simd, (row, 0), reached[row], 0);
        rest.add_starts((row, 0), next[row] & !reached[row]);
        rest.done += reached[row].count_ones();
    });
    let hours = case.hours - hour;
    rest.terms = Terms::Pipes { hours };
}

/// Leaves in `rest` the case as it stands at `second`.
#[inline(never)]
pub fn hand_over_escape(
    level: Level,
    case: &EscapeView,
    [open, walker, hazard]: [&PlainRows; 3],
    second: u32,
    rest: &mut Remainder,
) {
    let free: PlainRows = std::array::from_fn(|row| open[row] & !(walker[row] | hazard[row]));
    rest.copy(level, &CaseView::Escape(*case));
    dispatch!(level, simd => for row in 0..case.grid.rows {
        let (claimed, (across, along)) = (walker[row] | hazard[row], beside(&free, row));
        rest.paint(simd, (row, 0), claimed, case.glyphs.wall);
        rest.paint(simd, (row, 0), walker[row] & (across | along), case.glyphs.start);
        rest.paint(simd, (row, 0), hazard[row] & (across | along), case.glyphs.hazard);
    });
    rest.done = second;
}
