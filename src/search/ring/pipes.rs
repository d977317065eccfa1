//! Reach in a pipe network, one cell at a time.
//!
//! A cell's byte holds its open sides twice. The high half says where the fugitive can go from it.
//! The low half says from where he can still enter it, and is cleared when he does.

use fearless_simd::Simd;

use super::layout::{index, lay_out};
use super::queue::Ring;
use crate::problem::side::{DOWN, LEFT, OF_PIPE, RIGHT, UP};
use crate::problem::{PackedAnswer, PipeView};
use crate::vector::look_up;

const EXITS: u8 = 0xF0;

const BYTE_OF_PIPE: [u8; 16] = {
    let mut bytes = [0; 16];
    let mut pipe = 0;
    while pipe < 16 {
        bytes[pipe] = OF_PIPE[pipe & 7] << 4 | OF_PIPE[pipe & 7];
        pipe += 1;
    }
    bytes
};

#[inline(always)]
pub fn reach<S: Simd>(
    simd: S,
    cells: &mut Vec<u8>,
    ring: &mut Ring,
    case: &PipeView,
) -> PackedAnswer {
    let PipeView {
        ref grid,
        start,
        hours,
    } = *case;
    lay_out(
        simd,
        cells,
        grid,
        0,
        #[inline(always)]
        |pipes| look_up(simd, &BYTE_OF_PIPE, pipes),
    );
    let (cells, width) = (&mut cells[..], grid.cols + 1);
    let mut queue = ring.queue();
    let start = index(grid, start.0, start.1);
    cells[start] &= EXITS;
    queue.push(start);

    let mut reached = 1;
    for _ in 1..hours {
        let level = queue.len();
        if level == 0 {
            break;
        }
        queue.make_room((4 * level).min(grid.rows * grid.cols));
        for _ in 0..level {
            let at = queue.pop();
            let exits = cells[at] >> 4;
            let moves = [
                (at - width, UP, DOWN),
                (at + width, DOWN, UP),
                (at - 1, LEFT, RIGHT),
                (at + 1, RIGHT, LEFT),
            ];
            for (to, exit, entrance) in moves {
                let enters = (exits & exit != 0) & (cells[to] & entrance != 0);
                cells[to] &= EXITS | u8::from(enters).wrapping_sub(1);
                queue.push_if(enters, to);
            }
        }
        reached += queue.len();
    }
    PackedAnswer::of(reached as u32)
}
