//! Where results go and what they look like.

mod answers;
mod case_text;
mod file;

pub use answers::{AnswerFormat, write_judge, write_judge_line};
pub use case_text::write_case;
pub use file::{Draft, Target, partial_path};
