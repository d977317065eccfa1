//! Escape from a hazard, tile by tile.

use fearless_simd::prelude::*;

use super::planes::{self, Core, SIDE, core_of, quarters};
use super::{ROUND, Review, Tiles, Window};
use crate::problem::{Glyphs, Grid, Packed};
use crate::search::bitset::board::{Bits, Board};
use crate::search::bitset::rules::{Race, escape_masks};

// The planes, in the order of `escape_masks`.
const FREE: usize = 0;
const HAZARD: usize = 1;
const WALKER: usize = 2;
const DENS: usize = 3;

#[inline(always)]
pub fn race<S: Simd>(
    simd: S,
    tiles: &mut Tiles,
    grid: &Grid,
    glyphs: &Glyphs,
    mut review: Review,
) -> Option<Packed> {
    let board = Window::new(simd);
    let Tiles {
        planes,
        agenda,
        played,
    } = tiles;
    planes.lay_out(
        simd,
        grid,
        #[inline(always)]
        |cells| escape_masks(cells, glyphs),
    );
    let mut claimed = Core::splat(simd, 0);
    for tile_col in 0..grid.cols.div_ceil(SIDE) {
        for tile_row in 0..grid.rows.div_ceil(SIDE) {
            let tile = (tile_row, tile_col);
            let seeds = planes.core(simd, HAZARD, tile) | planes.core(simd, WALKER, tile);
            claimed += seeds.count_ones();
            agenda.list_around(tile, quarters(seeds));
        }
    }

    let mut second = 0;
    loop {
        let visits = agenda.begin_round(played);
        let mut last_step_at = ROUND;
        for (visit, played) in played[..visits].iter_mut().enumerate() {
            let tile = agenda.tile(visit);
            let last_step = planes::inside_margin(match glyphs.den {
                Some(_) => board.beside(planes.window(simd, DENS, tile)),
                None => planes::rim(&board, grid, tile),
            });
            let may_end = !last_step.is_empty();
            let mut race = Race {
                free: planes.window(simd, FREE, tile),
                hazard: planes.window(simd, HAZARD, tile),
                walker: planes.window(simd, WALKER, tile),
            };
            for level in 0..ROUND {
                if may_end && !(race.walker & last_step).is_empty() {
                    last_step_at = last_step_at.min(level);
                }
                race = race.step(&board);
            }
            played[FREE] = core_of(race.free).to_array();
            played[HAZARD] = core_of(race.hazard).to_array();
            played[WALKER] = core_of(race.walker).to_array();
        }
        if last_step_at < ROUND {
            return Some(Packed(second + last_step_at + 1));
        }

        let mut walkers = Core::splat(simd, 0);
        for (visit, played) in played[..visits].iter().enumerate() {
            let tile = agenda.tile(visit);
            let free = Core::load_array(simd, played[FREE]);
            let hazard = Core::load_array(simd, played[HAZARD]);
            let walker = Core::load_array(simd, played[WALKER]);
            claimed += (free ^ planes.core(simd, FREE, tile)).count_ones();
            planes.store(FREE, tile, free);
            planes.store(HAZARD, tile, hazard);
            planes.store(WALKER, tile, walker);
            walkers |= walker;
            agenda.list_around(tile, quarters(hazard | walker));
        }
        if walkers.simd_eq(0).all_true() {
            return Some(Packed::NO_ESCAPE);
        } else if review.finds_too_thin::<S>(visits, claimed.reduce_sum()) {
            return None;
        }
        second += ROUND;
    }
}
