//! `gridwave show`: one case, explained.

mod image;
mod region;
mod scene;
mod sheet;
mod story;
mod terminal;

pub use terminal::{Window, picture};
