//! The hot loop: read a case, hand it to the visitor, and go on to the next.

use fearless_simd::{Simd, dispatch};

use super::config::Config;
use super::report::MAX_REPORTED;
use super::segment::{Malformed, Segment, Stop, Window};
use super::visitor::{Found, Passed, Visitor};
use crate::parse::{
    Cells, Cursor, Halt, Header, LINE_LIMIT, NEARLY_TINY, ReadBy, Reader, Text, read_regular,
    read_tiny, skip_bad_case, with_cells,
};
use crate::problem::{Format, Size};
use crate::vector::outlined;

/// Which cases to take.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The offset of a line start.
    pub from: u64,
    /// Cases that start here or later are left.
    pub until: u64,
    /// The most cases to take.
    pub max_cases: u64,
    /// Whether to visit them, or only to read them.
    pub visits: bool,
}

/// One thread's reader and visitor, reused from case to case.
pub struct Worker<'a, V> {
    config: &'a Config,
    pub format: &'static Format,
    pub reader: Reader,
    pub visitor: V,
}

impl<'a, V: Visitor> Worker<'a, V> {
    pub fn new(config: &'a Config, format: &'static Format, visitor: V) -> Self {
        Self {
            config,
            format,
            reader: Reader::with_threads(format, config.threads),
            visitor,
        }
    }

    /// Takes the cases of `span`, up to the first thing that is no case.
    pub fn scan(&mut self, window: Window, span: Span) -> Segment<V::Output> {
        self.scan_from(window, span, true)
    }

    /// Like [`scan`](Self::scan), but a malformed first case ends the segment even if the run keeps
    /// going: it more likely shows that `span` starts in the wrong place.
    pub fn scan_guess(&mut self, window: Window, span: Span) -> Segment<V::Output> {
        self.scan_from(window, span, false)
    }

    /// The segment of one malformed case of `size`, which begins `span` and ends at `end`.
    pub fn scan_malformed(
        &mut self,
        window: Window,
        span: Span,
        size: Size,
        end: Cursor,
    ) -> Segment<V::Output> {
        let (mut segment, start) = begin(window, span);
        self.pass_malformed(window, size, start, end, &mut segment);
        self.finish(window, end, segment)
    }

    fn scan_from(&mut self, window: Window, span: Span, trusts_start: bool) -> Segment<V::Output> {
        let (text, until) = (window.text, window.index(span.until));
        let (mut segment, mut cursor) = begin(window, span);
        segment.stop = loop {
            let outcome = self.take_cases(text, &mut cursor, until, span.max_cases, &mut segment);
            let may_skip = self.config.keep_going && (trusts_start || segment.stats.cases > 0);
            let skipped = match outcome {
                Ok(()) => break Stop::Done,
                Err(Halt::Fault(_)) if may_skip => self.skip_to_header(text, cursor),
                Err(halt) => Err(halt),
            };
            match skipped {
                Ok(Some((size, next))) => {
                    self.pass_malformed(window, size, cursor, next, &mut segment);
                    cursor = next;
                }
                Ok(None) | Err(Halt::Fault(_)) => break Stop::Blocked,
                Err(Halt::NeedMoreInput) => break Stop::NeedMoreInput,
            }
        };
        self.finish(window, cursor, segment)
    }

    fn finish(
        &mut self,
        window: Window,
        end: Cursor,
        mut segment: Segment<V::Output>,
    ) -> Segment<V::Output> {
        self.reader.trim();
        self.visitor.flush(&mut segment.output, &mut segment.stats);
        (segment.end, segment.lines) = (window.offset + end.at as u64, end.line);
        segment
    }

    /// Takes cases until the span is done or something is in the way, and leaves `cursor` there.
    fn take_cases(
        &mut self,
        text: Text,
        cursor: &mut Cursor,
        until: usize,
        max_cases: u64,
        segment: &mut Segment<V::Output>,
    ) -> Result<(), Halt> {
        with_cells!(self.format.family, cells => dispatch!(self.config.level, simd => {
            loop {
                *cursor = self.take_regular(simd, cells, text, *cursor, until, max_cases, segment);
                if cursor.at >= until || segment.stats.cases == max_cases {
                    return Ok(());
                }
                outlined(
                    simd,
                    #[inline(always)]
                    || self.take_irregular(simd, cells, text, cursor, until, max_cases, segment),
                )?;
            }
        }))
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
        segment: &mut Segment<V::Output>,
    ) -> Cursor {
        let (format, visits, mut cases) = (self.format, segment.is_visited, segment.stats.cases);
        while cursor.at < until && cases < max_cases {
            if let [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] = &text.bytes[cursor.at..] {
                let (at, line) = (text.bytes.len() - rest.len(), cursor.line + 1);
                self.pass(Passed::Blank, text, cursor, Cursor { at, line }, segment);
                cursor = Cursor { at, line };
                continue;
            }
            let bands = &self.reader.bands;
            let Some((case, at)) = read_regular(simd, text, cursor.at, format, &cells, bands)
            else {
                break;
            };
            let found = Found {
                case,
                text: text.bytes.get(cursor.at..at).unwrap_or_default(),
                line: cursor.line,
            };
            let (size, line) = (case.grid().size(), cursor.line + 1);
            (segment.last_size, cases) = (Some(size), cases + 1);
            let line = line + size.rows as u64;
            cursor = Cursor { at, line };
            if visits {
                self.visitor.visit(simd, found, &mut segment.output);
                if found.text.len() <= NEARLY_TINY {
                    let most = max_cases - cases;
                    let (next, taken) = outlined(
                        simd,
                        #[inline(always)]
                        || self.take_tiny(simd, cells, text, cursor, until, most, segment),
                    );
                    (cursor, cases) = (next, cases + taken);
                }
            }
        }
        segment.stats.cases = cases;
        cursor
    }

    /// Visits up to `most` tiny cases. Gives where that ends, and how many there were.
    #[inline(always)]
    #[allow(clippy::too_many_arguments)]
    fn take_tiny<S: Simd>(
        &mut self,
        simd: S,
        cells: impl Cells,
        text: Text,
        mut cursor: Cursor,
        until: usize,
        most: u64,
        segment: &mut Segment<V::Output>,
    ) -> (Cursor, u64) {
        let (format, mut left, mut last_size) = (self.format, most, segment.last_size);
        while cursor.at < until
            && left > 0
            && let Some((case, at)) = read_tiny(simd, text, cursor.at, format, &cells)
        {
            let (size, line) = (case.grid().size(), cursor.line);
            let text = text.bytes.get(cursor.at..at).unwrap_or_default();
            (self.visitor).visit(simd, Found { case, text, line }, &mut segment.output);
            (last_size, left) = (Some(size), left - 1);
            let line = line + 1 + size.rows as u64;
            cursor = Cursor { at, line };
        }
        segment.last_size = last_size;
        (cursor, most - left)
    }

    /// Takes what [`take_regular`](Self::take_regular) stopped at, and all up to a regular case.
    #[inline(always)]
    #[allow(clippy::too_many_arguments)]
    fn take_irregular<S: Simd>(
        &mut self,
        simd: S,
        cells: impl Cells,
        text: Text,
        cursor: &mut Cursor,
        until: usize,
        max_cases: u64,
        segment: &mut Segment<V::Output>,
    ) -> Result<(), Halt> {
        let declined = cursor.at;
        while cursor.at < until && segment.stats.cases < max_cases {
            let start = *cursor;
            if let Some(next) = text.after_blank_line(start)? {
                self.pass(Passed::Blank, text, start, next, segment);
                *cursor = next;
                continue;
            }
            let parsed = (self.reader).read(simd, cells, text, start, start.at == declined)?;
            if !parsed.keeps_promises {
                for (promise, _) in parsed.case.broken_promises() {
                    segment.broken[promise as usize].add(1, start.line);
                }
            }
            (segment.last_size, *cursor) = (Some(parsed.case.grid().size()), parsed.next);
            segment.stats.cases += 1;
            segment.stats.by_tolerant += u64::from(parsed.by == ReadBy::Tolerant);
            if segment.is_visited {
                let found = Found {
                    case: parsed.case,
                    text: &text.bytes[start.at..parsed.next.at],
                    line: start.line,
                };
                self.visitor.visit(simd, found, &mut segment.output);
            }
            if parsed.by == ReadBy::Regular {
                break;
            }
        }
        Ok(())
    }

    /// The size and end of the malformed case at `start`, if a legal header follows it.
    fn skip_to_header(&self, text: Text, start: Cursor) -> Result<Option<(Size, Cursor)>, Halt> {
        let Some((size, end)) = skip_bad_case(text, start, self.format)? else {
            return Ok(None);
        };
        let next = text.filled_line(&mut end.clone(), LINE_LIMIT)?;
        Ok(next
            .filter(|line| Header::is_legal(line.bytes, self.format))
            .map(|_| (size, end)))
    }

    fn pass_malformed(
        &mut self,
        window: Window,
        size: Size,
        start: Cursor,
        end: Cursor,
        segment: &mut Segment<V::Output>,
    ) {
        if segment.malformed.len() < MAX_REPORTED {
            segment.malformed.push(Malformed {
                index: segment.stats.cases,
                offset: window.offset + start.at as u64,
                line: start.line,
            });
        }
        self.pass(Passed::Malformed(size), window.text, start, end, segment);
        segment.last_size = Some(size);
        segment.stats.cases += 1;
        segment.stats.malformed += 1;
    }

    #[inline(always)]
    fn pass(
        &mut self,
        passed: Passed,
        text: Text,
        start: Cursor,
        end: Cursor,
        segment: &mut Segment<V::Output>,
    ) {
        if segment.is_visited {
            let text = &text.bytes[start.at..end.at];
            (self.visitor).pass(passed, text, start.line, &mut segment.output);
        }
    }
}

/// An empty segment at the start of `span`, and a cursor there.
fn begin<O: Default>(window: Window, span: Span) -> (Segment<O>, Cursor) {
    let segment = Segment {
        start: span.from,
        is_visited: span.visits,
        ..Segment::default()
    };
    let at = window.index(span.from);
    (segment, Cursor { at, line: 0 })
}
