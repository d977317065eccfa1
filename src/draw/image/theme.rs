//! The colours of pictures. Blue against orange stays apart under the common colour blindnesses.

use super::drawing::{Colour, blend};

const fn hex(rgb: u32) -> Colour {
    [(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8]
}

pub const BACKGROUND: Colour = hex(0x0d1321);
pub const TEXT: Colour = hex(0xe8edf5);
pub const FAINT_TEXT: Colour = hex(0x8d9ab0);
pub const FLOOR: Colour = hex(0x182236);
/// Walls, and pipes that are not reached.
pub const WALL: Colour = hex(0x555c6b);
pub const DEN: Colour = hex(0x4ade80);
pub const ROUTE: Colour = hex(0xfff3c4);
pub const CUT: Colour = hex(0xff2d6f);
pub const HAZARD_TEXT: Colour = hex(0xffc08a);

/// The colours of a wave, from its wake to its front.
#[derive(Clone, Copy)]
pub struct Ramp([Colour; 3]);

pub const WALKER: Ramp = Ramp([hex(0x173f73), hex(0x1c6fb8), hex(0x5ad1fa)]);
pub const HAZARD: Ramp = Ramp([hex(0x6b1f1f), hex(0xc2411a), hex(0xffb03a)]);
pub const PIPE: Ramp = Ramp([hex(0x3b82f6), hex(0x22c7e6), hex(0xb5f7e4)]);

impl Ramp {
    /// Few shades keep files small, and a GIF within its 256 colours.
    const SHADES: u64 = 12;

    pub fn middle(self) -> Colour {
        self.0[1]
    }

    /// The colour of a cell `age` behind the front, where the wave takes `fade` to pass.
    pub fn shade(self, age: u32, fade: u32) -> Colour {
        let steps = (u64::from(age) * Self::SHADES / u64::from(fade.max(1))).min(Self::SHADES);
        let [wake, middle, front] = self.0;
        match steps * 510 / Self::SHADES {
            share @ ..=255 => blend(front, middle, share as u8),
            share => blend(middle, wake, (share - 255) as u8),
        }
    }
}

/// The colour of text that stands out from `behind`.
pub fn ink_on(behind: Colour) -> Colour {
    let [red, green, blue] = behind.map(u32::from);
    if 3 * red + 6 * green + blue > 1300 {
        BACKGROUND
    } else {
        TEXT
    }
}
