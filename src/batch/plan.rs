//! Everything that a run is told.

use std::num::NonZero;
use std::ops::RangeInclusive;

use fearless_simd::Level;

use crate::problem::Problem;
use crate::search::Engine;

/// What to do with an input.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The problem; detected if `None`.
    pub problem: Option<Problem>,
    /// The engine; `None` only reads the cases, and their answers mean nothing.
    pub engine: Option<Engine>,
    /// How many threads solve, the calling one included.
    pub threads: usize,
    /// Whether to pass over malformed cases whose extent is known.
    pub keep_going: bool,
    /// Whether to note the line and size of each case.
    pub places: bool,
    /// The cases whose text is wanted. Text outside the cases counts as case 0.
    pub text_of: Option<RangeInclusive<u64>>,
    /// The case after which to stop, without looking at any that follow.
    pub last_case: Option<u64>,
    /// The size of a chunk; chosen to suit the input if `None`. It never changes a result.
    pub chunk_bytes: Option<usize>,
    /// After how many chunks the workers are told what has been verified. Above 1, even a single
    /// thread must guess as one of many would, and does so repeatably. It never changes a result.
    pub news_interval: NonZero<u64>,
    /// The vector instructions to use. They never change a result.
    pub level: Level,
}

impl Plan {
    /// More threads than any machine has cores; each one costs memory.
    pub const MAX_THREADS: usize = 4096;
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            problem: None,
            engine: Some(Engine::Auto),
            threads: available_threads(),
            keep_going: false,
            places: false,
            text_of: None,
            last_case: None,
            chunk_bytes: None,
            news_interval: NonZero::<u64>::MIN,
            level: Level::new(),
        }
    }
}

/// How many threads this process can run at once.
pub fn available_threads() -> usize {
    // Finding out reads several files, which would show in a run over thousands of inputs.
    static THREADS: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    *THREADS.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get))
}
