//! A network that looks up every entry of a solution's pipe table.
//!
//! A trunk carries branches, and from the branches hang probes: a pipe, and beside or below it
//! a second cell to which no other way leads. So each probe adds one to the answer exactly when
//! its pair connects, and no loop can hide a wrong entry.
//!
//! ```text
//! ─┼──┼─┼─┼──┼─
//! ┐│  └┘│ │ ─┘
//!       │ ┌
//! ```
//!
//! Seven pipes can face four sides, where any of eight cells can lie: 224 pairs. A scene holds 56
//! within 19 steps of its centre, and its four quarter turns hold them all.

use super::laying::{lay, step};
use crate::generate::dice::Dice;
use crate::generate::sheet::Sheet;
use crate::problem::Point;
use crate::problem::side::{DOWN, LEFT, OF_PIPE, RIGHT, UP};

const ALL: u8 = UP | DOWN | LEFT | RIGHT;

/// A pipe that is entered from above, and the side on which it is probed.
const FACINGS: [(u8, u8); 7] = [
    (ALL, LEFT),
    (UP | DOWN, LEFT),
    (UP | DOWN, DOWN),
    (UP | RIGHT, LEFT),
    (UP | RIGHT, DOWN),
    (UP | RIGHT, RIGHT),
    (UP | LEFT, LEFT),
];

/// The most steps from the centre to where a probe hangs: two more must fit in 20 hours.
const REACH: isize = 17;
/// Between branches, and between the probes of a branch.
const GAP: usize = 3;

pub fn draw(sheet: &mut Sheet, centre: Point, dice: &mut Dice) {
    let mut probes: [_; 56] = std::array::from_fn(|at| (FACINGS[at / 8], OF_PIPE[at % 8]));
    dice.shuffle(&mut probes);
    let mut unused = &mut probes[..];

    sheet.cells.fill(0);
    for down in -REACH..=REACH {
        lay(sheet, centre, (down, 0), UP | DOWN);
    }
    for branch in -4..=4_isize {
        let down = branch * GAP as isize;
        let length = REACH - down.abs();
        for right in -length..=length {
            lay(
                sheet,
                centre,
                (down, right),
                if right == 0 { ALL } else { LEFT | RIGHT },
            );
        }
        // Staggered, so that no probe hangs down onto a cross of the next branch.
        let hooks = (2 + branch.abs() % 2..=length).step_by(GAP);
        let mut hooks: Vec<_> = hooks.flat_map(|right| [-right, right]).collect();
        hooks.sort_unstable();
        let (probes, later) = unused.split_at_mut(hooks.len().min(unused.len()));
        unused = later;
        // Two probes that faced each other could touch.
        probes.sort_by_key(|&((_, side), _)| side == RIGHT);
        for (right, &((first, side), second)) in hooks.into_iter().zip(&*probes) {
            let beside = step(side);
            lay(sheet, centre, (down, right), ALL);
            lay(sheet, centre, (down + 1, right), first);
            lay(
                sheet,
                centre,
                (down + 1 + beside.0, right + beside.1),
                second,
            );
        }
    }
}
