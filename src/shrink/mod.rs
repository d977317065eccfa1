//! From a caller's [`Program`] to a small input on which it fails.
//!
//! ```text
//! rounds ─┬─► hunt ─► shrinker ─► lab ─► confirm
//! given ──┘    │     edits, shake  │        │
//!              └────────────────► tester ◄──┘
//! ```
//!
//! A family supplies a file like [`pipes`] and [`escape`], and its arms in [`case`].

mod bar;
mod case;
mod confirm;
mod edit;
mod edits;
mod escape;
mod given;
mod grid;
mod hunt;
mod lab;
mod pipes;
mod race;
mod rounds;
mod run;
mod shake;
mod shrinker;
mod tester;
mod trial;

pub use confirm::Remark;
pub use rounds::Round;
pub use run::{ProgramRun, Verdict};
pub use tester::{Program, Reply, Tester};
pub use trial::Trial;
