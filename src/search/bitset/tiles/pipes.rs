//! Reach in a pipe network, tile by tile. What a round gains is the frontier for the next.

use fearless_simd::prelude::*;

use super::planes::{Core, Planes, Played, ROUND, SIDE, TileBoard, core_of, quarters};
use super::review::Review;
use super::worklist::Worklist;
use crate::problem::{PackedAnswer, PipeView};
use crate::search::bitset::rules::{Joins, pipe_masks};

/// The plane after the three that hold the bits of the pipe types.
const REACHED: usize = 3;

#[inline(always)]
pub fn reach<S: Simd>(
    simd: S,
    planes: &mut Planes,
    worklist: &mut Worklist,
    played: &mut Played,
    case: &PipeView,
    mut review: Review,
) -> Option<PackedAnswer> {
    let board = TileBoard::new(simd);
    let PipeView {
        ref grid,
        start,
        hours,
    } = *case;
    planes.lay_out(
        simd,
        grid,
        #[inline(always)]
        |pipes| pipe_masks(pipes),
    );
    planes.insert(REACHED, start.0, start.1);
    worklist.list_around((start.0 / SIDE, start.1 / SIDE), [true; 4]);

    let (mut hour, mut count) = (1, 1);
    while hour < hours {
        let levels = ROUND.min(hours - hour);
        let visits = worklist.begin_round(played);
        for (visit, played) in played[..visits].iter_mut().enumerate() {
            let tile = worklist.tile(visit);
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
            let tile = worklist.tile(visit);
            let reached = Core::load_array(simd, reached);
            let gained = reached ^ planes.core(simd, REACHED, tile);
            planes.store(REACHED, tile, reached);
            count += gained.count_ones().reduce_sum();
            worklist.list_around(tile, quarters(gained));
        }
        if visits == 0 {
            break;
        } else if review.finds_too_thin::<S>(visits, count) {
            return None;
        }
        hour += levels;
    }
    Some(PackedAnswer::of(count))
}
