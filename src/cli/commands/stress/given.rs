//! The user's own input, as trials.
//!
//! An input of a judge's size is one trial, byte for byte: the failure may lie in its layout, or in
//! what one case leaves behind for the next. A larger one is cut into pieces, so that memory stays
//! bounded and the pieces run in parallel. They overlap, so every case still follows its own
//! predecessor.

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use anyhow::{Context, ensure};
use gridwave::internals::{
    CaseView, Config, EditableCase, Format, Region, Round, Trial, Verbatim, read_verbatim,
};

use crate::message;
use crate::source::Source;

const PIECE_BYTES: usize = 8 << 20;
/// About how much of one piece is repeated in the next.
const STRETCH_BYTES: usize = 64 << 10;

/// Reads `source` a piece ahead of whoever takes the rounds. An error in it is the last item.
pub fn rounds(
    source: Source,
    format: &'static Format,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Round>> + Send> {
    let (sender, receiver) = sync_channel(0);
    let read = move || {
        if let Err(error) = read(source, format, &sender) {
            // Nobody listens once a failure has been found.
            let _ = sender.send(Err(error));
        }
    };
    (thread::Builder::new().spawn(read)).context("cannot start a thread")?;
    Ok(receiver.into_iter())
}

fn read(
    source: Source,
    format: &'static Format,
    sender: &SyncSender<anyhow::Result<Round>>,
) -> anyhow::Result<()> {
    let config = Config {
        problem: Some(format.problem),
        threads: 1,
        chunk_bytes: Some(STRETCH_BYTES),
        ..Config::default()
    };
    let name = source.name;
    let send = |round| sender.send(Ok(round)).ok().context("the hunt is over");
    let mut piece = Piece::default();
    let mut report = read_verbatim(source.input, &config, &mut |region, read| {
        if !read.cases.is_empty() && !piece.boards.is_empty() && piece.text.len() >= PIECE_BYTES {
            send(piece.cut(&name, format)).map_err(std::io::Error::other)?;
        }
        piece.add(region, &read);
        Ok(())
    });
    crate::source::ending(&name, &mut report)?;
    message::input_warnings(&name, &report.warnings);
    ensure!(!piece.boards.is_empty(), "{name} holds no case");
    send(piece.finish(&name, format))
}

#[derive(Default)]
struct Piece {
    /// The text before and after the cases of the whole input.
    preamble: Vec<u8>,
    tail: Vec<u8>,
    text: Vec<u8>,
    boards: Vec<EditableCase>,
    /// Where the last stretch begins in `text` and in `boards`.
    last_stretch: (usize, usize),
    cases_before: u64,
    /// How many of `boards` were in the piece before too.
    repeated: usize,
    was_cut: bool,
}

impl Piece {
    fn add(&mut self, region: Region, read: &Verbatim) {
        if !read.cases.is_empty() {
            self.last_stretch = (self.text.len(), self.boards.len());
            self.boards.extend(
                read.cases
                    .iter()
                    .map(|case| EditableCase::of(&CaseView::of(case))),
            );
        }
        match region {
            Region::Preamble => self.preamble.extend(&read.text),
            Region::Cases => self.text.extend(&read.text),
            Region::Tail if self.tail.len() < PIECE_BYTES => self.tail.extend(&read.text),
            Region::Tail => {}
        }
    }

    /// The cases so far, under a count line of their own. The last stretch stays for the next piece.
    fn cut(&mut self, name: &str, format: &'static Format) -> Round {
        let count = self.boards.len();
        let (first, last) = (self.cases_before + 1, self.cases_before + count as u64);
        let text = [format!("{count}\n").as_bytes(), &self.text].concat();
        let kept = self.boards[self.last_stretch.1..].to_vec();
        let boards = std::mem::replace(&mut self.boards, kept);
        let round = Round {
            name: format!("cases {first}-{last} of {name}"),
            cases_before: self.cases_before,
            new_cases: count - self.repeated,
            trial: Arc::new(Trial {
                format,
                cases: boards,
                text,
            }),
        };
        self.text.drain(..self.last_stretch.0);
        self.cases_before += self.last_stretch.1 as u64;
        (self.repeated, self.was_cut) = (self.boards.len(), true);
        round
    }

    fn finish(mut self, name: &str, format: &'static Format) -> Round {
        if self.was_cut {
            return self.cut(name, format);
        }
        Round {
            name: name.into(),
            cases_before: 0,
            new_cases: self.boards.len(),
            trial: Arc::new(Trial {
                format,
                cases: self.boards,
                text: [self.preamble, self.text, self.tail].concat(),
            }),
        }
    }
}
