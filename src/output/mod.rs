//! Where results go and what they look like.

mod case_text;

pub use case_text::write_case;
