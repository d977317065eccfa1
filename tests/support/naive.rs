//! The rules of the two problems, played out literally. This shares no code with the engines.

use std::collections::BTreeSet;

use gridwave::{Answer, Case, Cell, EscapeCase, Goal, PipeCase};

const STEPS: [(i64, i64); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn solve(case: &Case) -> Answer {
    match case {
        Case::Pipes(case) => reach(case),
        Case::Escape(case) => escape(case),
        _ => unreachable!(),
    }
}

fn reach(case: &PipeCase) -> Answer {
    let pipes: Vec<u8> = case.pipes().collect();
    let (rows, cols) = (case.rows() as i64, case.cols() as i64);
    let opens = |(row, col): (i64, i64), step: (i64, i64)| {
        let types: &[u8] = match step {
            (-1, 0) => &[1, 2, 4, 7],
            (1, 0) => &[1, 2, 5, 6],
            (0, -1) => &[1, 3, 6, 7],
            _ => &[1, 3, 4, 5],
        };
        (0..rows).contains(&row)
            && (0..cols).contains(&col)
            && types.contains(&pipes[(row * cols + col) as usize])
    };
    let mut newest = vec![(case.start().0 as i64, case.start().1 as i64)];
    let mut seen = BTreeSet::from([newest[0]]);
    let mut hour = 1;
    while hour < case.hours() && !newest.is_empty() {
        for from in std::mem::take(&mut newest) {
            for (down, right) in STEPS {
                let to = (from.0 + down, from.1 + right);
                if opens(from, (down, right)) && opens(to, (-down, -right)) && seen.insert(to) {
                    newest.push(to);
                }
            }
        }
        hour += 1;
    }
    Answer::Reach(seen.len() as u32)
}

/// Here the hazard does flood the cells that the walker has left.
fn escape(case: &EscapeCase) -> Answer {
    let mut cells: Vec<Cell> = case.cells().collect();
    let (rows, cols) = (case.rows() as i64, case.cols() as i64);
    let neighbours = |at: usize| {
        STEPS.map(|(down, right)| {
            let (row, col) = (at as i64 / cols + down, at as i64 % cols + right);
            let inside = (0..rows).contains(&row) && (0..cols).contains(&col);
            inside.then_some((row * cols + col) as usize)
        })
    };
    let all = |wanted| {
        (0..cells.len())
            .filter(|&at| cells[at] == wanted)
            .collect::<Vec<_>>()
    };
    let (mut hazards, mut walkers) = (all(Cell::Hazard), all(Cell::Start));
    let mut visited = vec![false; cells.len()];
    let mut second = 0;
    while !walkers.is_empty() {
        second += 1;
        for to in std::mem::take(&mut hazards)
            .into_iter()
            .flat_map(neighbours)
            .flatten()
        {
            if matches!(cells[to], Cell::Floor | Cell::Start) {
                cells[to] = Cell::Hazard;
                hazards.push(to);
            }
        }
        for to in std::mem::take(&mut walkers)
            .into_iter()
            .flat_map(neighbours)
        {
            match to {
                None if case.goal() == Goal::Outside => return Answer::Escape(second),
                Some(to) if cells[to] == Cell::Den => return Answer::Escape(second),
                Some(to) if cells[to] == Cell::Floor && !visited[to] => {
                    visited[to] = true;
                    walkers.push(to);
                }
                _ => {}
            }
        }
    }
    Answer::NoEscape
}
