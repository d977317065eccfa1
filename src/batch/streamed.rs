//! Chunks of an input that arrives in pieces.
//!
//! A block is cut just before its last header, so that it usually holds whole cases and is solved by
//! itself, like a mapped chunk. Where the cut was wrong, or there was no header to cut at, what is
//! left over is carried to the ledger's side and joined with the blocks that follow.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::drive::{Chunks, Settled};
use super::guess::{Verified, header_at};
use super::ledger::Ledger;
use super::pool::lock;
use super::run::{Run, Window};
use super::scan::Worker;
use super::{Plan, Pool};
use crate::input::{Arrival, Stream};
use crate::parse::{Cursor, LINE_LIMIT, Text};
use crate::problem::{Format, Problem};

/// Small enough to be still in cache when it is solved.
const BLOCK: usize = 512 << 10;
/// A block grows to this many times its size in search of a header.
const MAX_GROWTH: usize = 8;
/// The longest that text waits for its block to fill, and so a slow pipe for its answers.
const PATIENCE: Duration = Duration::from_millis(25);
/// After a try at an unfinished case, a pause leads to another only once this many times as long
/// has passed. A slow pipe pauses all the time, and each try reads the case from its start.
const REST_FACTOR: u32 = 8;

pub struct Block {
    bytes: Vec<u8>,
    offset: u64,
    /// Where the next block starts. The header there is in both, for looking ahead.
    cut: usize,
    ending: Ending,
    stored_bytes: u64,
}

enum Ending {
    Full,
    Paused,
    Last,
    Failed(io::Error),
}

impl Block {
    fn window(&self) -> Window<'_> {
        let text = Text {
            bytes: &self.bytes,
            is_last: matches!(self.ending, Ending::Last),
        };
        Window {
            text,
            offset: self.offset,
        }
    }

    /// Cases that start from here on are the next block's.
    fn until(&self) -> u64 {
        if matches!(self.ending, Ending::Last) {
            u64::MAX
        } else {
            self.offset + self.cut as u64
        }
    }
}

/// The reading side.
struct Intake {
    stream: Stream,
    /// Text that is in no block yet, and its offset.
    pending: Vec<u8>,
    offset: u64,
    has_ended: bool,
    /// Whether the ledger has been told of the pause or the end that the stream is now in.
    is_flushed: bool,
}

/// The ledger's side: text from its offset on that did not yet make a whole case.
#[derive(Default)]
struct Carry {
    bytes: Vec<u8>,
    /// Trying again only once it has doubled keeps a giant case from being read over and over.
    retry_at: usize,
    /// Until then, a pause is no reason to try again.
    rests_until: Option<Instant>,
}

impl Carry {
    fn is_due(&self, ending: &Ending) -> bool {
        self.bytes.len() >= self.retry_at
            || match ending {
                Ending::Full => false,
                Ending::Paused => self.rests_until.is_none_or(|until| until <= Instant::now()),
                Ending::Last | Ending::Failed(_) => true,
            }
    }
}

pub struct StreamedChunks {
    intake: Mutex<Intake>,
    carry: Mutex<Carry>,
    /// Whether the carry has text that was not tried, so that a pause must be announced again.
    has_untried_text: AtomicBool,
    buffers: Pool<Vec<u8>>,
    block_bytes: usize,
    format: &'static Format,
}

impl StreamedChunks {
    pub fn new(stream: Stream, plan: &Plan) -> Self {
        let intake = Intake {
            stream,
            pending: Vec::new(),
            offset: 0,
            has_ended: false,
            is_flushed: false,
        };
        Self {
            intake: Mutex::new(intake),
            carry: Mutex::default(),
            has_untried_text: AtomicBool::new(false),
            buffers: Pool::default(),
            block_bytes: plan.chunk_bytes.unwrap_or(BLOCK).max(1),
            // Replaced by `begin`.
            format: Format::of(Problem::Swea1953),
        }
    }

    pub fn is_utf16(&self) -> bool {
        lock(&self.intake).stream.is_utf16()
    }

    /// Makes a block of the first `len` pending bytes, and keeps those from `cut` on.
    fn split_off(&self, intake: &mut Intake, cut: usize, len: usize, ending: Ending) -> Block {
        let mut rest = self.buffers.take();
        rest.clear();
        rest.extend_from_slice(&intake.pending[cut..]);
        let mut bytes = std::mem::replace(&mut intake.pending, rest);
        bytes.truncate(len);
        let offset = intake.offset;
        intake.offset += cut as u64;
        intake.is_flushed = !matches!(ending, Ending::Full);
        Block {
            bytes,
            offset,
            cut,
            ending,
            stored_bytes: intake.stream.stored_bytes(),
        }
    }

    /// The start and end of the last line in `bytes` that is a header, the first line aside.
    fn last_header(&self, bytes: &[u8]) -> Option<(usize, usize)> {
        let text = Text {
            bytes,
            is_last: false,
        };
        let mut starts = memchr::memrchr2_iter(b'\n', b'\r', bytes).map(|end| end + 1);
        let at = starts.find(|&at| header_at(text, at, self.format).is_some())?;
        let line = text.line(Cursor { at, line: 0 }, LINE_LIMIT).ok()??;
        Some((at, line.next.at))
    }
}

impl Intake {
    fn wait(&mut self, patience: Duration) -> io::Result<Arrival> {
        let arrival = self.stream.append_to(&mut self.pending, patience);
        self.has_ended = matches!(arrival, Ok(Arrival::End) | Err(_));
        self.is_flushed &= matches!(arrival, Ok(Arrival::Pause));
        arrival
    }

    fn discard_until(&mut self, offset: u64) {
        self.pending.drain(..(offset - self.offset) as usize);
        self.offset = offset;
    }
}

impl Chunks for StreamedChunks {
    type Chunk = Block;

    const DEPTH: usize = 2;

    fn peek<R>(&mut self, offset: u64, read: impl FnOnce(Window) -> R) -> io::Result<R> {
        let mut intake = lock(&self.intake);
        intake.discard_until(offset);
        let seen = intake.pending.len();
        while !intake.has_ended && intake.pending.len() <= 2 * seen {
            if intake.wait(PATIENCE)? == Arrival::Pause && intake.pending.len() > seen {
                break;
            }
        }
        Ok(read(Window {
            text: Text {
                bytes: &intake.pending,
                is_last: intake.has_ended,
            },
            offset,
        }))
    }

    fn begin(&mut self, offset: u64, format: &'static Format) -> usize {
        self.format = format;
        lock(&self.intake).discard_until(offset);
        usize::MAX
    }

    fn next(&self, is_closed: &AtomicBool) -> Option<Block> {
        let intake = &mut *lock(&self.intake);
        let mut wanted = self.block_bytes;
        let mut deadline = Instant::now() + PATIENCE;
        loop {
            let pending = intake.pending.len();
            if is_closed.load(Relaxed) || intake.has_ended && intake.is_flushed {
                return None;
            } else if pending >= wanted {
                if let Some((cut, len)) = self.last_header(&intake.pending[..wanted]) {
                    return Some(self.split_off(intake, cut, len, Ending::Full));
                } else if wanted >= MAX_GROWTH * self.block_bytes {
                    return Some(self.split_off(intake, wanted, wanted, Ending::Full));
                }
                wanted *= 2;
                continue;
            } else if intake.has_ended {
                return Some(self.split_off(intake, pending, pending, Ending::Last));
            }
            match intake.wait(deadline.saturating_duration_since(Instant::now())) {
                Ok(Arrival::More | Arrival::End) => {}
                Ok(Arrival::Pause) if intake.is_flushed && !self.has_untried_text.load(Relaxed) => {
                    deadline = Instant::now() + PATIENCE
                }
                Ok(Arrival::Pause) => {
                    return Some(self.split_off(intake, pending, pending, Ending::Paused));
                }
                Err(error) => {
                    return Some(self.split_off(intake, pending, pending, Ending::Failed(error)));
                }
            }
        }
    }

    fn speculate(&self, worker: &mut Worker, block: &mut Block, verified: Verified) -> Option<Run> {
        worker.speculate(block.window(), block.offset..block.until(), Some(verified))
    }

    fn settle(
        &self,
        ledger: &mut Ledger,
        worker: &mut Worker,
        block: Block,
        guess: Option<Run>,
    ) -> Settled {
        let carry = &mut *lock(&self.carry);
        let cut = block.offset + block.cut as u64;
        let mut solved = Vec::new();
        if carry.bytes.is_empty() {
            solved = ledger.settle(worker, block.window(), block.until(), guess);
            let rest = block.window().index(ledger.offset.min(cut))..block.cut;
            carry.bytes.extend_from_slice(&block.bytes[rest]);
        } else {
            let offset = ledger.offset;
            carry.bytes.extend_from_slice(&block.bytes);
            let is_due = carry.is_due(&block.ending);
            self.has_untried_text.store(!is_due, Relaxed);
            if is_due {
                let started = Instant::now();
                let text = Text {
                    bytes: &carry.bytes,
                    ..block.window().text
                };
                solved = ledger.settle(worker, Window { text, offset }, block.until(), guess);
                carry.retry_at = 0;
                carry.rests_until = solved
                    .is_empty()
                    .then(|| started + REST_FACTOR * started.elapsed());
            }
            carry.bytes.truncate((cut - offset) as usize);
            carry
                .bytes
                .drain(..(ledger.offset.min(cut) - offset) as usize);
        }
        if carry.retry_at == 0 {
            carry.retry_at = 2 * carry.bytes.len();
            carry
                .bytes
                .shrink_to(carry.retry_at.max(2 * MAX_GROWTH * BLOCK));
        }
        solved
            .iter_mut()
            .for_each(|solved| solved.progress = block.stored_bytes);
        self.buffers.give(block.bytes);
        let read_error = if let Ending::Failed(error) = block.ending {
            Some(error)
        } else {
            None
        };
        Settled {
            solved,
            spent: 0..0,
            read_error,
        }
    }
}
