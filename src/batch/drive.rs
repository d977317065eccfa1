//! One input from start to end: its preamble, then its chunks through the pipeline.

use std::io;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use super::guess::Verified;
use super::ledger::Ledger;
use super::pipeline::{self, Stages};
use super::pool::lock;
use super::run::{Run, Window};
use super::scan::Worker;
use super::streamed::StreamedChunks;
use super::whole::WholeChunks;
use super::{Error, Plan, Pool, Region, Solved, Stats};
use crate::input::{Body, Input, Watch, Whole};
use crate::parse::{Context, Cursor, Halt, Preamble, PreambleReader, Warning, explain};
use crate::problem::Format;

/// The most text of a preamble that is kept for a plan that wants it.
const MAX_PREAMBLE_TEXT: usize = 16 << 20;

/// How a run ended. What came before an error has been delivered.
#[derive(Debug, Default)]
pub struct Report {
    /// The format and count, unless the run ended before them.
    pub preamble: Option<Preamble>,
    /// Whether the input was transcoded from UTF-16.
    pub is_utf16: bool,
    /// How the work was done.
    pub stats: Stats,
    /// The warnings up to where it ended, by line.
    pub warnings: Vec<Warning>,
    /// Why it ended early.
    pub error: Option<Error>,
}

/// A way to cut an input into chunks and to put their results back together.
pub(crate) trait Chunks: Sync {
    type Chunk: Send;

    /// The text from `offset` on, longer at each call, for reading the preamble.
    fn peek<R>(&mut self, offset: u64, read: impl FnOnce(Window) -> R) -> io::Result<R>;
    /// Prepares to yield chunks from `offset` on. Gives how many threads they can keep busy.
    fn begin(&mut self, offset: u64, format: &'static Format) -> usize;
    /// How many chunks per thread may be in flight.
    const DEPTH: usize;

    /// The next chunk. If it has to wait, it gives up once `is_closed` is set.
    fn next(&self, is_closed: &AtomicBool) -> Option<Self::Chunk>;
    /// The cases of a chunk, as far as a worker can tell by itself.
    fn speculate(
        &self,
        worker: &mut Worker,
        chunk: &mut Self::Chunk,
        verified: Verified,
    ) -> Option<Run>;
    /// Takes a chunk to the ledger, in order.
    fn settle(
        &self,
        ledger: &mut Ledger,
        worker: &mut Worker,
        chunk: Self::Chunk,
        guess: Option<Run>,
    ) -> Settled;
    /// Lets go of a part of the input that the ledger is done with.
    fn release(&self, _: Range<u64>) {}
}

/// What came of settling a chunk.
#[derive(Default)]
pub(crate) struct Settled {
    pub solved: Vec<Solved>,
    /// The part of the input that the ledger is now done with.
    pub spent: Range<u64>,
    /// Why nothing could be read after it.
    pub read_error: Option<io::Error>,
}

/// Solves `input`. Each stretch of it goes to `render`, on any thread, and then with the result to
/// `deliver`, in order. The `T` that `render` gets is a used one, to be overwritten.
pub fn solve<T: Default + Send>(
    input: Input,
    plan: &Plan,
    render: impl Fn(&Solved, &mut T) + Sync,
    mut deliver: impl FnMut(&Solved, &mut T) -> io::Result<()> + Send,
) -> Report {
    let watch = input.watch.as_ref();
    if let Body::Whole(Whole::Mapped(map)) = &input.body {
        map.expect_full_read();
    }
    match input.body {
        Body::Whole(whole) => drive(
            &mut WholeChunks::new(&whole, plan),
            plan,
            watch,
            &render,
            &mut deliver,
        ),
        Body::Stream(stream) => {
            let mut chunks = StreamedChunks::new(stream, plan);
            let outcome = drive(&mut chunks, plan, watch, &render, &mut deliver);
            Report {
                is_utf16: chunks.is_utf16(),
                ..outcome
            }
        }
    }
}

pub(crate) fn drive<C: Chunks, T: Default + Send>(
    chunks: &mut C,
    plan: &Plan,
    watch: Option<&Watch>,
    render: &(dyn Fn(&Solved, &mut T) + Sync),
    deliver: &mut (dyn FnMut(&Solved, &mut T) -> io::Result<()> + Send),
) -> Report {
    let has_changed = || watch.is_some_and(Watch::has_changed);
    let (mut ledger, preamble) = match open(chunks, plan) {
        Ok(opened) => opened,
        Err(error) => {
            return Report {
                error: Some(if has_changed() { Error::Changed } else { error }),
                ..Report::default()
            };
        }
    };
    let format = ledger.preamble.format;
    let threads = chunks
        .begin(ledger.offset, format)
        .clamp(1, plan.threads.max(1));
    let (chunks, verified, buffers) = (
        &*chunks,
        Mutex::new(ledger.verified()),
        Pool::<T>::default(),
    );
    let (mut preamble, mut read_error, mut write_error) = (Some(preamble), None, None);

    let stages = Stages {
        scratch: &|| Worker::new(plan, format),
        source: &mut |is_closed| chunks.next(is_closed),
        work: &|worker, mut chunk| {
            let verified = *lock(&verified);
            let guess = chunks.speculate(worker, &mut chunk, verified);
            (chunk, guess)
        },
        settle: &mut |worker, (chunk, guess)| {
            let mut settled = chunks.settle(&mut ledger, worker, chunk, guess);
            if ledger.stats.chunks % plan.news_interval == 0 {
                *lock(&verified) = ledger.verified();
            }
            settled.solved.splice(..0, preamble.take());
            read_error = settled.read_error.take().filter(|_| !ledger.is_closed());
            let is_last = ledger.is_closed() || read_error.is_some();
            if is_last {
                ControlFlow::Break(settled)
            } else {
                ControlFlow::Continue(settled)
            }
        },
        render: &|settled: Settled| {
            chunks.release(settled.spent);
            // Asked after the text was read, so no answer to a mix of old and new gets out.
            (!has_changed()).then(|| {
                let rendered = settled.solved.into_iter().map(|solved| {
                    let mut buffer = buffers.take();
                    render(&solved, &mut buffer);
                    (solved, buffer)
                });
                rendered.collect::<Vec<_>>()
            })
        },
        deliver: &mut |rendered| {
            let delivered = rendered.ok_or(Error::Changed).and_then(|rendered| {
                rendered.into_iter().try_for_each(|(solved, mut buffer)| {
                    deliver(&solved, &mut buffer).map_err(Error::Deliver)?;
                    buffers.give(buffer);
                    Ok(())
                })
            });
            write_error = delivered.err();
            if write_error.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        },
    };
    pipeline::run(threads, C::DEPTH * threads + 1, stages);

    let (preamble, stats) = (
        Some(ledger.preamble),
        Stats {
            bytes: ledger.offset,
            ..ledger.stats
        },
    );
    let (mut warnings, input_error) = ledger.close();
    if write_error.is_some() {
        // How far the ledger had got beyond the failed delivery is a matter of timing.
        warnings.clear();
    }
    let error = write_error
        .or(input_error.map(Error::Input))
        .or(read_error.map(Error::Read));
    Report {
        preamble,
        is_utf16: false,
        stats,
        warnings,
        error,
    }
}

/// Reads the preamble, and gives a ledger that stands at its end.
pub(crate) fn open<'a>(
    chunks: &mut impl Chunks,
    plan: &'a Plan,
) -> Result<(Ledger<'a>, Solved), Error> {
    let mut reader = PreambleReader::new(plan.problem);
    let wants_text = plan
        .text_of
        .as_ref()
        .is_some_and(|cases| cases.contains(&0));
    let (mut offset, mut lines, mut text) = (0, 0, Vec::new());
    loop {
        let attempt = chunks.peek(offset, |window| {
            let mut cursor = Cursor { at: 0, line: lines };
            let preamble = reader.read(window.text, &mut cursor);
            if wants_text && text.len() < MAX_PREAMBLE_TEXT {
                text.extend_from_slice(&window.text.bytes[..cursor.at]);
            }
            (offset, lines) = (offset + cursor.at as u64, cursor.line);
            match preamble {
                Ok(preamble) => Ok(Some(preamble)),
                Err(Halt::NeedMoreInput) => Ok(None),
                Err(Halt::Fault(fault)) => {
                    let context = Context {
                        format: plan.problem.map(Format::of),
                        ..Context::default()
                    };
                    Err(Error::Input(
                        explain(&fault, window.text, &context).into_error(),
                    ))
                }
            }
        });
        if let Some(preamble) = attempt.map_err(Error::Read)?? {
            let solved = Solved {
                text,
                ..Solved::empty(preamble, Region::Preamble)
            };
            return Ok((Ledger::new(plan, preamble, offset, lines), solved));
        }
    }
}
