//! Answers as text: the judge's own format, JSON Lines or CSV.

use std::sync::OnceLock;

use crate::batch::Solved;
use crate::problem::{Format, PackedAnswer};

/// What stands in place of the answer to a malformed case.
const ERROR: &str = "ERROR";

/// How answers are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AnswerFormat {
    /// Exactly as the judge expects them.
    #[default]
    Judge,
    /// One JSON object a line, with `case`, `line`, `rows`, `cols` and `answer`.
    Jsonl,
    /// The same five fields, under a header.
    Csv,
}

impl AnswerFormat {
    /// Whether it needs a plan that notes places.
    pub fn needs_places(self) -> bool {
        self != Self::Judge
    }

    /// Replaces the contents of `out` with the lines for `solved`.
    pub fn render(self, solved: &Solved, out: &mut Vec<u8>) {
        out.clear();
        match self {
            Self::Judge => write_judge(
                out,
                solved.preamble.format,
                solved.first_case,
                &solved.answers,
            ),
            Self::Jsonl => {
                let keys = [
                    "{\"case\":",
                    ",\"line\":",
                    ",\"rows\":",
                    ",\"cols\":",
                    ",\"answer\":",
                ];
                write_records(out, solved, keys, ["null", "\"ERROR\""], "}\n");
            }
            Self::Csv if solved.region == crate::batch::Region::Preamble => {
                out.extend_from_slice(b"case,line,rows,cols,answer\n");
            }
            Self::Csv => write_records(out, solved, ["", ",", ",", ",", ","], ["", ERROR], "\n"),
        }
    }
}

/// Every field is a number or a fixed word, so nothing needs quoting.
fn write_records(
    out: &mut Vec<u8>,
    solved: &Solved,
    before: [&str; 5],
    words: [&str; 2],
    end: &str,
) {
    let mut digits = itoa::Buffer::new();
    for ((case, &answer), place) in (solved.first_case..)
        .zip(&solved.answers)
        .zip(&solved.places)
    {
        for (before, number) in
            before
                .iter()
                .zip([case, place.line, place.rows.into(), place.cols.into()])
        {
            out.extend_from_slice(before.as_bytes());
            out.extend_from_slice(digits.format(number).as_bytes());
        }
        out.extend_from_slice(before[4].as_bytes());
        out.extend_from_slice(answer_text(answer, words, &mut digits).as_bytes());
        out.extend_from_slice(end.as_bytes());
    }
}

fn answer_text<'a>(
    answer: PackedAnswer,
    [no_escape, error]: [&'a str; 2],
    digits: &'a mut itoa::Buffer,
) -> &'a str {
    match answer {
        PackedAnswer::NONE => no_escape,
        PackedAnswer::MALFORMED => error,
        _ => digits.format(answer.rank() - 1),
    }
}

/// Appends one line in the judge's format.
pub fn write_judge_line(out: &mut Vec<u8>, format: &Format, case: u64, answer: PackedAnswer) {
    let mut digits = itoa::Buffer::new();
    if let Some((before, after)) = format.style.label {
        out.extend_from_slice(before.as_bytes());
        out.extend_from_slice(digits.format(case).as_bytes());
        out.extend_from_slice(after.as_bytes());
    }
    out.extend_from_slice(
        answer_text(answer, [format.style.no_answer, ERROR], &mut digits).as_bytes(),
    );
    out.push(b'\n');
}

/// Appends the lines for consecutive cases in the judge's format.
///
/// With tiny cases the output is a fifth the size of the input, so most lines are three fixed-size copies from
/// tables: `#` with the case's thousands, its last three digits, and the answer.
pub fn write_judge(
    out: &mut Vec<u8>,
    format: &Format,
    first_case: u64,
    mut answers: &[PackedAnswer],
) {
    let mut case = first_case;
    while !answers.is_empty() {
        let (thousands, units) = (case / 1000, (case % 1000) as usize);
        let (now, later) = answers.split_at(answers.len().min(1000 - units));
        let tables = (thousands > 0).then(|| Tables::of(format));
        match tables.filter(|tables| {
            now.iter()
                .all(|answer| answer.rank() < tables.answers.len())
        }) {
            Some(tables) => tables.write(out, format.style.label.is_some(), thousands, units, now),
            None => (case..)
                .zip(now)
                .for_each(|(case, &answer)| write_judge_line(out, format, case, answer)),
        }
        (case, answers) = (case + now.len() as u64, later);
    }
}

/// Up to `N - 1` bytes, with their length in the last.
fn padded<const N: usize>(text: &str) -> [u8; N] {
    let mut padded = [0; N];
    padded[..text.len()].copy_from_slice(text.as_bytes());
    padded[N - 1] = text.len() as u8;
    padded
}

struct Tables {
    /// `000 ` to `999 `.
    units: Vec<[u8; 4]>,
    /// The answers that a judge-sized grid can have, each with its line end.
    answers: Vec<[u8; 16]>,
}

impl Tables {
    fn of(format: &Format) -> &'static Self {
        static TABLES: OnceLock<Vec<OnceLock<Tables>>> = OnceLock::new();
        let tables = TABLES.get_or_init(|| Format::all().iter().map(|_| OnceLock::new()).collect());
        tables[format.problem as usize].get_or_init(|| {
            let digit = |units: u32, place: u32| b'0' + (units / place % 10) as u8;
            let numbers = (0..=2500).map(|answer| padded(&format!("{answer}\n")));
            Self {
                units: (0..1000)
                    .map(|units| [digit(units, 100), digit(units, 10), digit(units, 1), b' '])
                    .collect(),
                answers: [padded(&format!("{}\n", format.style.no_answer))]
                    .into_iter()
                    .chain(numbers)
                    .collect(),
            }
        })
    }

    fn write(
        &self,
        out: &mut Vec<u8>,
        numbered: bool,
        thousands: u64,
        units: usize,
        answers: &[PackedAnswer],
    ) {
        const ROOM: usize = 64;
        let prefix: [u8; 32] = padded(&format!("#{thousands}"));
        let prefix_len = usize::from(prefix[31] & 31);
        let answer_at = if numbered { prefix_len + 4 } else { 0 };
        let mut end = out.len();
        out.resize(end + answers.len() * (answer_at + 16) + ROOM, 0);
        for (answer, units) in answers.iter().zip(&self.units[units..]) {
            // Each copy runs past its text, and the next one overwrites the excess.
            let (line, answer) = (&mut out[end..end + ROOM], &self.answers[answer.rank()]);
            line[..32].copy_from_slice(&prefix);
            line[prefix_len..][..4].copy_from_slice(units);
            line[answer_at..][..16].copy_from_slice(answer);
            end += answer_at + usize::from(answer[15]);
        }
        out.truncate(end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_write_what_the_plain_path_does() {
        for (format, first_case) in
            Format::all()
                .iter()
                .zip([1, 999, 9_500, 99_999_000, 1 << 40, u64::MAX - 9000])
        {
            let mut answers: Vec<PackedAnswer> = (0..8000)
                .map(|index| PackedAnswer::of(index * 37 % 2501))
                .collect();
            (answers[3000], answers[6000]) = (PackedAnswer::of(2501), PackedAnswer::MALFORMED);
            let (mut fast, mut plain) = (Vec::new(), Vec::new());
            write_judge(&mut fast, format, first_case, &answers);
            for (case, &answer) in (first_case..).zip(&answers) {
                write_judge_line(&mut plain, format, case, answer);
            }
            assert!(fast == plain, "{}", format.name);
        }
    }
}
