//! What is asked: the two kinds of case, their answers, and the judge formats they come in.

mod answer;
mod case;
mod format;
mod view;

pub use answer::{Answer, Packed};
pub use case::{Case, CaseError, Cell, EscapeCase, Goal, PipeCase};
pub use format::{Bounds, Format, Glyphs, Problem, UnknownProblem};
pub use view::{CaseView, Grid};

/// The most cells a case may have, in any shape.
pub const MAX_CELLS: u64 = 1 << 30;
/// The largest `L` of a pipe case.
pub const MAX_HOURS: u64 = i32::MAX as u64;

/// The sides on which a pipe is open, as bits.
pub mod opening {
    /// Towards the row above.
    pub const UP: u8 = 1;
    /// Towards the row below.
    pub const DOWN: u8 = 2;
    /// Towards the column before.
    pub const LEFT: u8 = 4;
    /// Towards the column after.
    pub const RIGHT: u8 = 8;

    /// The openings of pipe types 0 to 7: none, `┼`, `│`, `─`, `└`, `┌`, `┐`, `┘`.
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
}
