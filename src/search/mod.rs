//! Cases to their answers, by the `ring` engine or the `bitset` engine.
//!
//! In an escape, hazard and walker are two waves that take turns to claim
//! free cells, the hazard first. A cell is claimed once: the hazard need not follow the walker
//! through his cells, since whatever lies behind them he reaches first.

mod bitset;
mod dead_ends;
mod engine;
mod remainder;
mod ring;
mod searcher;
mod solver;
mod trace;

pub use engine::Engine;
pub use searcher::Searcher;
pub use solver::Solver;
pub use trace::{Arrivals, Outcome, Trace};
