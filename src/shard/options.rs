//! What all the shards of an input must agree on.

use crate::batch::{Batch, Config};
use crate::problem::Problem;

/// The options that affect answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The problem; detected if `None`.
    pub problem: Option<Problem>,
    /// Whether to pass over malformed cases whose extent is known.
    pub keep_going: bool,
}

impl Options {
    /// The settings of `batch` with these options in place of its own, for all of an input.
    pub(super) fn apply(self, batch: &Batch) -> Config {
        Config {
            problem: self.problem,
            keep_going: self.keep_going,
            ..batch.config.for_every_case()
        }
    }
}
