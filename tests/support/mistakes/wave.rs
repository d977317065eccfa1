//! A search over global arrays, as contest solutions write it, with one flaw built in.

use std::collections::VecDeque;

pub type Point = (i32, i32);

/// Up, down, left and right, and then the diagonals. A direction's opposite is `direction ^ 1`.
pub const STEPS: [Point; 8] = [
    (-1, 0),
    (1, 0),
    (0, -1),
    (0, 1),
    (-1, -1),
    (1, 1),
    (-1, 1),
    (1, -1),
];

/// A mistake that any search can make, whether it moves a fugitive, a walker or a hazard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NeverMoves {
        direction: usize,
    },
    /// Never enters the outermost line on this side: `> 0`, or `< n - 1`.
    MissesBorder {
        direction: usize,
    },
    /// Its arrays have one row too few for the largest grid.
    RowTooFew,
    ColumnTooFew,
    /// Tests both coordinates against the number of rows.
    RowsForColumns,
    ColumnsForRows,
    MovesDiagonally,
    /// A flat array, in which the end of one row touches the start of the next.
    WrapsAround {
        direction: usize,
    },
    /// Index −1 is the last row or column, as in Python.
    NegativeIndex {
        direction: usize,
    },
    /// Trusts that the array is empty beyond the grid, where earlier grids still lie.
    StaleGrid,
    StaleQueue,
    StaleMarks,
    /// Clears its marks with rows and columns swapped.
    ClearsTransposed,
    Unsigned {
        bits: u32,
    },
    Signed {
        bits: u32,
    },
    DepthCap(i64),
    /// Drops what does not fit in a queue that never reuses a place.
    QueueCap(usize),
    /// Depth first with one array of marks, trying directions in this order.
    DepthFirst([usize; 4]),
}

impl Flaw {
    /// The flaws in where a search may go, on grids of any size.
    pub fn of_movement() -> Vec<Self> {
        let mut flaws = vec![
            Self::RowTooFew,
            Self::ColumnTooFew,
            Self::RowsForColumns,
            Self::ColumnsForRows,
        ];
        for direction in 0..4 {
            flaws.extend([
                Self::NeverMoves { direction },
                Self::MissesBorder { direction },
            ]);
        }
        flaws
    }

    /// The flaws that let a search off one side of the grid and back in on the other.
    pub fn of_wrapping() -> [Self; 4] {
        [
            Self::WrapsAround { direction: 2 },
            Self::WrapsAround { direction: 3 },
            Self::NegativeIndex { direction: 0 },
            Self::NegativeIndex { direction: 2 },
        ]
    }

    /// Depth-first search in each of its 24 orders.
    pub fn depth_first() -> impl Iterator<Item = Self> {
        (0..256_usize)
            .map(|digits| [0, 2, 4, 6].map(|shift| digits >> shift & 3))
            .filter(|order| (0..4).all(|direction| order.contains(&direction)))
            .map(Self::DepthFirst)
    }

    /// Whether it shows only after an earlier case.
    pub fn needs_history(self) -> bool {
        matches!(
            self,
            Self::StaleGrid | Self::StaleQueue | Self::StaleMarks | Self::ClearsTransposed
        )
    }
}

/// A global array for the largest grid, with a line of padding all round.
pub struct Array<T> {
    side: i32,
    cells: Vec<T>,
}

impl<T: Copy> Array<T> {
    pub fn new(side: i32, value: T) -> Self {
        Self {
            side,
            cells: vec![value; ((side + 2) * (side + 2)) as usize],
        }
    }

    pub fn get(&self, at: Point) -> T {
        self.cells[self.offset(at)]
    }

    pub fn set(&mut self, at: Point, value: T) {
        let offset = self.offset(at);
        self.cells[offset] = value;
    }

    fn offset(&self, (row, col): Point) -> usize {
        ((row + 1) * (self.side + 2) + col + 1) as usize
    }
}

/// The cells of a grid of `size`, row by row.
pub fn points((rows, cols): Point) -> impl Iterator<Item = Point> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

pub fn is_inside(at: Point, size: Point) -> bool {
    (0..size.0).contains(&at.0) && (0..size.1).contains(&at.1)
}

/// One search, and all that it keeps between cases.
pub struct Wave {
    pub flaw: Option<Flaw>,
    /// Whether it may step onto the padding round the grid.
    pub strays: bool,
    pub times: Array<Option<i32>>,
    pub queue: VecDeque<(Point, i64)>,
    size: Point,
    pushed: usize,
}

impl Wave {
    pub fn new(flaw: Option<Flaw>, side: i32) -> Self {
        Self {
            flaw,
            strays: false,
            times: Array::new(side, None),
            queue: VecDeque::new(),
            size: (0, 0),
            pushed: 0,
        }
    }

    /// Gets ready for a grid of `size`, as far as its flaw lets it.
    pub fn reset(&mut self, size: Point) {
        (self.size, self.pushed) = (size, 0);
        let cleared = match self.flaw {
            Some(Flaw::StaleMarks) => (0, 0),
            Some(Flaw::ClearsTransposed) => (size.1, size.0),
            Some(Flaw::StaleGrid) => (self.times.side, self.times.side),
            _ => size,
        };
        for (row, col) in points((cleared.0 + 2, cleared.1 + 2)) {
            self.times.set((row - 1, col - 1), None);
        }
        if self.flaw != Some(Flaw::StaleQueue) {
            self.queue.clear();
        }
    }

    pub fn push(&mut self, at: Point, time: i64) {
        self.pushed += 1;
        if !matches!(self.flaw, Some(Flaw::QueueCap(cap)) if self.pushed > cap) {
            self.times.set(at, Some(time as i32));
            self.queue.push_back((at, time));
        }
    }

    /// Spreads by the steps that `allows(from, direction, to, time)`, up to the first cell that
    /// `is_last(cell, time)`, and gives that time.
    pub fn spread(
        &mut self,
        mut allows: impl FnMut(Point, usize, Point, i64) -> bool,
        is_last: impl Fn(Point, i64) -> bool,
    ) -> Option<i64> {
        let (directions, depth_first) = match self.flaw {
            Some(Flaw::DepthFirst(order)) => (order.to_vec(), true),
            Some(Flaw::MovesDiagonally) => ((0..8).collect(), false),
            _ => ((0..4).collect(), false),
        };
        loop {
            let (from, time) = if depth_first {
                *self.queue.back()?
            } else {
                self.queue.pop_front()?
            };
            if is_last(from, time) {
                return Some(time);
            }
            let (next, depth) = (self.after(time), self.queue.len());
            for &direction in &directions {
                if let Some((to, next)) = self.neighbour(from, direction).zip(next)
                    && self.times.get(to).is_none()
                    && allows(from, direction, to, next)
                {
                    self.push(to, next);
                    if depth_first {
                        break;
                    }
                }
            }
            if depth_first && self.queue.len() == depth {
                self.queue.pop_back();
            }
        }
    }

    fn after(&self, time: i64) -> Option<i64> {
        match self.flaw {
            Some(Flaw::Unsigned { bits }) => Some((time + 1) % (1 << bits)),
            Some(Flaw::Signed { bits }) => Some((time + 1) << (64 - bits) >> (64 - bits)),
            Some(Flaw::DepthCap(cap)) if time >= cap => None,
            _ => Some(time + 1),
        }
    }

    fn neighbour(&self, from: Point, direction: usize) -> Option<Point> {
        let step = |at: Point| (at.0 + STEPS[direction].0, at.1 + STEPS[direction].1);
        let ((rows, cols), side, mut to) = (self.size, self.times.side, step(from));
        let mut bounds = self.size;
        match self.flaw {
            Some(Flaw::NeverMoves { direction: never }) if never == direction => return None,
            Some(Flaw::MissesBorder { direction }) => {
                let beyond = (to.0 + STEPS[direction].0, to.1 + STEPS[direction].1);
                return (is_inside(to, bounds) && is_inside(beyond, bounds)).then_some(to);
            }
            Some(Flaw::RowTooFew) => bounds.0 = rows.min(side - 1),
            Some(Flaw::ColumnTooFew) => bounds.1 = cols.min(side - 1),
            Some(Flaw::RowsForColumns) => bounds.1 = cols.min(rows),
            Some(Flaw::ColumnsForRows) => bounds.0 = rows.min(cols),
            Some(Flaw::StaleGrid) => bounds = (side, side),
            Some(Flaw::WrapsAround { direction: wrapped }) if wrapped == direction => {
                to = (to.0 + to.1.div_euclid(cols), to.1.rem_euclid(cols));
            }
            Some(Flaw::NegativeIndex { direction: wrapped }) if wrapped == direction => {
                to = (to.0.rem_euclid(rows), to.1.rem_euclid(cols));
            }
            _ if self.strays => {
                return is_inside((to.0 + 1, to.1 + 1), (rows + 2, cols + 2)).then_some(to);
            }
            _ => {}
        }
        is_inside(to, bounds).then_some(to)
    }
}
