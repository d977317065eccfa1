//! Wrong solutions to the escape problems: one search for the hazard, then one for the walker.

use gridwave::{Answer, Cell, EscapeCase, Goal};

use super::wave::{Array, Flaw, Point, STEPS, Wave, is_inside, points};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EscapeMistake {
    Walker(Flaw),
    Hazard(Flaw),
    /// Lets the walker win a tie.
    WalkerFirst,
    /// The same, but only on the last cell of his way.
    GoalBeforeHazard,
    /// Will not let him leave a cell as the hazard reaches it.
    HazardTooEarly,
    FirstHazards(usize),
    LastHazards(usize),
    NearestHazard,
    /// A search from each hazard in turn, over one array of marks.
    HazardsOneByOne,
    /// Takes one hazard from the queue each second, not the whole level.
    OneHazardASecond,
    /// Spreads the hazard in place, so that one scan carries it all the way right and down.
    HazardRunsWithScan,
    HazardStandsStill,
    /// Gives up where there is no hazard to search from.
    NeedsAHazard,
    /// Takes a cell that a walled-in hazard never reaches as reached at once.
    UnreachedIsBurnt,
    /// Takes "never" to be this many seconds.
    Infinity(i64),
    /// Takes the hazard's time 0 for "never".
    WalksOnHazard,
    HazardThroughWalls,
    HazardThroughPadding,
    WalkerThroughPadding,
    FloodsDen,
    /// The den stays the goal, but does not hold the hazard back.
    HazardThroughDen,
    /// Finds the shortest way as if there were no hazard, and gives up if it is cut.
    NoDetour,
    /// Looks for the goal only after a first step.
    MissesFirstSecond,
    NoExit {
        direction: usize,
    },
    AnswerOffBy(i64),
    /// Where there is no escape, prints the answer before.
    StaleAnswer,
}

impl EscapeMistake {
    /// The mistakes that can show with `goal` on grids of up to `side` rows and columns.
    pub fn all(goal: Goal, side: usize) -> Vec<Self> {
        use EscapeMistake::*;
        let cells = side * side;
        let mut all = vec![
            WalkerFirst,
            GoalBeforeHazard,
            HazardTooEarly,
            NearestHazard,
            HazardsOneByOne,
            OneHazardASecond,
            HazardRunsWithScan,
            HazardStandsStill,
            NeedsAHazard,
            UnreachedIsBurnt,
            WalksOnHazard,
            HazardThroughWalls,
            HazardThroughPadding,
            NoDetour,
            MissesFirstSecond,
            AnswerOffBy(-1),
            AnswerOffBy(1),
            StaleAnswer,
        ];
        for kept in [1, 2, 10, cells * 3 / 4] {
            all.extend([FirstHazards(kept), LastHazards(kept)]);
        }
        // A snake alone would let any number above half the cells pass for infinity.
        let longest = cells as i64 * 11 / 20;
        all.extend([
            Infinity(99),
            Infinity(longest),
            Walker(Flaw::DepthCap(longest)),
        ]);
        all.push(Hazard(Flaw::DepthCap(longest / 3)));

        let mut flaws = Flaw::of_movement();
        flaws.extend([Flaw::MovesDiagonally, Flaw::StaleQueue, Flaw::StaleMarks]);
        flaws.extend([
            Flaw::QueueCap(cells * 3 / 4),
            Flaw::DepthCap(2 * side as i64),
        ]);
        for bits in [8, 16].into_iter().filter(|bits| 1 << bits < cells / 3) {
            flaws.extend([Flaw::Unsigned { bits }, Flaw::Signed { bits }]);
        }
        all.extend(
            flaws
                .into_iter()
                .flat_map(|flaw| [Walker(flaw), Hazard(flaw)]),
        );
        all.extend(Flaw::depth_first().flat_map(|flaw| [Walker(flaw), Hazard(flaw)]));
        all.extend(Flaw::of_wrapping().map(Hazard));
        all.push(Walker(Flaw::ClearsTransposed));
        if goal == Goal::Den {
            all.extend([
                FloodsDen,
                HazardThroughDen,
                WalkerThroughPadding,
                Walker(Flaw::StaleGrid),
            ]);
            all.extend(Flaw::of_wrapping().map(Walker));
        } else {
            all.extend((0..4).map(|direction| NoExit { direction }));
        }
        all
    }
}

pub struct EscapeSolver {
    mistake: Option<EscapeMistake>,
    grid: Array<Cell>,
    size: Point,
    hazard: Wave,
    walker: Wave,
    last_answer: Option<i64>,
}

impl EscapeSolver {
    pub fn new(mistake: Option<EscapeMistake>, side: i32) -> Self {
        let (mut hazard, mut walker) = (Wave::new(None, side), Wave::new(None, side));
        match mistake {
            Some(EscapeMistake::Hazard(flaw)) => hazard.flaw = Some(flaw),
            Some(EscapeMistake::Walker(flaw)) => walker.flaw = Some(flaw),
            Some(EscapeMistake::HazardThroughPadding) => hazard.strays = true,
            Some(EscapeMistake::WalkerThroughPadding) => walker.strays = true,
            _ => {}
        }
        Self {
            mistake,
            grid: Array::new(side, Cell::Wall),
            size: (0, 0),
            hazard,
            walker,
            last_answer: None,
        }
    }

    pub fn solve(&mut self, case: &EscapeCase) -> Answer {
        use EscapeMistake::*;
        self.size = (case.rows() as i32, case.cols() as i32);
        let (mut start, mut hazards) = ((0, 0), Vec::new());
        for (at, cell) in points(self.size).zip(case.cells()) {
            self.grid.set(at, cell);
            match cell {
                Cell::Start => start = at,
                Cell::Hazard => hazards.push(at),
                _ => {}
            }
        }
        let has_hazard = !hazards.is_empty();
        self.spread_hazard(hazards, start);
        let seconds = self.walk(start, case.goal(), has_hazard);
        if self.hazard.flaw == Some(Flaw::StaleQueue) {
            // What a search that moves both in turns has queued when the walker arrives.
            let is_newest = |&at: &Point| {
                seconds.is_some() && self.hazard.times.get(at).map(i64::from) == seconds
            };
            self.hazard.queue = points(self.size)
                .filter(is_newest)
                .map(|at| (at, 0))
                .collect();
        }
        self.last_answer = match self.mistake {
            Some(NeedsAHazard) if !has_hazard => None,
            Some(AnswerOffBy(error)) => seconds.map(|seconds| seconds + error),
            Some(StaleAnswer) => seconds.or(self.last_answer),
            Some(NoDetour) => {
                self.hazard.reset(self.size);
                seconds.filter(|_| seconds == self.walk(start, case.goal(), false))
            }
            _ => seconds,
        };
        self.last_answer
            .map_or(Answer::NoEscape, |seconds| Answer::Escape(seconds as u32))
    }

    fn spread_hazard(&mut self, mut sources: Vec<Point>, start: Point) {
        use EscapeMistake::*;
        let (mistake, grid, size) = (self.mistake, &self.grid, self.size);
        match mistake {
            Some(FirstHazards(kept)) => sources.truncate(kept),
            Some(LastHazards(kept)) => drop(sources.drain(..sources.len().saturating_sub(kept))),
            Some(NearestHazard) => {
                sources.sort_by_key(|at| (at.0 - start.0).abs() + (at.1 - start.1).abs());
                sources.truncate(1);
            }
            _ => {}
        }
        let burns = |at: Point| match grid.get(at) {
            _ if !is_inside(at, size) => true,
            Cell::Wall => mistake == Some(HazardThroughWalls),
            Cell::Den => matches!(mistake, Some(FloodsDen | HazardThroughDen)),
            _ => mistake != Some(HazardStandsStill),
        };
        self.hazard.reset(size);
        let together = if mistake == Some(HazardsOneByOne) {
            1
        } else {
            usize::MAX
        };
        let mut taken: Vec<(Point, i32)> = Vec::new();
        // One search runs even without a hazard, on whatever the queue holds.
        for sources in sources.chunks(together).chain([&[][..]]) {
            sources.iter().for_each(|&at| self.hazard.push(at, 0));
            let (mut turn, mut last) = (0, None);
            let spreads = |from, _, to, _| {
                if mistake == Some(OneHazardASecond) && burns(to) {
                    turn += i32::from(last.replace(from) != Some(from));
                    taken.push((to, turn));
                }
                burns(to)
            };
            self.hazard.spread(spreads, |_, _| false);
        }
        let times = &mut self.hazard.times;
        taken
            .into_iter()
            .for_each(|(at, turn)| times.set(at, Some(turn)));
        if mistake == Some(HazardRunsWithScan) {
            for at in points(size).filter(|&at| burns(at)) {
                let before = [(at.0 - 1, at.1), (at.0, at.1 - 1)]
                    .map(|from| times.get(from).map(|time| time.max(1)));
                times.set(
                    at,
                    before.into_iter().chain([times.get(at)]).flatten().min(),
                );
            }
        }
    }

    fn walk(&mut self, start: Point, goal: Goal, has_hazard: bool) -> Option<i64> {
        use EscapeMistake::*;
        let (mistake, grid, size, burnt) =
            (self.mistake, &self.grid, self.size, &self.hazard.times);
        let is_den = |at| is_inside(at, size) && grid.get(at) == Cell::Den;
        let is_last = |at: Point| {
            (0..4).any(|direction| {
                let to = (at.0 + STEPS[direction].0, at.1 + STEPS[direction].1);
                is_den(to)
                    || goal == Goal::Outside
                        && !is_inside(to, size)
                        && mistake != Some(NoExit { direction })
            })
        };
        let is_safe = |at, time: i64| match (mistake, burnt.get(at).map(i64::from)) {
            (Some(UnreachedIsBurnt), None) => is_den(at) || !has_hazard,
            (Some(Infinity(never)), None) => time < never,
            (_, None) | (Some(WalksOnHazard), Some(0)) => true,
            (Some(HazardThroughDen), _) if is_den(at) => true,
            (Some(WalkerFirst), Some(burns)) => time <= burns,
            (Some(GoalBeforeHazard), Some(burns)) if is_last(at) => time <= burns,
            (Some(HazardTooEarly), Some(burns)) => time + 1 < burns,
            (_, Some(burns)) => time < burns,
        };
        let strays = self.walker.strays;
        self.walker.reset(size);
        self.walker.push(start, 0);
        let seconds = self.walker.spread(
            |_, _, to, time| {
                (grid.get(to) != Cell::Wall || strays && !is_inside(to, size)) && is_safe(to, time)
            },
            |at, time| match (mistake, goal) {
                (Some(MissesFirstSecond), _) if time <= i64::from(goal == Goal::Den) => false,
                (_, Goal::Den) => is_den(at),
                _ => is_last(at),
            },
        );
        seconds.map(|seconds| seconds + i64::from(goal == Goal::Outside))
    }
}
