//! Whether the frontier is too thin for tiles.

use fearless_simd::Simd;

use super::planes::{ROUND, TileBoard};
use crate::search::bitset::board::Board;

/// Visits before the first comparison with the ring engine.
const FIRST_REVIEW: u64 = 64;

/// Compares the search so far with what the ring engine would have spent on it.
pub struct Review {
    visits: u64,
    first_at: u64,
}

impl Review {
    pub fn new(may_give_up: bool) -> Self {
        let first_at = if may_give_up { FIRST_REVIEW } else { u64::MAX };
        Self {
            visits: 0,
            first_at,
        }
    }

    #[inline(always)]
    pub fn finds_too_thin<S: Simd>(&mut self, new_visits: usize, claimed: u32) -> bool {
        self.visits += new_visits as u64;
        if self.visits < self.first_at {
            return false;
        }
        // Half of a visit is bookkeeping, which costs the same at any vector level.
        let visit_cost = ROUND * (1 + TileBoard::<S>::LEVEL_COST) / 2;
        u64::from(claimed) < self.visits * u64::from(visit_cost)
    }
}
