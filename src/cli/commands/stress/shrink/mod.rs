//! From an input that fails to a small one that fails in the same way.
//!
//! Whatever beats the [`Bar`] and still fails becomes the best so far. Cases go first, then
//! rows and columns, then the contents of cells ([`edits`]); at a dead end, random candidates look
//! for a way on ([`shake`]). The [`lab`] runs them all, until nothing helps or time is up.

mod bar;
mod edits;
mod lab;
mod shake;

use std::collections::HashMap;
use std::iter::repeat_n;

use fastrand::Rng;
use gridwave::internals::Format;

use super::board::{Board, Breach};
use super::judge::Run;
use super::tiny;
use bar::Bar;
use edits::{Edit, halvings};
pub use lab::Lab;
use shake::Shaker;

/// How many runs are spent on random candidates: before the cuts, after them, and at a dead end.
const BOLD_SHAKE: usize = 24;
const SHORT_SHAKE: usize = 12;
const LONG_SHAKE: usize = 400;

/// Shrinks `failure`, and tells `improved` of each failure that is better than the one before.
pub fn shrink(
    lab: &Lab,
    failure: &Run,
    seed: u64,
    improved: &mut dyn FnMut(&Run),
) -> anyhow::Result<()> {
    // If it does not fail again, in the judge's own layout, no candidate's verdict would mean much.
    let again = repeat_n(&failure.trial.boards, 3).cloned();
    let Some(best) = lab.first_alone(around_suspect(failure).chain(again))? else {
        return Ok(());
    };
    improved(&best);
    let mut shrinker = Shrinker {
        lab,
        format: lab.judge.format,
        best,
        rng: Rng::with_seed(seed),
        improved,
    };
    while !lab.is_out_of_time() && shrinker.step()? {}
    Ok(())
}

/// The suspect alone, then with ever more of the cases before it.
fn around_suspect(run: &Run) -> impl Iterator<Item = Vec<Board>> + Send {
    let (boards, end) = (&run.trial.boards, run.suspect + 1);
    let mut lengths: Vec<_> = halvings(end).collect();
    lengths.retain(|&length| run.has_suspect() && length < boards.len());
    (lengths.into_iter().rev()).map(move |length| boards[end - length..end].to_vec())
}

/// Ways to leave out cases: each half alone, then without ever shorter stretches.
fn fewer_cases(run: &Run) -> impl Iterator<Item = Vec<Board>> + Send {
    let boards = &run.trial.boards;
    let without = halvings(boards.len()).skip(1).flat_map(move |length| {
        (0..boards.len())
            .step_by(length)
            .rev()
            .map(move |from| [&boards[..from], &boards[boards.len().min(from + length)..]].concat())
    });
    around_suspect(run).chain(without)
}

/// The case with the most cells, and how many it has.
fn largest(boards: &[Board]) -> (usize, usize) {
    let cells = boards.iter().map(|board| board.cells.len()).enumerate();
    cells.max_by_key(|&(_, cells)| cells).unwrap_or_default()
}

struct Shrinker<'a> {
    lab: &'a Lab<'a>,
    format: &'static Format,
    best: Run,
    rng: Rng,
    improved: &'a mut dyn FnMut(&Run),
}

impl Shrinker<'_> {
    /// Tries the cheapest and most rewarding means first, and tells whether any helped.
    fn step(&mut self) -> anyhow::Result<bool> {
        let (_, cells) = largest(&self.best.trial.boards);
        let glance = tiny::glance(self.format);
        Ok(self.drop_cases()?
            || cells > glance && self.shake(BOLD_SHAKE, glance.max(cells / 4))?
            || self.sweep(edits::cuts)?
            || self.shake(SHORT_SHAKE, cells - 1)?
            || self.sweep(edits::simplifications)?
            || cells > glance && self.shake(LONG_SHAKE, cells - 1)?)
    }

    fn adopt(&mut self, found: Option<Run>) -> bool {
        let Some(run) = found else { return false };
        (self.improved)(&run);
        self.best = run;
        true
    }

    fn drop_cases(&mut self) -> anyhow::Result<bool> {
        let found = self.with_fewer_cases(&self.best)?;
        Ok(self.adopt(found))
    }

    fn with_fewer_cases(&self, run: &Run) -> anyhow::Result<Option<Run>> {
        (self.lab).first_alone(fewer_cases(run).filter(|boards| !self.lab.is_cleared(boards)))
    }

    /// Goes once through the edits that `list` gives. After one that helps it carries on from the
    /// same place in the new list, since the bolder ones have just been seen to fail.
    fn sweep(&mut self, list: fn(&Board, &Format) -> Vec<Edit>) -> anyhow::Result<bool> {
        let (lab, format, mut helped) = (self.lab, self.format, false);
        for case in (0..self.best.trial.boards.len()).rev() {
            let mut done = 0;
            while !lab.is_out_of_time() {
                let trial = self.best.trial.clone();
                let (boards, bar) = (&trial.boards, Bar::of(&trial.boards, format));
                let edits = list(&boards[case], format);
                let mut offered = HashMap::new();
                let candidates = (edits.iter().enumerate().skip(done))
                    .take_while(|_| !lab.is_out_of_time())
                    .flat_map(|(at, edit)| {
                        edited(boards, case, edit, format).map(move |it| (at, it))
                    })
                    .filter(|(_, it)| bar.is_beaten_by(it) && !lab.is_cleared(it))
                    .filter(|(at, it)| offered.entry(lab::hash(it)).or_insert(*at) == at)
                    .map(|(_, it)| it);
                let found = match boards.len() {
                    1 => lab.first_packed(candidates.flatten(), usize::MAX)?,
                    _ => lab.first_alone(candidates)?,
                };
                let Some(run) = found else { break };
                done = offered[&lab::hash(&run.trial.boards)];
                helped = self.adopt(Some(run));
            }
        }
        Ok(helped)
    }

    /// Spends up to `runs` runs on random stand-ins for the largest case.
    fn shake(&mut self, runs: usize, most_cells: usize) -> anyhow::Result<bool> {
        let (lab, trial) = (self.lab, self.best.trial.clone());
        let (boards, bar) = (&trial.boards, Bar::of(&trial.boards, self.format));
        let (case, _) = largest(boards);
        let mut shaker = Shaker::new(&boards[case], self.format, most_cells, self.rng.fork());
        let with = |board: Board| {
            let mut boards = boards.clone();
            boards[case] = board;
            boards
        };
        let is_wanted = |board: &Board| {
            let input = with(board.clone());
            bar.is_beaten_by(&input) && !lab.is_cleared(&input)
        };
        if boards.len() > 1 && self.start_afresh(&mut shaker, &bar, runs / 2)? {
            return Ok(true);
        }
        // Some draws come to nothing, and all do where the case is as small as the judge allows.
        let draws = (0..2 * runs * lab.capacity()).take_while(|_| !lab.is_out_of_time());
        let candidates = draws.filter_map(|_| shaker.next(is_wanted));
        let found = match boards.len() {
            1 => lab.first_packed(candidates, runs)?,
            _ => lab.first_alone(candidates.map(with).take(runs / 2))?,
        };
        Ok(self.adopt(found))
    }

    /// Looks for a smaller sequence in whole inputs of fresh cases, each of which tests many pairs.
    fn start_afresh(
        &mut self,
        shaker: &mut Shaker,
        bar: &Bar,
        runs: usize,
    ) -> anyhow::Result<bool> {
        let (capacity, format) = (self.lab.capacity(), self.format);
        let inputs = (0..runs).map(|_| {
            let mut boards: Vec<_> = (0..capacity).map(|_| shaker.fresh()).collect();
            boards.retain(|board| Breach::all_in(std::slice::from_ref(board), format).is_empty());
            boards
        });
        let Some(mut run) = self.lab.first_alone(inputs.filter(|it| !it.is_empty()))? else {
            return Ok(false);
        };
        while let Some(shorter) = self.with_fewer_cases(&run)? {
            run = shorter;
        }
        Ok(self.adopt(Some(run).filter(|run| bar.is_beaten_by(&run.trial.boards))))
    }
}

/// `boards` with `edit` applied to one `case`. Before that, a cut is tried in
/// every one: what a case leaves in an array must stay lined up with the next.
fn edited(
    boards: &[Board],
    case: usize,
    edit: &Edit,
    format: &Format,
) -> impl Iterator<Item = Vec<Board>> + use<> {
    let is_cut = matches!(edit, Edit::Crop(..) | Edit::CutRows(_) | Edit::CutCols(_));
    let apply = |to_all: bool| -> Option<Vec<Board>> {
        let each = boards
            .iter()
            .enumerate()
            .map(|(index, board)| match to_all || index == case {
                true => edit.apply(board, format),
                false => Some(board.clone()),
            });
        each.collect()
    };
    let all = (is_cut && boards.len() > 1).then(|| apply(true)).flatten();
    all.into_iter().chain(apply(false))
}
