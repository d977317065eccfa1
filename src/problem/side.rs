//! The four sides of a cell, as bits.

/// Towards the row above.
pub const UP: u8 = 1;
/// Towards the row below.
pub const DOWN: u8 = 2;
/// Towards the column before.
pub const LEFT: u8 = 4;
/// Towards the column after.
pub const RIGHT: u8 = 8;

/// The open sides of pipe types 0 to 7: none, `┼`, `│`, `─`, `└`, `┌`, `┐`, `┘`.
pub const OF_PIPE: [u8; 8] = [
    0,
    UP | DOWN | LEFT | RIGHT,
    UP | DOWN,
    LEFT | RIGHT,
    UP | RIGHT,
    DOWN | RIGHT,
    DOWN | LEFT,
    UP | LEFT,
];
