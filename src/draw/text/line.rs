//! Lines of styled text that know how wide they are.

use std::fmt::Write;

use anstyle::Style;

/// Spans of text, in which every character takes one column.
#[derive(Clone, Default)]
pub struct StyledLine {
    spans: Vec<(Style, String)>,
    width: usize,
}

impl StyledLine {
    pub fn styled(text: &str, style: Style) -> Self {
        let mut line = Self::default();
        line.push(text, style);
        line
    }

    pub fn plain(text: &str) -> Self {
        Self::styled(text, Style::new())
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn push(&mut self, text: &str, style: Style) {
        self.width += text.chars().count();
        match self.spans.last_mut() {
            Some((last, span)) if *last == style => span.push_str(text),
            _ => self.spans.push((style, text.to_owned())),
        }
    }

    /// Adds `other` so that it starts in `column`.
    pub fn put(&mut self, column: usize, other: &Self) {
        self.push(&" ".repeat(column.saturating_sub(self.width)), Style::new());
        for (style, text) in &other.spans {
            self.push(text, *style);
        }
    }

    /// Appends this line, without trailing spaces, and its end.
    pub fn write(&self, out: &mut String, colour: bool) {
        for (style, text) in &self.spans {
            let style = if colour { *style } else { Style::new() };
            write!(out, "{style}{text}{style:#}").expect("a string takes any text");
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
}

/// Sets `items` side by side, in as few lines of `width` columns as hold them.
pub fn flow(items: impl IntoIterator<Item = StyledLine>, width: usize) -> Vec<StyledLine> {
    const GAP: usize = 3;
    let mut lines: Vec<StyledLine> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width + GAP + item.width <= width => {
                line.put(line.width + GAP, &item);
            }
            _ => lines.push(item),
        }
    }
    lines
}
