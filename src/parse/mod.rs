//! Bytes to one case, or to a located error.
//!
//! Two readers share one definition. The [`tolerant`] one defines the format and is the only source
//! of messages. The [`regular`] one checks a regular case with vector instructions and leaves it
//! where it lies, or declines and leaves it to the other.

mod cursor;
mod detect;
mod error;
mod explain;
mod fault;
mod header;
mod lines;
mod preamble;
mod reader;
mod regular;
mod row;
mod tail;
mod tolerant;
mod values;
mod warning;

pub use cursor::Cursor;
pub use error::{Details, InputError};
pub use explain::{Context, explain};
pub use fault::{Cause, Fault, Halt};
pub use header::Header;
pub use lines::{CTRL_Z, LINE_LIMIT, Line, Text, row_limit};
pub use preamble::{Preamble, PreambleReader, UTF8_BOM};
pub use reader::{Parsed, Reader};
pub(crate) use regular::{Cells, EscapeCells, PipeCells, read_regular, with_cells};
pub use row::is_any_row;
pub use tail::{TailReader, ends_uncounted_cases, is_extra_row};
pub use tolerant::skip_bad_case;
pub use warning::{Tally, Warning, WarningKind};
