//! What a judge asks: is this input valid, and are these answers right.

mod bounds;

pub use bounds::{Bound, BrokenBound, broken_bounds, broken_count};
