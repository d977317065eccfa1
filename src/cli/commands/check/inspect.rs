//! Holding one stretch of an input to the judge's rules.
//!
//! Most cases pass with one comparison, of their text with how they should have been written. Only
//! the others are gone through line by line.

use std::ops::RangeInclusive;

use gridwave::internals::{
    CaseView, Cursor, EscapeView, Format, Grid, Line, PackedAnswer, PipeView, Region, Solved, Text,
    UTF8_BOM, write_case,
};

use super::layout::{self, Content, Flaw};
use super::profile::Profile;
use super::violations::{Rule, Violation, Violations};

/// Which of the rules that can be lifted apply.
#[derive(Clone, Copy, Debug)]
pub struct Standard {
    pub checks_layout: bool,
    pub checks_count: bool,
}

/// What was found in some part of an input.
#[derive(Debug, Default)]
pub struct Findings {
    pub violations: Violations,
    pub profile: Profile,
    /// Whether more than blank lines follow the last case.
    pub has_tail_text: bool,
}

impl Findings {
    /// Takes over the findings of the part that follows.
    pub fn absorb(&mut self, later: &mut Self) {
        self.violations.absorb(&mut later.violations);
        self.profile.absorb(&later.profile);
        self.has_tail_text |= later.has_tail_text;
    }
}

impl Standard {
    pub fn inspect(self, solved: &Solved) -> Findings {
        let mut inspector = Inspector {
            standard: self,
            format: solved.preamble.format,
            text: &solved.text,
            cursor: Cursor {
                at: 0,
                line: solved.first_line,
            },
            case: None,
            found: Findings::default(),
        };
        match solved.region {
            Region::Preamble => inspector.preamble(solved),
            Region::Cases => inspector.cases(solved),
            Region::Tail => inspector.tail(),
        }
        inspector.found
    }
}

struct Inspector<'a> {
    standard: Standard,
    format: &'static Format,
    text: &'a [u8],
    /// The first line that has yet to be looked at, numbered from 1.
    cursor: Cursor,
    /// The case that is being looked at.
    case: Option<u64>,
    found: Findings,
}

impl<'a> Inspector<'a> {
    fn preamble(&mut self, solved: &Solved) {
        if let Some(rest) = self.text.strip_prefix(UTF8_BOM) {
            self.text = rest;
            if self.standard.checks_layout {
                let describe = || Violation::on_line(1, "a byte-order mark");
                self.found.violations.add(Rule::Encoding, describe);
            }
        }
        self.pass_until(solved.preamble.data_line + 1);
        let Some(count) = solved.preamble.count.filter(|_| self.format.has_count) else {
            return;
        };
        if self.standard.checks_count {
            let most = self.format.bounds.max_cases.unwrap_or(u64::MAX);
            self.bound(Rule::Count, "the number of cases", 0, count, 1..=most);
        }
        if self.standard.checks_layout {
            self.compare(format!("{count}\n").as_bytes(), 1);
        }
    }

    fn cases(&mut self, solved: &Solved) {
        let malformed = solved
            .answers
            .iter()
            .filter(|&&a| a == PackedAnswer::MALFORMED);
        let violations = &mut self.found.violations;
        violations.add_malformed(malformed.count(), &solved.errors);

        let mut wanted = Vec::new();
        solved.for_each_case(|number, line, case| {
            let answer = solved.answers[(number - solved.first_case) as usize];
            self.found.profile.add_case(case, answer);
            self.pass_until(line);
            self.case = Some(number);
            self.bounds(case);
            self.promises(case);
            if self.standard.checks_layout {
                wanted.clear();
                write_case(&mut wanted, self.format, case);
                self.compare(&wanted, 1 + case.grid().rows as u64);
            }
            self.case = None;
        });
        self.pass_until(u64::MAX);
    }

    fn tail(&mut self) {
        while let Some(line) = self.next_line() {
            if !self.pass_blank(&line) {
                self.found.has_tail_text = true;
                return;
            }
        }
    }

    fn bounds(&mut self, case: &CaseView) {
        let (grid, bounds) = (case.grid(), &self.format.bounds);
        let side = u64::from(*bounds.side.start())..=u64::from(*bounds.side.end());
        let (rows, cols, rows_at) = (grid.rows, grid.cols, usize::from(self.format.cols_first));
        let (rows_name, cols_name) = ("the number of rows", "the number of columns");
        self.bound(Rule::Rows, rows_name, rows_at, rows as u64, side.clone());
        self.bound(Rule::Cols, cols_name, 1 - rows_at, cols as u64, side);
        if let (&CaseView::Pipes(PipeView { hours, .. }), Some(most)) =
            (case, self.format.max_hours())
        {
            self.bound(Rule::Hours, "L", 4, hours.into(), 1..=most.into());
        }
    }

    /// Checks `value`, which is the number at `index` on the line at the cursor.
    fn bound(&mut self, rule: Rule, name: &str, index: usize, value: u64, to: RangeInclusive<u64>) {
        if to.contains(&value) {
            return;
        }
        let words = || match to.into_inner() {
            (least, u64::MAX) => format!("{name} is {value}, expected at least {least}"),
            (least, most) => format!("{name} is {value}, expected {least} to {most}"),
        };
        let starts_number = |line: &[u8], at: usize| {
            line[at].is_ascii_digit() && (at == 0 || !line[at - 1].is_ascii_digit())
        };
        self.add(rule, 0, |line| nth(line, index, starts_number), words);
    }

    fn promises(&mut self, case: &CaseView) {
        match *case {
            CaseView::Pipes(PipeView { grid, start, .. }) => {
                if grid.bytes[grid.offset(start.0, start.1)] == b'0' {
                    let words = || "the start is on an empty cell, expected a pipe".into();
                    self.add_at_cell(Rule::Start, start, words);
                }
            }
            CaseView::Escape(EscapeView { grid, glyphs }) => {
                self.just_one(Rule::Start, "start", &grid, glyphs.start);
                if let Some(den) = glyphs.den {
                    self.just_one(Rule::Den, "den", &grid, den);
                }
            }
        }
    }

    fn just_one(&mut self, rule: Rule, name: &str, grid: &Grid, glyph: u8) {
        let mut places = memchr::memchr_iter(glyph, &grid.bytes[..grid.span()]);
        let words = |which| move || format!("{which} {name} `{}`, expected one", glyph as char);
        if places.next().is_none() {
            self.add(rule, 0, |_| 0, words("no"));
        } else if let Some(at) = places.next() {
            let cell = (
                at / grid.row_stride,
                at % grid.row_stride / grid.cell_stride,
            );
            self.add_at_cell(rule, cell, words("a second"));
        }
    }

    /// Moves past the `lines` lines that should read `wanted`, and reports where they do not.
    fn compare(&mut self, wanted: &[u8], lines: u64) {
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
    fn pass_until(&mut self, line: u64) {
        while self.cursor.line < line
            && let Some(line) = self.next_line()
        {
            self.pass_blank(&line);
        }
    }

    /// Reports `line` if it is blank, and says whether it was.
    fn pass_blank(&mut self, line: &Line) -> bool {
        let flaw = layout::of_blank(line, self.text);
        self.flaw(line, flaw.filter(|_| self.standard.checks_layout));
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
            self.found.violations.add(rule, describe);
        }
    }

    /// Adds a violation at a cell of the case at the cursor.
    fn add_at_cell(&mut self, rule: Rule, cell: (usize, usize), words: impl FnOnce() -> String) {
        let is_cell = |line: &[u8], at: usize| {
            line[at].is_ascii_graphic() && !matches!(line[at], b',' | b';')
        };
        self.add(rule, 1 + cell.0, |line| nth(line, cell.1, is_cell), words);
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
        self.found.violations.add(rule, || {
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
