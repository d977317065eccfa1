//! Many cases at once: chunks, seams, the rayon pool and order.
//!
//! Where a case starts depends on every header before it, yet there is no serial pass to find out.
//! Each chunk [guesses](guess) its first header and is [scanned](scan) from there. The [`ledger`]
//! then takes the chunks in order, and counts one only if it starts where the one before ended:
//!
//! ```text
//! chunks    |—————— 1 ——————|—————— 2 ——————|—————— 3 ——————|
//! guessed   [case][ case ][case][ case ][ case ]
//!                                              ?[ case ][ case ]     wrong: solved again
//! ledger    ————————————————————✓———————————————✗[case][ case ]
//! ```

mod api;
pub(crate) mod drive;
mod generate;
pub(crate) mod guess;
pub(crate) mod ledger;
pub(crate) mod pipeline;
mod plan;
pub(crate) mod pool;
pub(crate) mod run;
pub(crate) mod scan;
mod solved;
mod streamed;
pub(crate) mod whole;

pub use api::{Batch, Error, Summary};
pub use drive::{Report, solve};
pub use generate::{TestText, TestWriter};
pub use pipeline::in_order;
pub use plan::{Plan, available_threads};
pub use pool::{Pool, lock};
pub use run::{MAX_REPORTED, Place, Stats};
pub use solved::{Region, Solved};
