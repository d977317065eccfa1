//! The subcommands. Each has its `Args` and a `run`.

pub mod bench;
pub mod check;
pub mod cluster;
pub mod completions;
pub mod extract;
pub mod generate;
pub mod merge;
pub mod shard;
pub mod show;
pub mod solve;
pub mod stress;
