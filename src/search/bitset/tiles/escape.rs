//! Escape from a hazard, tile by tile.

use fearless_simd::prelude::*;

use super::planes::{self, Core, Planes, Played, ROUND, SIDE, TileBoard, core_of, quarters};
use super::review::Review;
use super::worklist::Worklist;
use crate::problem::{EscapeView, PackedAnswer};
use crate::search::bitset::board::{Bits, Board};
use crate::search::bitset::rules::{Race, escape_masks};

// A cell is free, on one of the two frontiers, or closed, so two planes hold the whole race.
/// The cells that are free or on the hazard's frontier.
const FREE_OR_HAZARD: usize = 0;
/// The cells on either frontier.
const FRONTIERS: usize = 1;
const DENS: usize = 2;

#[inline(always)]
pub fn race<S: Simd>(
    simd: S,
    planes: &mut Planes,
    worklist: &mut Worklist,
    played: &mut Played,
    case: &EscapeView,
    mut review: Review,
) -> Option<PackedAnswer> {
    let board = TileBoard::new(simd);
    let EscapeView { grid, glyphs } = case;
    planes.lay_out(
        simd,
        grid,
        #[inline(always)]
        |cells| {
            let [floor, hazards, starts, dens] = escape_masks(cells, glyphs);
            [floor | hazards, hazards | starts, dens]
        },
    );
    let mut claimed = Core::splat(simd, 0);
    for tile_col in 0..grid.cols.div_ceil(SIDE) {
        for tile_row in 0..grid.rows.div_ceil(SIDE) {
            let tile = (tile_row, tile_col);
            let seeds = planes.core(simd, FRONTIERS, tile);
            claimed += seeds.count_ones();
            worklist.list_around(tile, quarters(seeds));
        }
    }

    let mut second = 0;
    loop {
        let visits = worklist.begin_round(played);
        let mut last_step_at = ROUND;
        for (visit, played) in played[..visits].iter_mut().enumerate() {
            let tile = worklist.tile(visit);
            let last_step = planes::inside_margin(match glyphs.den {
                Some(_) => board.beside(planes.window(simd, DENS, tile)),
                None => planes::rim(&board, grid, tile),
            });
            let may_end = !last_step.is_empty();
            let free_or_hazard = planes.window(simd, FREE_OR_HAZARD, tile);
            let frontiers = planes.window(simd, FRONTIERS, tile);
            let mut race = Race {
                free: free_or_hazard & !frontiers,
                hazard: free_or_hazard & frontiers,
                walker: frontiers & !free_or_hazard,
            };
            for level in 0..ROUND {
                if may_end && !(race.walker & last_step).is_empty() {
                    last_step_at = last_step_at.min(level);
                }
                race = race.step(&board);
            }
            played[FREE_OR_HAZARD] = core_of(race.free | race.hazard).to_array();
            played[FRONTIERS] = core_of(race.hazard | race.walker).to_array();
        }
        if last_step_at < ROUND {
            return Some(PackedAnswer::of(second + last_step_at + 1));
        }

        let mut walkers = Core::splat(simd, 0);
        for (visit, played) in played[..visits].iter().enumerate() {
            let tile = worklist.tile(visit);
            let free_or_hazard = Core::load_array(simd, played[FREE_OR_HAZARD]);
            let frontiers = Core::load_array(simd, played[FRONTIERS]);
            claimed += (free_or_hazard ^ planes.core(simd, FREE_OR_HAZARD, tile)).count_ones();
            planes.store(FREE_OR_HAZARD, tile, free_or_hazard);
            planes.store(FRONTIERS, tile, frontiers);
            walkers |= frontiers & !free_or_hazard;
            worklist.list_around(tile, quarters(frontiers));
        }
        if walkers.simd_eq(0).all_true() {
            return Some(PackedAnswer::NONE);
        } else if review.finds_too_thin::<S>(visits, claimed.reduce_sum()) {
            return None;
        }
        second += ROUND;
    }
}
