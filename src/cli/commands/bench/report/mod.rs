//! The figures of a benchmark: stored, as a table, and as a chart.

pub mod chart;
mod figures;
mod machine;
pub mod table;

pub use figures::Figures;
