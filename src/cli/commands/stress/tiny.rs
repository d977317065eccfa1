//! Tiny random cases, and a way to tell the promising ones without running the program.
//!
//! Most random grids test nothing: the walker strolls out, or never had a chance. Where a run holds
//! one case and costs a JVM, it pays to draw many and run only the one whose [`Traits`] are new, or
//! most like those of a case that is known to fail.

use fastrand::Rng;
use gridwave::Solver;
use gridwave::internals::{Format, Outcome, Trace};

use super::board::{BLANK, Board, CROSS, DEN, HAZARD, START, WALL};

/// The most cells in a case that can be taken in at a glance.
pub fn glance(format: &Format) -> usize {
    if format.is_pipes() { 30 } else { 12 }
}

/// Rows and columns that the judge allows, of at most `cells` cells if any are that small.
pub fn size(format: &Format, cells: usize, rng: &mut Rng) -> (usize, usize) {
    let side = &format.bounds.side;
    let (least, most) = (*side.start() as usize, *side.end() as usize);
    let short = rng.usize(least..=cells.isqrt().clamp(least, most));
    let longest = (cells / short).clamp(short, most);
    let long = rng.usize(short..=longest).max(rng.usize(short..=longest));
    if rng.bool() {
        (short, long)
    } else {
        (long, short)
    }
}

/// A case of at most `cells` cells. It keeps the judge's promises, given room for a start and a den.
pub fn board(format: &Format, cells: usize, rng: &mut Rng) -> Board {
    let has_den = format.glyphs().is_some_and(|glyphs| glyphs.den.is_some());
    // On the edge of a building he is out at once, so a case of any interest has an inside.
    let wants_inside = !format.is_pipes() && !has_den && rng.u8(..8) > 0;
    let sizes = std::iter::repeat_with(|| size(format, cells, rng)).take(16);
    let fits = |&(rows, cols): &(usize, usize)| {
        rows * cols > usize::from(has_den) && (!wants_inside || rows.min(cols) > 2)
    };
    let (rows, cols) = { sizes }.find(fits).unwrap_or((2, 2));

    let (first, second) = (rng.f32() * 0.7, rng.f32() * rng.f32() * 0.6);
    let mut cell = || match (rng.f32(), format.is_pipes()) {
        (luck, true) if luck < first => CROSS,
        (luck, true) if luck < first + second => BLANK,
        (_, true) => rng.u8(2..=7),
        (luck, false) if luck < second => HAZARD,
        (luck, false) if luck < first + second => WALL,
        (_, false) => BLANK,
    };
    let mut board = Board {
        cols,
        cells: (0..rows * cols).map(|_| cell()).collect(),
        hours: (format.max_hours()).map_or(0, |most| rng.u32(1..=most).min(rng.u32(1..=most))),
    };
    let rim = usize::from(wants_inside && rows.min(cols) > 2);
    let start = rng.usize(rim..rows - rim) * cols + rng.usize(rim..cols - rim);
    board.put(START, start);
    if has_den {
        board.put(DEN, (start + rng.usize(1..rows * cols)) % (rows * cols));
    }
    board
}

/// What decides an escape, as bits. Pipes have none: their format always takes many cases a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Traits(u32);

impl Traits {
    pub fn of(board: &Board, format: &Format) -> Self {
        if board.is_pipes() {
            return Self(0);
        }
        let trace = Trace::of(&board.to_case(format));
        let (answer, mut solver) = (trace.answer(), Solver::new());
        let mut matters = |kind: u8, spared: Option<&usize>| {
            let mut without = board.clone();
            for (index, cell) in without.cells.iter_mut().enumerate() {
                if *cell == kind && Some(&index) != spared {
                    *cell = BLANK;
                }
            }
            solver.solve(&without.to_case(format)) != answer
        };
        let hazards: Vec<_> = board.marked(HAZARD).collect();
        let burns_at = |cell, second: u32| trace.hazard().at(cell) == Some(second);
        let last_step = trace.route().iter().rev().nth(1);
        let bits = [
            answer.value().is_some(),
            answer.value() == Some(1),
            answer.value() > Some(2),
            matches!(trace.outcome(), Outcome::CutOff { cell, walker, .. } if burns_at(cell, walker)),
            (1..)
                .zip(trace.route())
                .any(|(next, &cell)| burns_at(cell, next)),
            last_step.is_some_and(|&cell| trace.hazard().at(cell).is_none()),
            hazards.is_empty(),
            matters(HAZARD, None),
            matters(HAZARD, hazards.first()),
            matters(HAZARD, hazards.last()),
            matters(WALL, None),
            reaches_den_first(board, &trace),
        ];
        Self((bits.into_iter()).fold(0, |all, bit| all << 1 | u32::from(bit)))
    }

    pub fn distance(self, other: Self) -> u32 {
        (self.0 ^ other.0).count_ones()
    }
}

/// Whether the hazard is beside the den before the walker is in it.
fn reaches_den_first(board: &Board, trace: &Trace) -> bool {
    let (Outcome::Escape(seconds), Some(den)) = (trace.outcome(), board.marked(DEN).next()) else {
        return false;
    };
    let den = board.place(den);
    trace.hazard().reached().any(|((row, col), second)| {
        second < seconds && row.abs_diff(den.0) + col.abs_diff(den.1) == 1
    })
}
