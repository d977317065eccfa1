//! The vector reader accepts only what the tolerant one does, and reads it the same way.
#![no_main]

#[allow(dead_code)]
#[path = "../../support/agree.rs"]
mod agree;

libfuzzer_sys::fuzz_target!(|data: &[u8]| agree::fuzz_readers(data));
