//! The generated inputs, one for each round.
//!
//! Cases come in stages of 50, which is one whole mix. The first stage is tiny, since a failure
//! there needs little shrinking. The judge's largest grids come later and seldom: at a million cells
//! each, they take a right program longer than all the others together.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use gridwave::internals::{Canvas, Format, Generator, Shape, Sizes};

use super::board::Board;
use super::judge::Trial;
use super::tiny::{self, Traits};

const STAGE: u64 = 50;
/// The longest side in each stage, in turn; `None` for tiny cases.
const SIDES: [Option<u32>; 4] = [None, Some(50), Some(8), Some(16)];
/// One stage in this many has the judge's longest side.
const LARGEST_EVERY: u64 = 80;
/// Room for one of the largest grids, and the small ones around it.
const CELLS_A_ROUND: usize = 1_100_000;

/// Enough rounds to get through the largest grids, and as many others again.
pub fn default_count(format: &Format) -> u64 {
    if format.has_count { 100 } else { 300 }
}

/// An endless series of inputs that keep the judge's promises.
pub fn generated(format: &'static Format, seed: u64) -> impl Iterator<Item = Arc<Trial>> + Send {
    let mut cases = Cases {
        format,
        seed,
        rng: Rng::with_seed(seed),
        seen: HashMap::new(),
        canvas: Canvas::default(),
    };
    let mut boards = (0..)
        .map(move |index| (index, cases.draw(index)))
        .peekable();
    std::iter::from_fn(move || {
        let (_, first) = boards.next()?;
        let (mut cells, mut round) = (first.cells.len(), vec![first]);
        while let Some((_, board)) = boards.next_if(|(index, board)| {
            format.has_count && index % STAGE > 0 && cells + board.cells.len() <= CELLS_A_ROUND
        }) {
            cells += board.cells.len();
            round.push(board);
        }
        Some(Trial::of(round, format))
    })
}

struct Cases {
    format: &'static Format,
    seed: u64,
    rng: Rng,
    /// How many tiny cases have had these traits.
    seen: HashMap<Traits, u64>,
    canvas: Canvas,
}

impl Cases {
    fn draw(&mut self, index: u64) -> Board {
        let (stage, allowed) = (index / STAGE, &self.format.bounds.side);
        let largest_at = if self.format.has_count { 11 } else { 3 };
        let side = match stage % LARGEST_EVERY == largest_at {
            true => Some(*allowed.end()),
            false => SIDES[stage as usize % SIDES.len()],
        };
        let generator = side.and_then(|side| {
            let sizes = Sizes::square(*allowed.start()..=side);
            Generator::new(self.format.problem, self.seed, Shape::Mix, sizes).ok()
        });
        match generator {
            Some(generator) => Board::of(&generator.draw(index, &mut self.canvas)),
            None => self.novel(),
        }
    }

    /// Of many tiny cases, one of the kind that has been run least.
    fn novel(&mut self) -> Board {
        let format = self.format;
        let mut draw = || {
            let board = tiny::board(format, tiny::glance(format), &mut self.rng);
            let traits = Traits::of(&board, format);
            (self.seen.get(&traits).copied(), traits, board)
        };
        let first = draw();
        let (_, traits, board) = (0..200).fold(first, |best, _| {
            std::cmp::min_by_key(best, draw(), |&(seen, ..)| seen)
        });
        *self.seen.entry(traits).or_default() += 1;
        board
    }
}

#[cfg(test)]
mod tests {
    use super::super::board::Breach;
    use super::*;

    #[test]
    fn every_round_keeps_the_judges_promises() {
        for format in Format::all() {
            for trial in generated(format, 7).take(default_count(format) as usize) {
                assert_eq!(Breach::all_in(&trial.boards, format), [], "{}", format.name);
            }
        }
    }
}
