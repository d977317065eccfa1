//! Moving a wave through a maze whose dead ends are gone.
//!
//! Nearly every cell of it has just one way on. A branch on that is then well predicted, and such a
//! cell needs no more than one claim, and one entry in the queue in place of its own.

use std::cell::Cell;

use super::field::{CLOSED, Field};
use super::queue::Queue;
use crate::vector::prefetch;

pub struct Maze {
    /// By a cell's free sides, the step to the only one; or 0.
    steps: [i32; 256],
}

impl Maze {
    pub fn new(width: usize) -> Self {
        let mut steps = [0; 256];
        (steps[1], steps[2], steps[4], steps[8]) = (-(width as i32), -1, 1, width as i32);
        Self { steps }
    }

    /// Does what [`Field::spread`] does.
    #[inline(always)]
    pub fn spread(&self, field: &mut Field, queue: &mut Queue, mut count: usize) -> bool {
        let mut is_at_goal = false;
        while count > 0 {
            let (cells, width) = (&mut *field.cells, field.width);
            count -= queue.replace(count, |from, to| self.step(cells, width, from, to));
            if count > 0 {
                is_at_goal |= field.spread_wide(queue, 1);
                count -= 1;
            }
        }
        is_at_goal
    }

    /// Puts in `to` the one way on from each cell of `from`, for as long as there is just one, and
    /// gives how many cells that was. As a function of its own, it has registers enough.
    #[inline(never)]
    fn step(&self, cells: &mut [u8], width: usize, from: &[Cell<u32>], to: &[Cell<u32>]) -> usize {
        let len = from.len().min(to.len());
        for index in 0..len {
            let at = from[index].get() as usize;
            let around = [
                at.wrapping_sub(width),
                at.wrapping_sub(1),
                at + 1,
                at + width,
            ];
            let [up, left, right, down] = around.map(|at| usize::from(cells[at]));
            let step = self.steps[((up + 2 * left) + 4 * (right + 2 * down)) % 256] as usize;
            if step == 0 {
                return index;
            }
            let next = at.wrapping_add(step);
            cells[next] = CLOSED;
            prefetch(cells, next.wrapping_add(step));
            to[index].set(next as u32);
        }
        len
    }
}
