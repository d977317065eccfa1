//! A plain breadth-first flood that keeps the time of each cell.

use std::collections::VecDeque;

use crate::problem::side::{DOWN, LEFT, RIGHT, UP};
use crate::problem::{Point, Size};

const NEVER: u32 = u32::MAX;

/// The time at which one wave of a [`Trace`](crate::Trace) first covers each cell.
///
/// ```
/// use gridwave::{PipeCase, Trace};
///
/// let line = PipeCase::new(1, 5, vec![3; 5], (0, 0), 2)?;
/// let trace = Trace::of(&line.into());
/// assert_eq!(trace.walker().at((0, 1)), Some(2));
/// assert_eq!(trace.walker().at((0, 2)), None);
/// assert!(trace.walker().reached().eq([((0, 0), 1), ((0, 1), 2)]));
/// # Ok::<(), gridwave::CaseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arrivals {
    size: Size,
    /// Row by row.
    times: Vec<u32>,
}

impl Arrivals {
    /// When the wave gets to a cell, if ever. It gets to none outside the grid.
    #[inline]
    pub fn at(&self, (row, col): (usize, usize)) -> Option<u32> {
        let Size { rows, cols } = self.size;
        let time = (row < rows && col < cols).then(|| self.times[row * cols + col]);
        time.filter(|&time| time != NEVER)
    }

    /// Every `(row, column)` that the wave gets to, row by row, with its time.
    pub fn reached(&self) -> impl Iterator<Item = ((usize, usize), u32)> {
        let times = cells(self.size).zip(self.times.iter().copied());
        times.filter(|&(_, time)| time != NEVER)
    }

    /// A wave that reaches nothing.
    pub(super) const NONE: Self = Self {
        size: Size { rows: 0, cols: 0 },
        times: Vec::new(),
    };

    /// Spreads a wave that covers `sources` at time `first`, by the steps that `allows` at a time.
    pub(super) fn flood(
        size: Size,
        sources: impl IntoIterator<Item = Point>,
        first: u32,
        allows: impl Fn(Step, u32) -> bool,
    ) -> Self {
        let index = |(row, col): Point| row * size.cols + col;
        let mut times = vec![NEVER; size.rows * size.cols];
        let mut queue = VecDeque::new();
        for source in sources {
            times[index(source)] = first;
            queue.push_back((source.0 as u32, source.1 as u32));
        }
        while let Some((row, col)) = queue.pop_front() {
            let from = (row as usize, col as usize);
            let time = times[index(from)] + 1;
            for step in steps(size, from) {
                if times[index(step.to)] == NEVER && allows(step, time) {
                    times[index(step.to)] = time;
                    queue.push_back((step.to.0 as u32, step.to.1 as u32));
                }
            }
        }
        Self { size, times }
    }

    /// Walks back from `last` to a source, straight on where there is a choice: few turns read best.
    pub(super) fn route_to(&self, last: Point) -> Vec<Point> {
        let (mut route, mut at, mut heading) = (vec![last], last, 0);
        while let Some(step) = steps(self.size, at)
            .filter(|step| self.at(step.to).map(|time| time + 1) == self.at(at))
            .min_by_key(|step| step.exit != heading)
        {
            (at, heading) = (step.to, step.exit);
            route.push(at);
        }
        route.reverse();
        route
    }
}

/// A move to a neighbouring cell, with the sides of the two cells that it crosses.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: Point,
    pub to: Point,
    pub exit: u8,
    pub entrance: u8,
}

/// Every cell, row by row.
pub fn cells(size: Size) -> impl Iterator<Item = Point> {
    (0..size.rows).flat_map(move |row| (0..size.cols).map(move |col| (row, col)))
}

/// The moves from a cell that stay on the grid.
pub fn steps(size: Size, from: Point) -> impl Iterator<Item = Step> {
    let (row, col) = from;
    let moves = [
        ((row.wrapping_sub(1), col), UP, DOWN),
        ((row + 1, col), DOWN, UP),
        ((row, col.wrapping_sub(1)), LEFT, RIGHT),
        ((row, col + 1), RIGHT, LEFT),
    ];
    moves.into_iter().filter_map(move |(to, exit, entrance)| {
        (to.0 < size.rows && to.1 < size.cols).then_some(Step {
            from,
            to,
            exit,
            entrance,
        })
    })
}
