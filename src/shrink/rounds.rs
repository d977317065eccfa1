//! The generated inputs, one for each round.
//!
//! Cases come in stages of 50, which is one whole mix. The first stage is tiny, since a failure
//! there needs little shrinking. The judge's largest grids come later and seldom: at a million cells
//! each, they take a right program longer than all the others together.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;

use super::case::{EditableCase, glance};
use super::trial::Trial;
use crate::generate::{Canvas, Generator, Shape, Sizes};
use crate::problem::Format;

const STAGE: u64 = 50;
/// The longest side in each stage, in turn; `None` for tiny cases.
const SIDES: [Option<u32>; 4] = [None, Some(50), Some(8), Some(16)];
/// One stage in this many has the judge's longest side.
const LARGEST_EVERY: u64 = 80;
/// Room for one of the largest grids, and the small ones around it.
const CELLS_A_ROUND: usize = 1_100_000;

/// One input of a hunt.
pub struct Round {
    /// What messages call it.
    pub name: String,
    /// The input.
    pub trial: Arc<Trial>,
    /// How many cases of the user's file come before it.
    pub cases_before: u64,
    /// How many of its cases no earlier round had.
    pub new_cases: usize,
}

impl Round {
    /// Enough rounds to get through the largest grids, and as many others again.
    pub fn default_count(format: &Format) -> u64 {
        if format.has_count { 100 } else { 300 }
    }

    /// `count` rounds that keep the judge's promises.
    pub fn generated(
        format: &'static Format,
        seed: u64,
        count: u64,
    ) -> impl Iterator<Item = Self> + Send {
        (1..=count)
            .zip(trials(format, seed))
            .map(|(number, trial)| Self {
                name: format!("round {number}"),
                cases_before: 0,
                new_cases: trial.cases.len(),
                trial,
            })
    }
}

fn trials(format: &'static Format, seed: u64) -> impl Iterator<Item = Arc<Trial>> + Send {
    let mut dealer = Dealer {
        format,
        seed,
        rng: Rng::with_seed(seed),
        seen: HashMap::new(),
        canvas: Canvas::default(),
    };
    let mut cases = (0..)
        .map(move |index| (index, dealer.draw(index)))
        .peekable();
    std::iter::from_fn(move || {
        let (_, first) = cases.next()?;
        let (mut cells, mut round) = (first.cells(), vec![first]);
        while let Some((_, case)) = cases.next_if(|(index, case)| {
            format.has_count && index % STAGE > 0 && cells + case.cells() <= CELLS_A_ROUND
        }) {
            cells += case.cells();
            round.push(case);
        }
        Some(Trial::of(round, format))
    })
}

struct Dealer {
    format: &'static Format,
    seed: u64,
    rng: Rng,
    /// How many tiny cases have had these traits.
    seen: HashMap<u32, u64>,
    canvas: Canvas,
}

impl Dealer {
    fn draw(&mut self, index: u64) -> EditableCase {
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
            Some(generator) => EditableCase::of(&generator.draw(index, &mut self.canvas)),
            None => self.novel(),
        }
    }

    /// Of many tiny cases, one of the kind that has been run least.
    fn novel(&mut self) -> EditableCase {
        let format = self.format;
        let mut draw = || {
            let case = EditableCase::random(format, glance(format), &mut self.rng);
            let traits = case.traits();
            (self.seen.get(&traits).copied(), traits, case)
        };
        let first = draw();
        let (_, traits, case) = (0..200).fold(first, |best, _| {
            std::cmp::min_by_key(best, draw(), |&(seen, ..)| seen)
        });
        *self.seen.entry(traits).or_default() += 1;
        case
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_round_keeps_the_judges_promises() {
        for format in Format::all() {
            for round in Round::generated(format, 7, Round::default_count(format)) {
                assert_eq!(round.trial.objections(), [""; 0], "{}", format.name);
            }
        }
    }
}
