//! The hot loop: read a case, search it, keep four bytes, and go on to the next.

use fearless_simd::{Simd, dispatch};

use super::Plan;
use super::run::{MAX_REPORTED, Place, Run, Skipped, Stop, Window};
use crate::parse::{
    Cells, Cursor, Halt, Header, LINE_LIMIT, Reader, Text, read_regular, skip_bad_case, with_cells,
};
use crate::problem::{Format, PackedAnswer, Size};
use crate::search::Searcher;

/// Which cases to take.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The offset of a line start.
    pub from: u64,
    /// Cases that start here or later are left.
    pub until: u64,
    /// The most cases to take.
    pub max_cases: u64,
}

/// One thread's reader and searcher, reused from case to case.
pub struct Worker<'a> {
    pub plan: &'a Plan,
    pub format: &'static Format,
    pub reader: Reader,
    searcher: Searcher,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan, format: &'static Format) -> Self {
        let searcher = Searcher::new(plan.engine.unwrap_or_default());
        Self {
            plan,
            format,
            reader: Reader::new(format),
            searcher,
        }
    }

    /// Solves the cases of `span`, up to the first thing that is no case.
    pub fn scan(&mut self, window: Window, span: Span) -> Run {
        self.scan_from(window, span, self.plan.keep_going)
    }

    /// Like [`scan`](Self::scan), but a malformed first case ends the run even if the plan is to
    /// keep going: it more likely shows that `span` starts in the wrong place.
    pub fn scan_guess(&mut self, window: Window, span: Span) -> Run {
        self.scan_from(window, span, false)
    }

    fn scan_from(&mut self, window: Window, span: Span, may_skip_first: bool) -> Run {
        let (text, until) = (window.text, window.index(span.until));
        let mut run = Run {
            start: span.from,
            ..Run::default()
        };
        let mut cursor = Cursor {
            at: window.index(span.from),
            line: 0,
        };
        self.searcher.by_ring = 0;
        run.stop = loop {
            let outcome = self.take_cases(text, &mut cursor, until, span.max_cases, &mut run);
            let may_skip = self.plan.keep_going && (may_skip_first || !run.answers.is_empty());
            let skipped = match outcome {
                Ok(()) => break Stop::Done,
                Err(Halt::Fault(_)) if may_skip => self.skip_to_header(text, cursor),
                Err(halt) => Err(halt),
            };
            match skipped {
                Ok(Some((header, next))) => {
                    run.pass_over(
                        self.plan,
                        header,
                        window.offset + cursor.at as u64,
                        cursor.line,
                    );
                    cursor = next;
                }
                Ok(None) | Err(Halt::Fault(_)) => break Stop::Blocked,
                Err(Halt::NeedMoreInput) => break Stop::NeedMoreInput,
            }
        };
        (run.end, run.lines) = (window.offset + cursor.at as u64, cursor.line);
        (run.stats.cases, run.stats.by_ring) = (run.answers.len() as u64, self.searcher.by_ring);
        run
    }

    /// Takes cases until the span is done or something is in the way, and leaves `cursor` there.
    fn take_cases(
        &mut self,
        text: Text,
        cursor: &mut Cursor,
        until: usize,
        max_cases: u64,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let level = self.plan.level;
        loop {
            *cursor = with_cells!(self.format.family, cells => dispatch!(level, simd => self.take_regular(simd, cells, text, *cursor, until, max_cases, run)));
            if cursor.at >= until || run.answers.len() as u64 == max_cases {
                return Ok(());
            }
            *cursor = match text.line(*cursor, LINE_LIMIT)? {
                Some(line) if line.is_blank() => line.next,
                _ => self.take_irregular(text, *cursor, run)?,
            };
        }
    }

    /// Takes regular cases and empty lines for as long as they come, and gives where that ends.
    /// Nearly all the time goes here, so all else is kept out, and a case stays in registers.
    #[inline(always)]
    #[allow(clippy::too_many_arguments)]
    fn take_regular<S: Simd>(
        &mut self,
        simd: S,
        cells: impl Cells,
        text: Text,
        mut cursor: Cursor,
        until: usize,
        max_cases: u64,
        run: &mut Run,
    ) -> Cursor {
        let (format, wants_places, wants_answers) =
            (self.format, self.plan.places, self.plan.engine.is_some());
        while cursor.at < until && (run.answers.len() as u64) < max_cases {
            if let [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] = &text.bytes[cursor.at..] {
                cursor = Cursor {
                    at: text.bytes.len() - rest.len(),
                    line: cursor.line + 1,
                };
                continue;
            }
            let Some((case, at)) = read_regular(simd, text, cursor.at, format, &cells) else {
                break;
            };
            let header = case.grid().size();
            if wants_places {
                run.places.push(Place::of(&header, cursor.line));
            }
            run.last_header = Some(header);
            cursor = Cursor {
                at,
                line: cursor.line + 1 + header.rows as u64,
            };
            let answer = if wants_answers {
                self.searcher.search(simd, case)
            } else {
                PackedAnswer::NONE
            };
            run.answers.push(answer);
        }
        cursor
    }

    /// Takes the case at `start` however it is written, and gives the line after it.
    fn take_irregular(&mut self, text: Text, start: Cursor, run: &mut Run) -> Result<Cursor, Halt> {
        let Plan {
            level,
            places,
            engine,
            ..
        } = *self.plan;
        let parsed = self.reader.read_at(level, text, start)?;
        let header = parsed.case.grid().size();
        if parsed.is_irregular {
            run.stats.by_tolerant += 1;
            for (oddity, _) in parsed.case.broken_promises() {
                run.oddities[oddity as usize].add(1, start.line);
            }
        }
        if places {
            run.places.push(Place::of(&header, start.line));
        }
        run.last_header = Some(header);
        run.answers.push(engine.map_or(PackedAnswer::NONE, |_| {
            self.searcher.search_at(level, &parsed.case)
        }));
        Ok(parsed.next)
    }

    /// The header and end of the malformed case at `start`, if a legal header follows it.
    fn skip_to_header(&self, text: Text, start: Cursor) -> Result<Option<(Size, Cursor)>, Halt> {
        let Some((header, end)) = skip_bad_case(text, start, self.format)? else {
            return Ok(None);
        };
        let next = text.filled_line(&mut end.clone(), LINE_LIMIT)?;
        Ok(next
            .filter(|line| Header::is_legal(line.bytes, self.format))
            .map(|_| (header, end)))
    }
}

impl Place {
    #[inline(always)]
    fn of(header: &Size, line: u64) -> Self {
        Self {
            line,
            rows: header.rows as u32,
            cols: header.cols as u32,
        }
    }
}

impl Run {
    /// Records a malformed case in place of an answer.
    pub(super) fn pass_over(&mut self, plan: &Plan, header: Size, offset: u64, line: u64) {
        if self.skipped.len() < MAX_REPORTED {
            self.skipped.push(Skipped {
                index: self.answers.len() as u64,
                offset,
                line,
            });
        }
        if plan.places {
            self.places.push(Place::of(&header, line));
        }
        self.answers.push(PackedAnswer::MALFORMED);
        self.last_header = Some(header);
        self.stats.malformed += 1;
    }
}
