//! The one place that knows true offsets, case numbers and line numbers.
//!
//! It takes the workers' runs in order and adopts those that start exactly where it stands. Whatever
//! lies before a guess, or was spoiled by a wrong one, it solves itself. Only here does something in
//! the way of a run become an error, so the first error is the same at any thread count.

use super::guess::Verified;
use super::run::{MAX_REPORTED, Run, Stats, Stop, Window};
use super::scan::{Span, Worker};
use super::{Plan, Region, Solved};
use crate::parse::{
    Cause, Context, Cursor, Details, Fault, Halt, InputError, LINE_LIMIT, Preamble, TailReader,
    Tally, Text, Warning, WarningKind, ends_uncounted_cases, explain, is_extra_row, skip_bad_case,
};
use crate::problem::{BrokenPromise, Size};

enum Phase {
    Cases,
    Tail(TailReader),
    /// The plan's last case is done.
    Cut,
    Failed(InputError),
}

pub struct Ledger<'a> {
    plan: &'a Plan,
    pub preamble: Preamble,
    phase: Phase,
    /// Everything before this offset is accounted for.
    pub offset: u64,
    lines: u64,
    last_header: Option<Size>,
    period: Option<u64>,
    oddities: [Tally; BrokenPromise::ALL.len()],
    pub stats: Stats,
}

impl<'a> Ledger<'a> {
    /// A ledger for the cases that follow `preamble`, which ends at `offset` after `lines` lines.
    pub fn new(plan: &'a Plan, preamble: Preamble, offset: u64, lines: u64) -> Self {
        let (oddities, stats) = Default::default();
        Self {
            plan,
            preamble,
            phase: Phase::Cases,
            offset,
            lines,
            last_header: None,
            period: None,
            oddities,
            stats,
        }
    }

    /// What workers may rely on.
    pub fn verified(&self) -> Verified {
        let cases_left = if matches!(self.phase, Phase::Cases) {
            self.cases_left()
        } else {
            0
        };
        Verified {
            offset: self.offset,
            cases_left,
            period: self.period,
        }
    }

    /// Whether the rest of the input no longer matters.
    pub fn is_closed(&self) -> bool {
        matches!(self.phase, Phase::Cut | Phase::Failed(_))
    }

    fn cases_left(&self) -> u64 {
        let last = self
            .preamble
            .count
            .unwrap_or(u64::MAX)
            .min(self.plan.last_case.unwrap_or(u64::MAX));
        last - self.stats.cases
    }

    /// Accounts for all that starts before `until`, as far as `window` allows, making use of `guess`
    /// if it proves right. The last call must have `until` past the end of the input.
    pub fn settle(
        &mut self,
        worker: &mut Worker,
        window: Window,
        until: u64,
        mut guess: Option<Run>,
    ) -> Vec<Solved> {
        let mut solved = Vec::new();
        self.stats.chunks += 1;
        while matches!(self.phase, Phase::Cases) {
            let max_cases = self.cases_left();
            if max_cases == 0 {
                self.end_cases();
                break;
            } else if self.offset >= until {
                break;
            }
            let run = match guess.take_if(|run| run.start <= self.offset) {
                Some(run) if run.start == self.offset && run.answers.len() as u64 <= max_cases => {
                    run
                }
                spoiled => {
                    self.stats.chunks_again +=
                        u64::from(spoiled.is_some_and(|run| run.start != self.offset));
                    let until = guess.as_ref().map_or(until, |run| run.start);
                    worker.scan(
                        window,
                        Span {
                            from: self.offset,
                            until,
                            max_cases,
                        },
                    )
                }
            };
            let stop = run.stop;
            solved.extend(self.adopt(worker, window, run));
            match stop {
                _ if self.cases_left() == 0 => {}
                Stop::Done => {}
                Stop::NeedMoreInput => break,
                Stop::Blocked => match self.face_obstacle(worker, window) {
                    Ok(last_case) => {
                        solved.extend(last_case.and_then(|run| self.adopt(worker, window, run)))
                    }
                    Err(NeedMoreInput) => break,
                },
            }
        }
        solved.extend(self.read_tail(window, until));
        solved
    }

    fn end_cases(&mut self) {
        self.phase = match self.plan.last_case {
            // What follows the input's own last case may be a further row of it, so it is still read.
            Some(last) if last == self.stats.cases && self.preamble.count != Some(last) => {
                Phase::Cut
            }
            _ => Phase::Tail(TailReader::new(self.preamble.format, self.last_header)),
        };
    }

    fn cursor(&self, window: Window) -> Cursor {
        Cursor {
            at: window.index(self.offset),
            line: self.lines,
        }
    }

    /// Numbers the cases of `run`, which starts at the ledger's offset, and moves past them.
    fn adopt(&mut self, worker: &mut Worker, window: Window, mut run: Run) -> Option<Solved> {
        let unreported = (MAX_REPORTED as u64).saturating_sub(self.stats.malformed) as usize;
        let errors = run.skipped.iter().take(unreported).filter_map(|skipped| {
            let start = Cursor {
                at: window.index(skipped.offset),
                line: self.lines + skipped.line,
            };
            match worker.reader.read_tolerantly(window.text, start) {
                Err(Halt::Fault(fault)) => Some(
                    self.explain(&fault, window.text, self.stats.cases + skipped.index + 1)
                        .into_error(),
                ),
                _ => None,
            }
        });
        let errors = errors.collect();
        for (total, tally) in self.oddities.iter_mut().zip(run.oddities) {
            total.add(tally.count, self.lines + tally.first_line);
        }
        run.places
            .iter_mut()
            .for_each(|place| place.line += self.lines + 1);
        self.last_header = run.last_header.or(self.last_header);
        self.period = run.period();

        let stretch = self.advance(Region::Cases, window, run.end, run.lines, run.stats.cases);
        self.stats += run.stats;
        stretch.map(|stretch| Solved {
            answers: run.answers,
            places: run.places,
            errors,
            ..stretch
        })
    }

    /// Moves to `end`, and describes the stretch passed, unless it is empty.
    fn advance(
        &mut self,
        region: Region,
        window: Window,
        end: u64,
        lines: u64,
        cases: u64,
    ) -> Option<Solved> {
        let (first_case, first_line) = (self.stats.cases + 1, self.lines + 1);
        let start = std::mem::replace(&mut self.offset, end);
        self.lines += lines;
        let (first, last) = if cases == 0 {
            (0, 0)
        } else {
            (first_case, first_case + cases - 1)
        };
        let wanted = self
            .plan
            .text_of
            .as_ref()
            .is_some_and(|wanted| first <= *wanted.end() && *wanted.start() <= last);
        let text = if wanted {
            window.text.bytes[window.index(start)..window.index(end)].to_vec()
        } else {
            Vec::new()
        };
        (start < end).then(|| Solved {
            first_case,
            first_line,
            text,
            progress: end,
            ..Solved::empty(self.preamble, region)
        })
    }

    /// Decides what it means that no case starts at the ledger's offset: the end of the cases, a
    /// malformed last case to pass over, or an error.
    fn face_obstacle(
        &mut self,
        worker: &mut Worker,
        window: Window,
    ) -> Result<Option<Run>, NeedMoreInput> {
        let (text, start) = (window.text, self.cursor(window));
        let fault = match worker.reader.read_tolerantly(text, start) {
            Err(Halt::Fault(fault)) => fault,
            Err(Halt::NeedMoreInput) => return Err(NeedMoreInput),
            // A guess that gave up on a case, or an input that is changing: scan it afresh.
            Ok(_) => return Ok(None),
        };
        if self.preamble.count.is_none()
            && self.stats.cases > 0
            && self.cases_end_at(text, start)?
        {
            self.end_cases();
            return Ok(None);
        }
        if self.plan.keep_going
            && let Some((header, end)) =
                skip_bad_case(text, start, self.preamble.format).map_err(|_| NeedMoreInput)?
            && self.is_last_case(header, text, end)?
        {
            let (end, lines) = (window.offset + end.at as u64, end.line - start.line);
            let mut run = Run {
                start: self.offset,
                end,
                lines,
                ..Run::default()
            };
            run.pass_over(self.plan, header, self.offset, 0);
            run.stats.cases = 1;
            return Ok(Some(run));
        }
        self.fail(&fault, text, self.stats.cases + 1);
        Ok(None)
    }

    fn fail(&mut self, fault: &Fault, text: Text, case: u64) {
        let mut details = self.explain(fault, text, case);
        details.extent_unknown = self.plan.keep_going && fault.cause != Cause::NoHeader;
        self.phase = Phase::Failed(details.into_error());
    }

    /// Whether the cases end with the next one, which has `header` and whose rows end at `end`.
    fn is_last_case(
        &self,
        header: Size,
        text: Text,
        mut end: Cursor,
    ) -> Result<bool, NeedMoreInput> {
        if self.preamble.count != Some(self.stats.cases + 1) {
            return self.cases_end_at(text, end);
        }
        match text.filled_line(&mut end, crate::parse::row_limit(header)) {
            Ok(Some(line)) => Ok(!is_extra_row(line.bytes, header, self.preamble.format)),
            Ok(None) | Err(Halt::Fault(_)) => Ok(true),
            Err(Halt::NeedMoreInput) => Err(NeedMoreInput),
        }
    }

    /// Whether the input ends at `cursor` or, if it has no count line, its cases do.
    fn cases_end_at(&self, text: Text, mut cursor: Cursor) -> Result<bool, NeedMoreInput> {
        match text.filled_line(&mut cursor, LINE_LIMIT) {
            Ok(None) => Ok(true),
            Ok(Some(line)) => Ok(self.preamble.count.is_none()
                && ends_uncounted_cases(line.bytes, self.preamble.format)),
            Err(Halt::Fault(_)) => Ok(false),
            Err(Halt::NeedMoreInput) => Err(NeedMoreInput),
        }
    }

    fn read_tail(&mut self, window: Window, until: u64) -> Option<Solved> {
        let mut cursor = self.cursor(window);
        let Phase::Tail(tail) = &mut self.phase else {
            return None;
        };
        if let Err(fault) = tail.read(window.text, &mut cursor, window.index(until)) {
            self.fail(&fault, window.text, self.stats.cases);
        }
        self.advance(
            Region::Tail,
            window,
            window.offset + cursor.at as u64,
            cursor.line - self.lines,
            0,
        )
    }

    fn explain(&self, fault: &Fault, text: Text, case: u64) -> Details {
        let Preamble { format, count, .. } = self.preamble;
        explain(
            fault,
            text,
            &Context {
                format: Some(format),
                case: Some(case),
                count,
            },
        )
    }

    /// The warnings so far, by line, and the error that ended the run.
    pub fn close(self) -> (Vec<Warning>, Option<InputError>) {
        let Preamble {
            format,
            count,
            titles,
            data_line,
        } = self.preamble;
        let uncounted = Tally {
            count: if count.is_none() { self.stats.cases } else { 0 },
            first_line: data_line,
        };
        let tallies = [
            (WarningKind::Titles, titles),
            (WarningKind::NoCount, uncounted),
        ];
        let tallies = tallies.into_iter().chain(
            BrokenPromise::ALL
                .map(WarningKind::BrokenPromise)
                .into_iter()
                .zip(self.oddities),
        );
        let mut warnings: Vec<Warning> = tallies
            .filter_map(|(oddity, tally)| tally.warning(oddity, format))
            .collect();
        warnings.sort_by_key(Warning::line);
        match self.phase {
            Phase::Failed(error) => return (warnings, Some(error)),
            Phase::Tail(tail) => warnings.extend(tail.warning()),
            Phase::Cases | Phase::Cut => {}
        }
        (warnings, None)
    }
}

/// The window ended before a question could be answered.
struct NeedMoreInput;
