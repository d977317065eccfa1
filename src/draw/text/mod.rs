//! A scene in characters. They alone tell everything; colour only repeats them.

mod escape;
mod legend;
mod line;
mod options;
mod page;
mod panel;
mod pipes;
mod view;

pub use options::TextOptions;
pub use page::draw;
