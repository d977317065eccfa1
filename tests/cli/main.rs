//! The real binary, a module for each command.

#[path = "../support/mod.rs"]
mod support;

mod bench;
mod check;
mod cluster;
mod extract;
mod generate;
mod shards;
mod show;
mod solve;
