//! `gridwave show`.

mod images;
mod terminal;
