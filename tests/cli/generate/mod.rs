//! `gridwave gen`.

mod files;
mod stable;
