//! Solving whole inputs: through the library, and with the real binary.

#[cfg(feature = "cli")]
mod command;
mod library;
#[path = "../support/mod.rs"]
mod support;
mod texts;
