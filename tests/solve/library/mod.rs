//! The readers, the splitter and the pipeline, in this process.

mod datasets;
mod memory;
mod readers;
mod splitting;
mod streams;
