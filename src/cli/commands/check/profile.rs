//! What a set of cases is like: sizes, answers, and which of the judge's bounds it puts to the test.

use std::collections::BTreeMap;
use std::fmt;

use gridwave::internals::{CaseView, Format, PackedAnswer, PipeView};

use crate::message::counted;

/// The least, the greatest and the mean of some numbers.
#[derive(Clone, Copy, Debug, Default)]
struct Spread {
    count: u64,
    sum: u64,
    least: u64,
    most: u64,
}

impl Spread {
    fn add(&mut self, value: u64) {
        self.absorb(Self {
            count: 1,
            sum: value,
            least: value,
            most: value,
        });
    }

    fn absorb(&mut self, other: Self) {
        if self.count == 0 {
            *self = other;
        } else if other.count > 0 {
            self.count += other.count;
            self.sum = self.sum.saturating_add(other.sum);
            self.least = self.least.min(other.least);
            self.most = self.most.max(other.most);
        }
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most {
            return write!(f, "{}", self.least);
        }
        let mean = self.sum as f64 / self.count as f64;
        write!(f, "{} to {}, mean {mean:.1}", self.least, self.most)
    }
}

/// The well-formed cases of one problem, summed up.
#[derive(Debug, Default)]
pub struct Profile {
    cases_per_file: Spread,
    rows: Spread,
    cols: Spread,
    hours: Spread,
    most_cells: u64,
    no_escape: u64,
    /// How often each answer occurs. It stays small: `n` different answers take `n² / 2` cells.
    answers: BTreeMap<u32, u64>,
}

impl Profile {
    pub fn add_file(&mut self, cases: u64) {
        self.cases_per_file.add(cases);
    }

    pub fn add_case(&mut self, case: &CaseView, answer: PackedAnswer) {
        let (rows, cols) = (case.grid().rows as u64, case.grid().cols as u64);
        self.rows.add(rows);
        self.cols.add(cols);
        self.most_cells = self.most_cells.max(rows * cols);
        if let &CaseView::Pipes(PipeView { hours, .. }) = case {
            self.hours.add(hours.into());
        }
        match answer.number() {
            None => self.no_escape += 1,
            Some(value) => *self.answers.entry(value).or_default() += 1,
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        self.cases_per_file.absorb(other.cases_per_file);
        self.rows.absorb(other.rows);
        self.cols.absorb(other.cols);
        self.hours.absorb(other.hours);
        self.most_cells = self.most_cells.max(other.most_cells);
        self.no_escape += other.no_escape;
        for (&value, count) in &other.answers {
            *self.answers.entry(value).or_default() += count;
        }
    }

    /// A paragraph for the user; nothing if there are no cases.
    pub fn describe(&self, format: &Format) -> String {
        let (cases, files) = (self.rows.count, self.cases_per_file.count);
        if cases == 0 {
            return String::new();
        }
        let mut text = format!("\n{}: {}", format.name, counted(cases, "case"));
        if files > 1 {
            text += &format!(" in {files} inputs");
        }
        let mut row = |label: &str, value: String| {
            if !value.is_empty() {
                text += &format!("\n  {label:<12} {value}");
            }
        };
        row("rows", self.rows.to_string());
        row("columns", self.cols.to_string());
        if format.is_pipes() {
            row("L", self.hours.to_string());
        }
        row("answers", self.describe_answers());
        if !format.is_pipes() {
            let share = 100.0 * self.no_escape as f64 / cases as f64;
            row("no escape", format!("{} ({share:.1}%)", self.no_escape));
        }
        let bounds = self.bounds(format);
        for (label, wanted) in [("reached", true), ("not reached", false)] {
            let bounds = bounds
                .iter()
                .filter(|(_, is_reached)| *is_reached == wanted);
            let names: Vec<&str> = bounds.map(|(name, _)| name.as_str()).collect();
            row(label, names.join(", "));
        }
        text + "\n"
    }

    fn describe_answers(&self) -> String {
        let count: u64 = self.answers.values().sum();
        let quartile = |quarters: u64| {
            let mut so_far = 0;
            let reached = self.answers.iter().find(|&(_, times)| {
                so_far += times;
                4 * so_far >= quarters * count
            });
            reached.map_or(0, |(&value, _)| value)
        };
        let [least, lower, median, upper, most] = [0, 1, 2, 3, 4].map(quartile);
        match self.answers.len() {
            0 => String::new(),
            1 => least.to_string(),
            different => format!(
                "{least} to {most}, quartiles {lower}, {median}, {upper}; {different} different"
            ),
        }
    }

    /// Each of the judge's bounds, and whether some case reaches or passes it.
    fn bounds(&self, format: &Format) -> Vec<(String, bool)> {
        let side = &format.bounds.side;
        let (shortest, longest) = (u64::from(*side.start()), u64::from(*side.end()));
        let mut bounds = Vec::new();
        if let Some(most) = format.bounds.max_cases.filter(|_| format.has_count) {
            bounds.push((format!("T = {most}"), self.cases_per_file.most >= most));
        }
        let mut both_ends = |name: &str, spread: Spread, least: u64, most: u64| {
            bounds.push((format!("{name} = {least}"), spread.least <= least));
            bounds.push((format!("{name} = {most}"), spread.most >= most));
        };
        both_ends("rows", self.rows, shortest, longest);
        both_ends("columns", self.cols, shortest, longest);
        if let Some(most) = format.max_hours() {
            both_ends("L", self.hours, 1, most.into());
        }
        let is_filled = self.most_cells >= longest * longest;
        bounds.push((format!("a {longest}x{longest} grid"), is_filled));
        bounds
    }
}
