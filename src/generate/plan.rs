//! From a recipe to everything that a case's header says.
//!
//! A plan takes a handful of draws and no grid, and it fixes the length of the case's text. That
//! is how a file of a given size knows its count before its first case is drawn.

use std::ops::RangeInclusive;

use super::dice::Dice;
use super::escape::Layout;
use super::pipes::{Hours, Network, Start};
use super::sheet::{Point, Turn};
use crate::problem::Format;

/// How to make one kind of case.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub scene: Scene,
    /// The scene's rows and columns.
    pub size: (Side, Side),
    /// `None` for any turn.
    pub turn: Option<Turn>,
}

/// What is drawn in the grid.
#[derive(Clone, Copy, Debug)]
pub enum Scene {
    Pipes(Network, Start, Hours),
    Escape(Layout),
}

/// Which of the allowed lengths a side takes.
#[derive(Clone, Copy, Debug)]
pub enum Side {
    Least,
    /// This, or a few more; or as near to that as is allowed.
    About(usize),
    Any,
    Most,
}

impl Side {
    #[inline]
    fn pick(self, least: usize, most: usize, dice: &mut Dice) -> usize {
        match self {
            Self::Least => least,
            Self::About(length) => {
                // Where the range is too short for the wish, its upper half still gives variety.
                let from = if length < most {
                    length
                } else {
                    most.div_ceil(2)
                }
                .max(least);
                dice.within(from..=most.min(from + 7))
            }
            Self::Any => dice.within(least..=most),
            Self::Most => most,
        }
    }
}

/// What all the cases of a run keep to.
#[derive(Clone, Debug)]
pub struct Limits {
    pub format: &'static Format,
    pub rows: RangeInclusive<usize>,
    pub cols: RangeInclusive<usize>,
    /// The largest `L`.
    pub hours: usize,
}

/// A case, but for its cells.
#[derive(Debug)]
pub struct Plan {
    pub scene: Scene,
    pub turn: Turn,
    /// The scene's rows and columns.
    pub size: Point,
    /// For pipes, where the fugitive is in the scene.
    pub start: Point,
    /// For pipes, `L`.
    pub hours: usize,
}

impl Recipe {
    /// The fewest rows and columns in which the scene can be drawn.
    #[inline]
    pub fn needs(&self, format: &Format) -> Point {
        match (self.scene, format.glyphs()) {
            (Scene::Escape(layout), Some(glyphs)) => layout.needs(glyphs.goal()),
            _ => (1, 1),
        }
    }

    /// Plans a case, unless the scene fits `limits` neither way round.
    #[inline]
    pub fn plan(&self, limits: &Limits, dice: &mut Dice) -> Option<Plan> {
        let needs = self.needs(limits.format);
        let room = |turn: Turn| {
            let (rows, cols) = turn.axes((&limits.rows, &limits.cols));
            (needs.0 <= *rows.end() && needs.1 <= *cols.end()).then_some((rows, cols))
        };
        let mut turn = self.turn.unwrap_or_else(|| Turn::numbered(dice.below(8)));
        turn.transposes ^= room(turn).is_none();
        let (rows, cols) = room(turn)?;
        let size = (
            self.size
                .0
                .pick(needs.0.max(*rows.start()), *rows.end(), dice),
            self.size
                .1
                .pick(needs.1.max(*cols.start()), *cols.end(), dice),
        );
        let (start, hours) = match self.scene {
            Scene::Pipes(_, start, hours) => {
                (start.pick(size, dice), hours.pick(limits.hours, dice))
            }
            Scene::Escape(_) => ((0, 0), 0),
        };
        Some(Plan {
            scene: self.scene,
            turn,
            size,
            start,
            hours,
        })
    }
}

impl Plan {
    /// The grid's rows and columns.
    #[inline]
    pub fn grid_size(&self) -> Point {
        self.turn.axes(self.size)
    }

    /// Where the fugitive is in the grid.
    #[inline]
    pub fn grid_start(&self) -> Point {
        self.turn.place(self.start, self.size)
    }

    /// The number of bytes in the case's header and rows.
    #[inline]
    pub fn text_len(&self) -> u64 {
        let number = |value: usize| u64::from(value.checked_ilog10().unwrap_or(0)) + 2;
        let (rows, cols) = self.grid_size();
        let (sides, cells) = (number(rows) + number(cols), rows as u64 * cols as u64);
        match self.scene {
            Scene::Pipes(..) => {
                let (row, col) = self.grid_start();
                sides + number(row) + number(col) + number(self.hours) + 2 * cells
            }
            Scene::Escape(_) => sides + cells + rows as u64,
        }
    }
}
