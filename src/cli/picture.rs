//! Cases drawn as text for stdout.

use anstream::{AutoStream, ColorChoice};
use gridwave::internals::Format;
use gridwave::{Case, Problem};

use crate::commands::show::{Window, picture};

/// `case` as part of a longer report, so of a bounded size even where stdout is no terminal.
pub fn in_report(case: &Case, problem: Problem) -> String {
    let colour = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    let window = Window::of_stdout().or(Some(Window::STANDARD));
    picture(case, Format::of(problem), None, window, colour)
}
