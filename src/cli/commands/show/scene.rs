//! A traced case, with what every kind of picture asks of it: when it ends, where the action is.

use gridwave::internals::side::{DOWN, LEFT, OF_PIPE, RIGHT, UP};
use gridwave::internals::{Format, Outcome, Trace};
use gridwave::{Case, Cell, Goal};

use super::region::{Place, Region};

/// What a cell is, before anybody moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// The openings of a pipe: none where there is no pipe.
    Pipe(u8),
    Cell(Cell),
}

/// A case and what happens in it.
///
/// Pictures show either one moment, `Some(time)`, or the whole story, `None`.
pub struct Scene<'a> {
    pub case: &'a Case,
    pub format: &'a Format,
    pub trace: Trace,
    /// Row by row.
    pub ground: Vec<Ground>,
    pub whole: Region,
    /// The time at which the answer is settled.
    pub end: u32,
}

impl<'a> Scene<'a> {
    pub fn new(case: &'a Case, format: &'a Format) -> Self {
        let (rows, cols, ground) = match case {
            Case::Pipes(case) => {
                let ground = case.pipes().map(|it| Ground::Pipe(OF_PIPE[it as usize]));
                (case.rows(), case.cols(), ground.collect())
            }
            Case::Escape(case) => {
                let ground = case.cells().map(Ground::Cell);
                (case.rows(), case.cols(), ground.collect())
            }
            _ => unreachable!("the library has two kinds of case"),
        };
        let trace = Trace::of(case);
        let last_step = trace.walker().reached().map(|(_, time)| time).max();
        let end = match trace.outcome() {
            Outcome::Escape(seconds) => seconds,
            Outcome::Reach(_) => last_step.unwrap_or(0),
            _ => last_step.map_or(0, |second| second + 1),
        };
        Self {
            case,
            format,
            trace,
            ground,
            whole: Region {
                rows: 0..rows,
                cols: 0..cols,
            },
            end,
        }
    }

    /// The moment shown for `time`: nothing changes after the end.
    pub fn moment(&self, time: u64) -> u32 {
        let last = match self.case {
            Case::Pipes(case) => case.hours(),
            _ => self.end,
        };
        time.min(last.into()) as u32
    }

    pub fn ground_at(&self, (row, col): Place) -> Ground {
        self.ground[row * self.whole.cols.end + col]
    }

    pub fn has_hazard(&self) -> bool {
        self.trace.hazard().reached().next().is_some()
    }

    pub fn goal(&self) -> Option<Goal> {
        self.format.glyphs().map(|glyphs| glyphs.goal())
    }

    /// Where the walker is on his route at `second`, unless he has left the grid or has no route.
    pub fn walker_at(&self, second: u32) -> Option<Place> {
        let route = self.trace.route();
        let cell = match self.trace.outcome() {
            Outcome::CutOff { .. } => route.get(second as usize).or(route.last()),
            _ => route.get(second as usize),
        };
        cell.copied()
    }

    /// Where the walker is cut off and at which second, if that has happened by `moment`.
    pub fn cut(&self, moment: Option<u32>) -> Option<(Place, u32)> {
        match self.trace.outcome() {
            Outcome::CutOff { cell, walker, .. } if moment.is_none_or(|now| now >= walker) => {
                Some((cell, walker))
            }
            _ => None,
        }
    }

    /// The side by which the route leaves the cell that it is on at `second`: none for a den.
    pub fn exit_at(&self, second: usize) -> u8 {
        let (row, col) = self.trace.route()[second];
        let next = self.trace.route().get(second + 1).copied();
        match next.or_else(|| Some(self.cut(None)?.0)) {
            Some((to, _)) if to < row => UP,
            Some((to, _)) if to > row => DOWN,
            Some((_, to)) if to < col => LEFT,
            Some(_) => RIGHT,
            None if self.goal() == Some(Goal::Den) => 0,
            None if col == 0 => LEFT,
            None if col + 1 == self.whole.cols.end => RIGHT,
            None if row == 0 => UP,
            None => DOWN,
        }
    }

    /// The side by which the walker steps off the grid: none unless he does.
    pub fn way_out(&self) -> u8 {
        match self.trace.outcome() {
            Outcome::Escape(_) => self.exit_at(self.trace.route().len() - 1),
            _ => 0,
        }
    }

    /// The cell to keep in sight when few can be shown.
    pub fn focus(&self, moment: Option<u32>) -> Place {
        let route_end = self.trace.route().last().copied();
        let start = || self.trace.walker().reached().min_by_key(|&(_, time)| time);
        (moment.and_then(|now| self.walker_at(now)))
            .or(route_end)
            .unwrap_or_else(|| start().map_or((0, 0), |(cell, _)| cell))
    }

    /// The cells that the walker can get to by `moment` or the end, and `margin` more each side.
    pub fn stage(&self, moment: Option<u32>, margin: usize) -> Region {
        // The fugitive is nowhere before hour 1.
        let last = moment.unwrap_or(self.end).max(1);
        let in_time = (self.trace.walker().reached()).filter(|&(_, time)| time <= last);
        Region::enclosing(in_time.map(|(cell, _)| cell))
            .map_or_else(|| self.whole.clone(), |it| it.padded(margin, &self.whole))
    }
}
