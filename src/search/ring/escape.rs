//! Escape from a hazard, one cell at a time.
//!
//! One queue holds both waves: the hazard's frontier, then the walker's. Working through them in
//! that order queues the next two frontiers in the same order.

use fearless_simd::{prelude::*, u8x64};

use super::queue::Queue;
use super::{Scratch, index, lay_out};
use crate::problem::{Glyphs, Grid, Packed};
use crate::vector::{WIDTH, find, load_cells, low_bits};

const CLOSED: u8 = 0;
const FREE: u8 = 1;
/// A den, or the border where the goal is outside. Nobody claims it.
const GOAL: u8 = 16;

/// Up to this many cells, a frontier is likely in corridors, where branches predict well.
const THIN: usize = 2;

#[inline(always)]
pub fn race<S: Simd>(simd: S, scratch: &mut Scratch, grid: &Grid, glyphs: &Glyphs) -> Packed {
    let (border, den, at_den) = match glyphs.den {
        Some(den) => (CLOSED, den, GOAL),
        None => (GOAL, glyphs.wall, CLOSED),
    };
    lay_out(
        simd,
        &mut scratch.cells,
        grid,
        border,
        #[inline(always)]
        |cells| {
            let [closed, free, at_den] =
                [CLOSED, FREE, at_den].map(|code| u8x64::splat(simd, code));
            cells
                .simd_eq(Glyphs::FLOOR)
                .select(free, cells.simd_eq(den).select(at_den, closed))
        },
    );
    let mut field = Field::new(&mut scratch.cells, grid.cols + 1);
    let mut queue = scratch.ring.queue();
    let mut hazards = enqueue_all(simd, &mut queue, grid, glyphs.hazard);
    let mut walkers = enqueue_all(simd, &mut queue, grid, glyphs.start);

    let mut second = 0;
    while walkers > 0 {
        if queue.len() == 1 {
            let (at, steps) = field.follow_corridor(queue.pop());
            queue.push(at);
            second += steps;
        }
        second += 1;
        queue.make_room((5 * queue.len()).min(grid.rows * grid.cols));
        field.spread(&mut queue, hazards);
        hazards = queue.len() - walkers;
        if field.spread(&mut queue, walkers) {
            return Packed(second);
        }
        walkers = queue.len() - hazards;
    }
    Packed::NO_ESCAPE
}

/// Queues every cell that holds `glyph`, and returns how many there are.
#[inline(always)]
fn enqueue_all<S: Simd>(simd: S, queue: &mut Queue, grid: &Grid, glyph: u8) -> usize {
    let before = queue.len();
    for row in 0..grid.rows {
        for col in (0..grid.cols).step_by(WIDTH) {
            let mut found = find(load_cells(simd, grid, row, col), glyph);
            found &= low_bits(grid.cols - col);
            while found != 0 {
                queue.make_room(queue.len() + 1);
                queue.push(index(grid, row, col + found.trailing_zeros() as usize));
                found &= found - 1;
            }
        }
    }
    queue.len() - before
}

/// For each set of sides, the steps to them as (rows, columns), packed to the front.
const STEPS: [[[i32; 4]; 16]; 2] = {
    let (rows, cols) = ([-1, 0, 0, 1], [0, -1, 1, 0]);
    let mut steps = [[[0; 4]; 16]; 2];
    let mut index = 0;
    while index < 16 * 4 {
        let (sides, side) = (index / 4, index % 4);
        let slot = (sides & ((1usize << side) - 1)).count_ones() as usize;
        if sides >> side & 1 == 1 {
            (steps[0][sides][slot], steps[1][sides][slot]) = (rows[side], cols[side]);
        }
        index += 1;
    }
    steps
};

/// The bordered cells, and how to step about in them.
struct Field<'a> {
    cells: &'a mut [u8],
    width: usize,
    /// [`STEPS`] as differences of indices.
    steps: [[u32; 4]; 16],
}

impl<'a> Field<'a> {
    #[inline(always)]
    fn new(cells: &'a mut [u8], width: usize) -> Self {
        let mut steps = [[0; 4]; 16];
        for index in 0..16 * 4 {
            let (sides, slot) = (index / 4, index % 4);
            steps[sides][slot] =
                (STEPS[0][sides][slot] * width as i32 + STEPS[1][sides][slot]) as u32;
        }
        Self {
            cells,
            width,
            steps,
        }
    }

    /// The cells above, left of, right of and below `at`, as a slice and their indices in it.
    #[inline(always)]
    fn around(&mut self, at: usize) -> (&mut [u8], [usize; 4]) {
        let width = self.width;
        (
            &mut self.cells[at - width..][..2 * width + 1],
            [0, width - 1, width + 1, 2 * width],
        )
    }

    /// The free sides of `at` in the low four bits, and those with the goal in the high four.
    #[inline(always)]
    fn survey(&mut self, at: usize) -> usize {
        let (cells, [up, left, right, down]) = self.around(at);
        usize::from(cells[up] | cells[left] << 1 | cells[right] << 2 | cells[down] << 3)
    }

    /// Moves the next `count` queued cells on by one step. Returns whether one lay beside the goal.
    #[inline(always)]
    fn spread(&mut self, queue: &mut Queue, count: usize) -> bool {
        let mut seen = 0;
        if count <= THIN {
            for _ in 0..count {
                let at = queue.pop();
                for to in [at - self.width, at - 1, at + 1, at + self.width] {
                    seen |= usize::from(self.cells[to]);
                    if self.cells[to] == FREE {
                        self.cells[to] = CLOSED;
                        queue.push(to);
                    }
                }
            }
        } else {
            for _ in 0..count {
                let at = queue.pop();
                let sides = self.survey(at);
                seen |= sides;
                let (cells, neighbours) = self.around(at);
                for to in neighbours {
                    cells[to] &= !FREE;
                }
                let mut gained = self.steps[sides & 15];
                for cell in &mut gained {
                    *cell = cell.wrapping_add(at as u32);
                }
                queue.push_first((sides & 15).count_ones() as usize, gained);
            }
        }
        seen >= usize::from(GOAL)
    }

    /// Takes a walker who has the grid to himself from `at` to his next choice, dead end or last
    /// step. Gives that cell and the steps to it. He needs no queue meanwhile.
    #[inline(always)]
    fn follow_corridor(&mut self, mut at: usize) -> (usize, u32) {
        let mut steps = 0;
        loop {
            let (ahead, aside) = match self.survey(at) {
                1 => (self.width.wrapping_neg(), 1),
                2 => (usize::MAX, self.width),
                4 => (1, self.width),
                8 => (self.width, 1),
                _ => return (at, steps),
            };
            let cells = &mut *self.cells;
            loop {
                at = at.wrapping_add(ahead);
                cells[at] = CLOSED;
                steps += 1;
                if cells[at.wrapping_add(ahead)] != FREE
                    || cells[at - aside] | cells[at + aside] != CLOSED
                {
                    break;
                }
            }
        }
    }
}
