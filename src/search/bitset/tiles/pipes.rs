//! Reach in a pipe network, tile by tile. What a round gains is the frontier for the next.

use fearless_simd::prelude::*;

use super::planes::{Core, SIDE, core_of, quarters};
use super::{ROUND, Review, Tiles, Window};
use crate::problem::{Grid, Packed};
use crate::search::bitset::rules::{Joins, pipe_masks};

/// The plane after the three that hold the bits of the pipe types.
const REACHED: usize = 3;

#[inline(always)]
pub fn reach<S: Simd>(
    simd: S,
    tiles: &mut Tiles,
    grid: &Grid,
    start: (usize, usize),
    hours: u32,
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
        |pipes| pipe_masks(pipes),
    );
    planes.insert(REACHED, start.0, start.1);
    agenda.list_around((start.0 / SIDE, start.1 / SIDE), [true; 4]);

    let (mut hour, mut count) = (1, 1);
    while hour < hours {
        let levels = ROUND.min(hours - hour);
        let visits = agenda.begin_round(played);
        for (visit, played) in played[..visits].iter_mut().enumerate() {
            let tile = agenda.tile(visit);
            let types = [
                planes.window(simd, 0, tile),
                planes.window(simd, 1, tile),
                planes.window(simd, 2, tile),
            ];
            let (joins, mut reached) =
                (Joins::of(&board, types), planes.window(simd, REACHED, tile));
            for _ in 0..levels {
                reached = joins.step(&board, reached);
            }
            played[0] = core_of(reached).to_array();
        }
        for (visit, &[reached, _]) in played[..visits].iter().enumerate() {
            let tile = agenda.tile(visit);
            let reached = Core::load_array(simd, reached);
            let gained = reached ^ planes.core(simd, REACHED, tile);
            planes.store(REACHED, tile, reached);
            count += gained.count_ones().reduce_sum();
            agenda.list_around(tile, quarters(gained));
        }
        if visits == 0 {
            break;
        } else if review.finds_too_thin::<S>(visits, count) {
            return None;
        }
        hour += levels;
    }
    Some(Packed(count))
}
