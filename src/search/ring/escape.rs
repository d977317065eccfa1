//! Escape from a hazard, one cell at a time.
//!
//! One queue holds both waves: the hazard's frontier, then the walker's. Working through them in
//! that order queues the next two frontiers in the same order.

use fearless_simd::{prelude::*, u8x64};

use super::field::{CLOSED, FREE, Field, GOAL};
use super::layout::{index, lay_out};
use super::queue::{Queue, Ring};
use crate::problem::{EscapeView, Glyphs, Grid, PackedAnswer};
use crate::vector::{WIDTH, find, load_cells, low_bits};

#[inline(always)]
pub fn race<S: Simd>(
    simd: S,
    cells: &mut Vec<u8>,
    ring: &mut Ring,
    case: &EscapeView,
) -> PackedAnswer {
    let EscapeView { grid, glyphs } = case;
    let (border, den, at_den) = match glyphs.den {
        Some(den) => (CLOSED, den, GOAL),
        None => (GOAL, glyphs.wall, CLOSED),
    };
    lay_out(
        simd,
        cells,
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
    let mut field = Field::new(cells, grid.cols + 1);
    let mut queue = ring.queue();
    let mut hazards = enqueue_all(simd, &mut queue, grid, glyphs.hazard);
    let mut walkers = enqueue_all(simd, &mut queue, grid, glyphs.start);

    // The hazard reaches a lone den at most once from each side, and each look is a whole pass.
    let mut looks_at_dens = if glyphs.den.is_some() { 4 } else { 0 };
    let mut second = 0;
    while walkers > 0 {
        if queue.len() == 1 {
            let (at, steps) = field.follow_corridor(simd, queue.pop());
            queue.push(at);
            second += steps;
        }
        second += 1;
        queue.make_room((5 * queue.len()).min(grid.rows * grid.cols));
        let mut is_last_chance = false;
        if field.spread(&mut queue, hazards) && looks_at_dens > 0 {
            looks_at_dens -= 1;
            is_last_chance = field.has_sealed_goals(index(grid, 0, 0)..index(grid, grid.rows, 0));
        }
        hazards = queue.len() - walkers;
        if field.spread(&mut queue, walkers) {
            return PackedAnswer::of(second);
        } else if is_last_chance {
            break;
        }
        walkers = queue.len() - hazards;
    }
    PackedAnswer::NONE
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
