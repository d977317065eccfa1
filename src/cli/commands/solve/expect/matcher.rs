//! Pairing somebody's answers with the right ones.
//!
//! Where the judge numbers its answers, the numbers do the pairing, so a missing answer or a stray
//! line is one difference and does not spoil all that follow. Elsewhere there is only the order.

use std::collections::VecDeque;
use std::io;

use gridwave::internals::{Answers, Format, Numbered};

use super::entries::{Entries, Entry};

/// A case that was not answered rightly, or an entry that answers none.
pub enum Difference<'a> {
    Wrong(Right<'a>, Entry),
    Missing(Right<'a>),
    Extra(Entry),
}

/// The right answer to a case.
#[derive(Clone, Copy)]
pub struct Right<'a> {
    pub case: u64,
    /// The line of its header in the input.
    pub line: u64,
    pub text: &'a [u8],
}

/// Hears of each difference, and may end the comparison.
pub type Listener<'a> = &'a mut dyn FnMut(Difference) -> anyhow::Result<()>;

pub struct Matcher {
    entries: Entries,
    /// What messages call the file; safe to print.
    name: String,
    /// Entries that have been read but not paired; at most two.
    waiting: VecDeque<Entry>,
    has_seen_label: bool,
}

/// What the next entry is to the case at hand.
enum Role {
    Answer,
    Extra,
    /// There is none, or it belongs to a later case.
    Later,
}

impl Matcher {
    pub fn new(entries: Entries, name: String) -> Self {
        Self {
            entries,
            name,
            waiting: VecDeque::new(),
            has_seen_label: false,
        }
    }

    /// Compares the next entries with `right`, the judge's text for the cases of `solved`.
    pub fn compare(
        &mut self,
        solved: &Numbered<Answers>,
        mut right: &[u8],
        listener: Listener,
    ) -> anyhow::Result<()> {
        let mut index = 0;
        loop {
            if self.waiting.is_empty() {
                let (len, lines) = self.entries.skip_same(right);
                (right, index) = (&right[len..], index + lines);
                self.has_seen_label |= lines > 0;
            }
            let Some(end) = memchr::memchr(b'\n', right) else {
                return Ok(());
            };
            let answer = Right {
                case: solved.first_case + index as u64,
                line: solved.first_line + solved.output.places[index].line,
                text: &right[..end],
            };
            self.pair(answer, solved.preamble.format, listener)?;
            (right, index) = (&right[end + 1..], index + 1);
        }
    }

    /// Reports whatever is left after the last case.
    pub fn finish(&mut self, format: &Format, listener: Listener) -> anyhow::Result<()> {
        while self.peek(0, format)?.is_some()
            && let Some(entry) = self.waiting.pop_front()
        {
            listener(Difference::Extra(entry))?;
        }
        Ok(())
    }

    fn pair(&mut self, right: Right, format: &Format, listener: Listener) -> anyhow::Result<()> {
        loop {
            let role = self.role(right.case, format)?;
            let is_used = !matches!(role, Role::Later);
            match (role, is_used.then(|| self.waiting.pop_front()).flatten()) {
                (_, None) => return listener(Difference::Missing(right)),
                (Role::Extra, Some(entry)) => listener(Difference::Extra(entry))?,
                (_, Some(entry)) if entry.text == right.text => return Ok(()),
                (_, Some(entry)) => return listener(Difference::Wrong(right, entry)),
            }
        }
    }

    fn role(&mut self, case: u64, format: &Format) -> anyhow::Result<Role> {
        let Some(entry) = self.peek(0, format)? else {
            return Ok(Role::Later);
        };
        let (label, is_bare) = (entry.label(), entry.is_bare_answer(format));
        self.has_seen_label |= label.is_some();
        Ok(match label {
            _ if !format.style.label.is_some() => Role::Answer,
            Some(label) if label == case => Role::Answer,
            Some(label) if label > case => match self.peek(1, format)?.and_then(Entry::label) {
                // The numbers step back, so this one is out of place rather than after a gap.
                Some(next) if next == case => Role::Extra,
                Some(next) if case < next && next <= label => Role::Answer,
                _ => Role::Later,
            },
            // A program that leaves out every `#k` should be told so, case by case.
            None if is_bare && !self.has_seen_label => Role::Answer,
            _ => Role::Extra,
        })
    }

    fn peek(&mut self, index: usize, format: &Format) -> anyhow::Result<Option<&Entry>> {
        if self.waiting.len() == index {
            let unreadable =
                |error: io::Error| anyhow::anyhow!("cannot read {}: {error}", self.name);
            let entry = self.entries.next(format).map_err(unreadable)?;
            self.waiting.extend(entry);
        }
        Ok(self.waiting.get(index))
    }
}
