//! (problem, seed, index, shape, sizes) to one case.
//!
//! ```text
//! shape ─► recipe ─► plan ─────────────► cells
//!                    size, turn, header  the scene, drawn on a turned sheet
//! ```
//!
//! Each case has dice of its own, so cases can be made in any order and on any thread.

mod dice;
mod escape;
mod maze;
mod mix;
mod pipes;
mod plan;
mod shape;
mod sheet;

use std::ops::RangeInclusive;

use self::dice::Dice;
use self::maze::Maze;
use self::plan::{Limits, Plan, Recipe, Scene};
pub use self::shape::Shape;
use self::sheet::Sheet;
use crate::problem::{Case, CaseView, EscapeView, Format, Grid, MAX_CELLS, PipeView, Problem};

/// The numbers of rows and of columns that generated grids may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// The fewest and the most rows.
    pub rows: RangeInclusive<u32>,
    /// The fewest and the most columns.
    pub cols: RangeInclusive<u32>,
}

impl Sizes {
    /// All that the judge of `problem` allows.
    pub fn of_judge(problem: Problem) -> Self {
        Self::square(Format::of(problem).bounds.side.clone())
    }

    /// The same range for rows and for columns.
    pub fn square(side: RangeInclusive<u32>) -> Self {
        Self {
            rows: side.clone(),
            cols: side,
        }
    }
}

/// Why no cases can be made as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    /// A range is empty or includes zero.
    #[error("a range of rows or columns must start at 1 or more, and not end before it starts")]
    EmptyRange,
    /// The largest grid would pass [`MAX_CELLS`].
    #[error("{0} rows of {1} columns are more than the 2^30 cells that a case may have")]
    TooLarge(u32, u32),
    /// The shape is for pipes and the problem is an escape, or the other way round.
    #[error("{problem} has no shape '{shape}'")]
    OtherKind {
        /// The problem asked for.
        problem: Problem,
        /// The shape asked for.
        shape: Shape,
    },
    /// Even the largest grid allowed has no room for the shape.
    #[error("shape '{shape}' of {problem} needs a grid of at least {} by {}, either way round", needs.0, needs.1)]
    TooSmall {
        /// The problem asked for.
        problem: Problem,
        /// The shape asked for.
        shape: Shape,
        /// The sides of the smallest grid that would do.
        needs: (usize, usize),
    },
}

/// The memory in which cases are drawn, reused from one to the next.
#[derive(Debug, Default)]
pub struct Canvas {
    cells: Vec<u8>,
    maze: Maze,
}

/// An endless, numbered series of cases that keep their judge's promises.
#[derive(Clone, Debug)]
pub struct Generator {
    seed: u64,
    shape: Shape,
    recipes: Vec<Recipe>,
    limits: Limits,
}

impl Generator {
    /// The series for `seed`. If `sizes` pass the judge's longest side, `L` grows in proportion.
    pub fn new(
        problem: Problem,
        seed: u64,
        shape: Shape,
        sizes: Sizes,
    ) -> Result<Self, Impossible> {
        let Sizes { rows, cols } = sizes;
        if [&rows, &cols]
            .iter()
            .any(|side| side.is_empty() || side.contains(&0))
        {
            return Err(Impossible::EmptyRange);
        }
        if u64::from(*rows.end()) * u64::from(*cols.end()) > MAX_CELLS {
            return Err(Impossible::TooLarge(*rows.end(), *cols.end()));
        }
        let format = Format::of(problem);
        let judge_side = *format.bounds.side.end();
        let longest = u64::from(judge_side.max(*rows.end()).max(*cols.end()));
        let hours = u64::from(format.max_hours().unwrap_or(0)) * longest / u64::from(judge_side);
        let widen = |side: RangeInclusive<u32>| *side.start() as usize..=*side.end() as usize;
        let limits = Limits {
            format,
            rows: widen(rows),
            cols: widen(cols),
            hours: hours as usize,
        };

        let recipes = shape.recipes(format.is_pipes());
        let stand_in = recipes
            .first()
            .ok_or(Impossible::OtherKind { problem, shape })?;
        if stand_in
            .plan(&limits, &mut Dice::for_case(seed, 0))
            .is_none()
        {
            let needs = stand_in.needs(format);
            return Err(Impossible::TooSmall {
                problem,
                shape,
                needs,
            });
        }
        Ok(Self {
            seed,
            shape,
            recipes,
            limits,
        })
    }

    /// The format that the cases are for.
    pub fn format(&self) -> &'static Format {
        self.limits.format
    }

    /// The case at `index`, counted from 0.
    pub fn case(&self, index: u64) -> Case {
        self.draw(index, &mut Canvas::default()).to_case()
    }

    /// The case at `index`, drawn on `canvas` in the format's own glyphs.
    pub fn draw<'a>(&self, index: u64, canvas: &'a mut Canvas) -> CaseView<'a> {
        let (plan, mut dice) = self.plan(index);
        let (Canvas { cells, maze }, (rows, cols)) = (canvas, plan.grid_size());
        if cells.len() < rows * cols {
            cells.resize(rows * cols, 0);
        }
        let mut sheet = Sheet {
            cells: &mut cells[..rows * cols],
            rows: plan.size.0,
            cols: plan.size.1,
            turn: plan.turn,
        };
        match (plan.scene, self.format().glyphs()) {
            (Scene::Pipes(network, ..), _) => {
                network.draw(&mut sheet, plan.start, maze, &mut dice);
                let (start, hours) = (plan.grid_start(), plan.hours as u32);
                CaseView::Pipes(PipeView {
                    grid: Grid::dense(cells, rows, cols),
                    start,
                    hours,
                })
            }
            (Scene::Escape(layout), glyphs) => {
                let glyphs = glyphs.expect("only formats with glyphs get escape recipes");
                layout.draw(sheet, glyphs, maze, &mut dice);
                CaseView::Escape(EscapeView {
                    grid: Grid::dense(cells, rows, cols),
                    glyphs,
                })
            }
        }
    }

    /// The number of bytes in the text of the case at `index`, found without drawing it.
    pub fn text_len(&self, index: u64) -> u64 {
        self.plan(index).0.text_len()
    }

    #[inline]
    fn plan(&self, index: u64) -> (Plan, Dice) {
        let mut dice = Dice::for_case(self.seed, index);
        let choice = match self.shape {
            // The seed moves the cycle too, so that one case from each of 50 seeds is a whole mix.
            Shape::Mix => ((self.seed % mix::CYCLE + index % mix::CYCLE) % mix::CYCLE) as usize,
            _ => dice.below(self.recipes.len()),
        };
        let plan = self.recipes[choice]
            .plan(&self.limits, &mut dice)
            .or_else(|| self.recipes[0].plan(&self.limits, &mut dice))
            .expect("`new` saw the first recipe fit");
        (plan, dice)
    }
}
