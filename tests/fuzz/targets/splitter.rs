//! Any chunking, in memory or streamed, gives the same answers, warnings and first error.
#![no_main]

#[allow(dead_code)]
#[path = "../../support/agree.rs"]
mod agree;

libfuzzer_sys::fuzz_target!(|data: &[u8]| agree::fuzz_splitter(data));
