//! Each stage of solving by itself, on text that is in memory.
//!
//! `cargo bench -- engines/ring` runs those whose names match. For the whole, see `gridwave bench`.

mod engines;
mod formatting;
mod readers;
mod sample;
mod splitting;

use std::time::Duration;

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    readers::bench(&mut criterion);
    engines::bench(&mut criterion);
    splitting::bench(&mut criterion);
    formatting::bench(&mut criterion);
    criterion.final_summary();
}
