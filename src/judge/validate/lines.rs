//! Going through text line by line, and placing violations in it.

use super::layout::{self, Content, Flaw};
use super::violations::{Rule, Violation, Violations};
use crate::parse::{Cursor, Line, Text};
use crate::problem::Point;

/// Some text, gone through line by line.
pub struct Lines<'a> {
    pub is_loose: bool,
    pub text: &'a [u8],
    /// The first line that has yet to be looked at.
    pub cursor: Cursor,
    /// The index in its segment of the case that this is.
    pub case: Option<u64>,
    pub violations: &'a mut Violations,
}

impl<'a> Lines<'a> {
    /// Moves past the `lines` lines that should read `wanted`, and reports where they do not.
    pub fn compare(&mut self, wanted: &[u8], lines: u64) {
        if self.text[self.cursor.at..].starts_with(wanted) {
            self.cursor.at += wanted.len();
            self.cursor.line += lines;
            return;
        }
        let (mut content, mut from) = (Content::Numbers, 0);
        for end in memchr::memchr_iter(b'\n', wanted) {
            while let Some(line) = self.next_line() {
                if !self.pass_blank(&line) {
                    let wanted = &wanted[from..end];
                    self.flaw(&line, layout::of_values(line.bytes, wanted, content));
                    self.flaw(&line, layout::of_end(&line, self.text));
                    break;
                }
            }
            (content, from) = (Content::Cells, end + 1);
        }
    }

    /// Moves to `line`, over blank lines and over lines that are dealt with elsewhere.
    pub fn pass_until(&mut self, line: u64) {
        while self.cursor.line < line
            && let Some(line) = self.next_line()
        {
            self.pass_blank(&line);
        }
    }

    /// Reports `line` if it is blank, and says whether it was.
    fn pass_blank(&mut self, line: &Line) -> bool {
        let flaw = layout::of_blank(line, self.text);
        self.flaw(line, flaw.filter(|_| !self.is_loose));
        flaw.is_some()
    }

    fn next_line(&mut self) -> Option<Line<'a>> {
        let line = line_at(self.text, self.cursor)?;
        self.cursor = line.next;
        Some(line)
    }

    fn flaw(&mut self, line: &Line, flaw: Option<Flaw>) {
        if let Some((rule, at, words)) = flaw {
            let describe = || Violation::at(line.start.line, line.bytes, at, self.case, words);
            self.violations.add(rule, describe);
        }
    }

    /// Adds a violation at the number that has `index` on the line at the cursor.
    pub fn add_at_number(&mut self, rule: Rule, index: usize, words: impl FnOnce() -> String) {
        let starts_number = |line: &[u8], at: usize| {
            line[at].is_ascii_digit() && (at == 0 || !line[at - 1].is_ascii_digit())
        };
        self.add(rule, 0, |line| nth(line, index, starts_number), words);
    }

    /// Adds a violation at a cell of the case at the cursor, or else at its header.
    pub fn add_at_cell(&mut self, rule: Rule, cell: Option<Point>, words: impl FnOnce() -> String) {
        let is_cell = |line: &[u8], at: usize| {
            line[at].is_ascii_graphic() && !matches!(line[at], b',' | b';')
        };
        match cell {
            Some((row, col)) => self.add(rule, 1 + row, |line| nth(line, col, is_cell), words),
            None => self.add(rule, 0, |_| 0, words),
        }
    }

    /// Adds a violation `down` filled lines below the cursor, at the offset that `place` finds.
    fn add(
        &mut self,
        rule: Rule,
        down: usize,
        place: impl FnOnce(&[u8]) -> usize,
        words: impl FnOnce() -> String,
    ) {
        let (text, cursor, case) = (self.text, self.cursor, self.case);
        self.violations.add(rule, || {
            let lines = std::iter::successors(line_at(text, cursor), |l| line_at(text, l.next));
            let line = lines.filter(|line| !line.is_blank()).nth(down);
            let (line, bytes) = line.map_or((cursor.line, &[][..]), |l| (l.start.line, l.bytes));
            Violation::at(line, bytes, place(bytes), case, words())
        });
    }
}

fn line_at(text: &[u8], cursor: Cursor) -> Option<Line<'_>> {
    Text::whole(text).line(cursor, usize::MAX).ok()?
}

/// The offset of the value at `index` in `line`, given what it is for a value to start somewhere.
fn nth(line: &[u8], index: usize, starts_at: impl Fn(&[u8], usize) -> bool) -> usize {
    let mut starts = (0..line.len()).filter(|&at| starts_at(line, at));
    starts.nth(index).unwrap_or(0)
}
