//! The whole story of one case: who gets where when, and why the answer is what it is.
//!
//! The engines race both waves at once and keep no times. Here the waves run one after the other.
//! The hazard goes first, as if nobody were there; the walker then enters only those cells that he
//! gets to strictly earlier:
//!
//! ```text
//!    case         hazard        walker
//!  * . . D       0 1 2 ·       · · · 4
//!  X X . .       ▒ ▒ 3 4       ▒ ▒ · 3      he would enter the hazard's 3 at second 4
//!  X X X .       ▒ ▒ ▒ 5       ▒ ▒ ▒ 2
//!  X X S .       ▒ ▒ 7 6       ▒ ▒ 0 1
//! ```
//!
//! Cells are numbered row by row, from 0.

use super::queue::Ring;
use crate::problem::side::{DOWN, LEFT, OF_PIPE, RIGHT, UP};
use crate::problem::{Answer, Case, Cell, EscapeCase, Goal, PipeCase};

/// What happens in one case.
#[derive(Debug)]
pub struct Trace {
    /// When the walker can first be on each cell, or the fugitive by his last hour.
    pub walker: Arrivals,
    /// When the hazard gets to each cell. It reaches none in a pipe network.
    pub hazard: Arrivals,
    /// The walker's cell at second 0, 1, 2… on a shortest route. It ends on a den, on the edge
    /// that he steps over, or beside the cell where he is cut off. Otherwise it is empty.
    pub route: Vec<usize>,
    /// How it ends.
    pub outcome: Outcome,
}

/// An answer with its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The fugitive can be on this many cells.
    Reach(u32),
    /// The walker is safe at this second.
    Escape(u32),
    /// The hazard blocks every way. This is the block nearest to the goal.
    CutOff {
        /// The cell that he cannot enter.
        cell: usize,
        /// The first second at which he could step on it.
        walker: u32,
        /// When the hazard gets there, which is no later.
        hazard: u32,
    },
    /// There would be no way even without the hazard.
    WalledIn,
    /// The grid has no walker.
    NoStart,
    /// The goal is a den, and the grid has none.
    NoDen,
}

impl Outcome {
    /// The answer alone.
    pub fn answer(self) -> Answer {
        match self {
            Self::Reach(cells) => Answer::Reach(cells),
            Self::Escape(seconds) => Answer::Escape(seconds),
            _ => Answer::NoEscape,
        }
    }
}

/// The time at which a wave first covers each cell.
#[derive(Debug, Default)]
pub struct Arrivals(Vec<u32>);

const NEVER: u32 = u32::MAX;

impl Arrivals {
    /// When the wave gets to `cell`, if ever.
    pub fn at(&self, cell: usize) -> Option<u32> {
        self.0.get(cell).copied().filter(|&time| time != NEVER)
    }

    /// Every cell that the wave gets to, with its time.
    pub fn reached(&self) -> impl Iterator<Item = (usize, u32)> {
        let times = self.0.iter().copied().enumerate();
        times.filter(|&(_, time)| time != NEVER)
    }
}

impl Trace {
    /// Plays `case` out.
    pub fn of(case: &Case) -> Self {
        match case {
            Case::Pipes(case) => trace_pipes(case),
            Case::Escape(case) => trace_escape(case),
        }
    }
}

fn trace_pipes(case: &PipeCase) -> Trace {
    let board = Board::new(case.rows(), case.cols());
    let open: Vec<u8> = case.pipes().map(|pipe| OF_PIPE[pipe as usize]).collect();
    let start = case.start().0 * board.cols + case.start().1;
    let walker = board.flood([start], 1, |step, hour| {
        hour <= case.hours()
            && open[step.from] & step.exit != 0
            && open[step.to] & step.entrance != 0
    });
    Trace {
        outcome: Outcome::Reach(walker.reached().count() as u32),
        walker,
        hazard: Arrivals::default(),
        route: Vec::new(),
    }
}

fn trace_escape(case: &EscapeCase) -> Trace {
    let board = Board::new(case.rows(), case.cols());
    let cells: &[Cell] = &case.cells().collect::<Vec<_>>();
    let all = |wanted| (0..cells.len()).filter(move |&at| cells[at] == wanted);
    let is_goal = |at: usize| match case.goal() {
        Goal::Den => cells[at] == Cell::Den,
        Goal::Outside => cells[at] != Cell::Wall && board.steps(at).count() < 4,
    };

    let hazard = board.flood(all(Cell::Hazard), 0, |step, _| {
        !matches!(cells[step.to], Cell::Wall | Cell::Den)
    });
    let walker = board.flood(all(Cell::Start), 0, |step, second| {
        cells[step.from] != Cell::Den
            && cells[step.to] != Cell::Wall
            && hazard.at(step.to).is_none_or(|taken| second < taken)
    });

    let goals_reached = walker.reached().filter(|&(at, _)| is_goal(at));
    let (last, outcome) = match goals_reached.min_by_key(|&(_, second)| second) {
        Some((at, second)) => {
            let step_off = u32::from(case.goal() == Goal::Outside);
            (Some(at), Outcome::Escape(second + step_off))
        }
        None if !cells.contains(&Cell::Start) => (None, Outcome::NoStart),
        None if case.goal() == Goal::Den && !cells.contains(&Cell::Den) => (None, Outcome::NoDen),
        None => {
            let goals = (0..cells.len()).filter(|&at| is_goal(at));
            let to_goal = board.flood(goals, 0, |step, _| cells[step.to] != Cell::Wall);
            nearest_block(board, &walker, &hazard, &to_goal)
                .map_or((None, Outcome::WalledIn), |(at, cut)| (Some(at), cut))
        }
    };
    Trace {
        route: last.map_or_else(Vec::new, |at| board.route_to(at, &walker)),
        walker,
        hazard,
        outcome,
    }
}

/// Of the steps that the hazard denies the walker, the one that leads nearest to the goal, and of
/// those the narrowest miss. Returns the cell he would take it from.
fn nearest_block(
    board: Board,
    walker: &Arrivals,
    hazard: &Arrivals,
    to_goal: &Arrivals,
) -> Option<(usize, Outcome)> {
    let steps = walker
        .reached()
        .flat_map(|(at, second)| board.steps(at).map(move |step| (step, second + 1)));
    let (_, step, walker, hazard) = steps
        .filter(|(step, _)| walker.at(step.to).is_none())
        .filter_map(|(step, second)| {
            Some((to_goal.at(step.to)?, step, second, hazard.at(step.to)?))
        })
        .min_by_key(|&(distance, _, walker, hazard)| (distance, walker - hazard))?;
    let cut = Outcome::CutOff {
        cell: step.to,
        walker,
        hazard,
    };
    Some((step.from, cut))
}

/// The shape of a grid.
#[derive(Clone, Copy)]
struct Board {
    cells: usize,
    cols: usize,
}

/// A move to a neighbouring cell, with the sides of the two cells that it crosses.
#[derive(Clone, Copy)]
struct Step {
    from: usize,
    to: usize,
    exit: u8,
    entrance: u8,
}

impl Board {
    fn new(rows: usize, cols: usize) -> Self {
        let cells = rows * cols;
        Self { cells, cols }
    }

    /// The moves from a cell that stay on the grid.
    fn steps(self, from: usize) -> impl Iterator<Item = Step> {
        let (col, below) = (from % self.cols, from + self.cols);
        let moves = [
            (from.checked_sub(self.cols), UP, DOWN),
            ((below < self.cells).then_some(below), DOWN, UP),
            ((col > 0).then(|| from - 1), LEFT, RIGHT),
            ((col + 1 < self.cols).then_some(from + 1), RIGHT, LEFT),
        ];
        moves.into_iter().filter_map(move |(to, exit, entrance)| {
            to.map(|to| Step {
                from,
                to,
                exit,
                entrance,
            })
        })
    }

    /// Spreads a wave that covers `sources` at time `first`, by the steps that `allows` at a time.
    fn flood(
        self,
        sources: impl IntoIterator<Item = usize>,
        first: u32,
        allows: impl Fn(Step, u32) -> bool,
    ) -> Arrivals {
        let mut times = vec![NEVER; self.cells];
        let mut ring = Ring::default();
        let mut queue = ring.queue();
        for source in sources {
            times[source] = first;
            queue.make_room(queue.len() + 1);
            queue.push(source);
        }
        while queue.len() > 0 {
            let from = queue.pop();
            let time = times[from] + 1;
            queue.make_room(queue.len() + 4);
            for step in self.steps(from) {
                if times[step.to] == NEVER && allows(step, time) {
                    times[step.to] = time;
                    queue.push(step.to);
                }
            }
        }
        Arrivals(times)
    }

    /// Walks back from `last` to a start, straight on where there is a choice: few turns read best.
    fn route_to(self, last: usize, walker: &Arrivals) -> Vec<usize> {
        let (mut route, mut at, mut heading) = (vec![last], last, 0);
        while let Some(step) = self
            .steps(at)
            .filter(|step| walker.at(step.to).map(|second| second + 1) == walker.at(at))
            .min_by_key(|step| step.exit != heading)
        {
            (at, heading) = (step.to, step.exit);
            route.push(at);
        }
        route.reverse();
        route
    }
}
