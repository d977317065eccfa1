//! What a set of cases is like: sizes, answers, and which of the judge's bounds it puts to the test.

use std::collections::BTreeMap;
use std::fmt;

use crate::problem::{CaseView, Family, Format, PackedAnswer, Problem};
use crate::text::counted;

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
        self.merge(Self {
            count: 1,
            sum: value,
            least: value,
            most: value,
        });
    }

    fn merge(&mut self, other: Self) {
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

/// What some well-formed cases add up to.
#[derive(Clone, Debug, Default)]
pub struct Census {
    rows: Spread,
    cols: Spread,
    /// Of those that have an `L`.
    hours: Spread,
    most_cells: u64,
    no_answer: u64,
    /// How often each answer occurs. It stays small: `n` different answers take `n² / 2` cells.
    answers: BTreeMap<u32, u64>,
}

impl Census {
    pub fn add(&mut self, case: &CaseView, answer: PackedAnswer) {
        let (rows, cols) = (case.grid().rows as u64, case.grid().cols as u64);
        self.rows.add(rows);
        self.cols.add(cols);
        self.most_cells = self.most_cells.max(rows * cols);
        match case {
            CaseView::Pipes(case) => self.hours.add(case.hours.into()),
            CaseView::Escape(_) => {}
        }
        match answer.number() {
            None => self.no_answer += 1,
            Some(value) => *self.answers.entry(value).or_default() += 1,
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.rows.merge(other.rows);
        self.cols.merge(other.cols);
        self.hours.merge(other.hours);
        self.most_cells = self.most_cells.max(other.most_cells);
        self.no_answer += other.no_answer;
        for (&value, count) in &other.answers {
            *self.answers.entry(value).or_default() += count;
        }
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
}

/// What the well-formed cases of one problem are like: their sizes and answers, and which of the
/// judge's bounds they reach. It displays as a paragraph for people.
///
/// ```
/// use gridwave::{Batch, Input, Problem, Validator};
///
/// let profile_of = |text: &str| {
///     let found = Validator::new().validate(&Batch::new(), Input::from_bytes(text.as_bytes()));
///     found.unwrap().profile.unwrap()
/// };
/// let mut profile = profile_of("1 2\nSD\n");
/// assert!(profile.merge(&profile_of("1 3\nSXD\n")));
/// assert_eq!((profile.problem(), profile.cases()), (Problem::Boj3055, 2));
/// assert!(profile.to_string().contains("no escape    1 (50.0%)"));
/// ```
#[derive(Clone, Debug)]
pub struct Profile {
    problem: Problem,
    cases_per_input: Spread,
    census: Census,
}

impl Profile {
    pub(super) fn of_input(problem: Problem, cases: u64, census: Census) -> Self {
        let mut cases_per_input = Spread::default();
        cases_per_input.add(cases);
        Self {
            problem,
            cases_per_input,
            census,
        }
    }

    /// The problem.
    pub fn problem(&self) -> Problem {
        self.problem
    }

    /// How many cases it covers.
    pub fn cases(&self) -> u64 {
        self.census.rows.count
    }

    /// Adds the cases of `other` if it is of the same problem, and says whether it is.
    #[must_use]
    pub fn merge(&mut self, other: &Self) -> bool {
        if self.problem == other.problem {
            self.cases_per_input.merge(other.cases_per_input);
            self.census.merge(&other.census);
        }
        self.problem == other.problem
    }

    /// Each of the judge's bounds, and whether some case reaches or passes it.
    fn bounds(&self, format: &Format) -> Vec<(String, bool)> {
        let (side, census) = (&format.bounds.side, &self.census);
        let (shortest, longest) = (u64::from(*side.start()), u64::from(*side.end()));
        let mut bounds = Vec::new();
        if let Some(most) = format.bounds.max_cases.filter(|_| format.has_count) {
            bounds.push((format!("T = {most}"), self.cases_per_input.most >= most));
        }
        let mut both_ends = |name: &str, spread: Spread, least: u64, most: u64| {
            bounds.push((format!("{name} = {least}"), spread.least <= least));
            bounds.push((format!("{name} = {most}"), spread.most >= most));
        };
        both_ends("rows", census.rows, shortest, longest);
        both_ends("columns", census.cols, shortest, longest);
        match format.family {
            Family::Pipes { max_hours } => both_ends("L", census.hours, 1, max_hours.into()),
            Family::Escape(_) => {}
        }
        let is_filled = census.most_cells >= longest * longest;
        bounds.push((format!("a {longest}x{longest} grid"), is_filled));
        bounds
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (format, census, cases) = (Format::of(self.problem), &self.census, self.cases());
        write!(f, "{}: {}", format.name, counted(cases, "case"))?;
        if let inputs @ 2.. = self.cases_per_input.count {
            write!(f, " in {inputs} inputs")?;
        }
        let mut row = |label: &str, value: String| match value.is_empty() || cases == 0 {
            true => Ok(()),
            false => write!(f, "\n  {label:<12} {value}"),
        };
        row("rows", census.rows.to_string())?;
        row("columns", census.cols.to_string())?;
        match format.family {
            Family::Pipes { .. } => {
                row("L", census.hours.to_string())?;
                row("answers", census.describe_answers())?;
            }
            Family::Escape(_) => {
                row("answers", census.describe_answers())?;
                let share = 100.0 * census.no_answer as f64 / cases as f64;
                row("no escape", format!("{} ({share:.1}%)", census.no_answer))?;
            }
        }
        let bounds = self.bounds(format);
        for (label, wanted) in [("reached", true), ("not reached", false)] {
            let bounds = bounds.iter().filter(|bound| bound.1 == wanted);
            let names = Vec::from_iter(bounds.map(|(name, _)| name.as_str()));
            row(label, names.join(", "))?;
        }
        Ok(())
    }
}
