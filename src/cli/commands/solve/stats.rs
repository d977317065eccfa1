//! What `--stats` prints.

use std::time::Duration;

use gridwave::Stats;
use gridwave::internals::{Level, level_name};

use crate::message;

pub fn print(stats: &Stats, time: Duration) {
    let Stats {
        cases,
        malformed,
        by_ring,
        by_tolerant,
        bytes,
        chunks,
        chunks_again,
        ..
    } = *stats;
    let (seconds, answered) = (time.as_secs_f64(), cases - malformed);
    message::say(format_args!(
        "cases    {cases}\n\
         bytes    {bytes}\n\
         time     {seconds:.3} s\n\
         speed    {:.2} GB/s, {:.0} cases/s\n\
         engines  bitset {}, ring {by_ring}\n\
         readers  vector {}, tolerant {by_tolerant}\n\
         chunks   {chunks}, solved again {chunks_again}\n\
         vectors  {}",
        bytes as f64 / 1e9 / seconds,
        cases as f64 / seconds,
        answered - by_ring,
        answered - by_tolerant,
        level_name(Level::new()),
    ));
}
