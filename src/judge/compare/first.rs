//! The first difference in a short output, for those who need only a verdict and a case to blame.

use std::io::{Cursor, ErrorKind};
use std::time::Duration;

use super::entries::Entries;
use super::matcher::{Listener, Matcher};
use crate::batch::Error;
use crate::input::{Arrival, Encoding, Stream};
use crate::problem::Style;

/// How far output may unpack. No right one comes near it.
const MAX_TEXT: usize = 64 << 20;

/// Where an output stops being right.
#[derive(Debug)]
pub struct FirstDifference {
    /// Whether there is a difference at all.
    pub exists: bool,
    /// The index of the first case without a right answer, or else of the last.
    pub index: usize,
    /// The output from that case's answer on.
    pub rest: Vec<u8>,
}

impl FirstDifference {
    /// Compares `output` with the `right` text of each case, taking no more of them than it must.
    pub fn of(output: Vec<u8>, right: impl Iterator<Item = Vec<u8>>, style: Style) -> Self {
        let mut matcher = Matcher::new(Entries::of_text(decoded(output)), style);
        let (mut index, mut from) = (0, 0);
        // Text in memory can always be read, so an error is a difference.
        let stop: Listener = &mut |_| Err(ErrorKind::Other.into());
        let compared = (right.enumerate())
            .try_for_each(|(at, right)| {
                (index, from) = (at, matcher.next_offset().map_err(Error::ReadAnswers)?);
                matcher.compare(at as u64 + 1, &right, |_| 0, stop)
            })
            .and_then(|()| matcher.finish(stop));
        Self {
            exists: compared.is_err(),
            index,
            rest: matcher.text_from(from).trim_ascii().to_vec(),
        }
    }
}

/// What cannot be decoded is left as it is, and so is wrong.
fn decoded(output: Vec<u8>) -> Vec<u8> {
    if Encoding::of(&output) == Encoding::Plain {
        return output;
    }
    let (mut stream, mut text) = (Stream::new(Cursor::new(output.clone())), Vec::new());
    loop {
        match stream.append_to(&mut text, Duration::MAX) {
            Ok(Arrival::End) => return text,
            Ok(_) if text.len() <= MAX_TEXT => {}
            _ => return output,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::{Format, Problem};

    #[test]
    fn answers_are_compared_word_by_word() {
        let difference = |output: &str| {
            let right = ["#1 5\n", "#2 GAME OVER\n", "#3 7\n"].map(Vec::from);
            let style = Format::of(Problem::Swea7793).style;
            let first = FirstDifference::of(output.into(), right.into_iter(), style);
            (
                first.exists,
                first.index,
                String::from_utf8(first.rest).unwrap(),
            )
        };
        for (output, exists, index, rest) in [
            ("#1  5 \r\n\n#2 GAME\tOVER #3 7", false, 2, "#3 7"),
            ("#1 55\n", true, 0, "#1 55"),
            ("\u{FEFF}#1 55\n", true, 0, "#1 55"),
            ("#15\n", true, 0, "#15"),
            ("#1 5 x\n", true, 0, "#1 5 x"),
            ("#1 5\n#2 GAME\n#3 7\n", true, 1, "#2 GAME\n#3 7"),
            ("#1 5\n#2 GAME\nOVERT\n", true, 1, "#2 GAME\nOVERT"),
            ("#1 5\n", true, 1, ""),
            ("#1 5\n#2 GAME OVER\n#3 7\nx", true, 2, "#3 7\nx"),
        ] {
            assert_eq!(difference(output), (exists, index, rest.into()), "{output}");
        }
    }
}
