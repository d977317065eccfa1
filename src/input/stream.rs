//! Input that arrives bit by bit.
//!
//! A thread of its own reads and decodes it. That overlaps decompression with solving, lets a run
//! notice that a pipe has paused, and lets it end without waiting for a read that may never return.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::time::Duration;

use super::decode::decode;

const BUFFER_BYTES: usize = 256 << 10;
const BUFFERS_AHEAD: usize = 8;

/// What came of waiting for a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// More text.
    More,
    /// Nothing yet.
    Pause,
    /// The end of the input.
    End,
}

/// A buffer and how much of it is filled; none of it at the end of the input.
type Filled = io::Result<(Vec<u8>, usize)>;

/// What the reading thread has found out.
#[derive(Default)]
struct ReadState {
    stored_bytes: AtomicU64,
    is_utf16: AtomicBool,
}

/// The decoded text of a reader.
pub struct Stream {
    arrivals: Receiver<Filled>,
    spent: Sender<Vec<u8>>,
    state: Arc<ReadState>,
    has_ended: bool,
}

impl Stream {
    /// Starts reading. The thread ends with the input, or after its next read once this is dropped.
    pub fn new(reader: impl Read + Send + 'static) -> Self {
        let (filled, arrivals) = sync_channel(BUFFERS_AHEAD);
        let (spent, empties) = channel();
        let state = Arc::<ReadState>::default();
        let (reader, sender) = (
            Counted {
                reader,
                state: state.clone(),
                has_ended: false,
            },
            filled.clone(),
        );
        let spawned = std::thread::Builder::new()
            .name("read".into())
            .spawn(move || {
                if let Err(error) = pump(reader, &sender, &empties) {
                    let _ = sender.send(Err(error));
                }
            });
        if let Err(error) = spawned {
            let _ = filled.send(Err(error));
        }
        Self {
            arrivals,
            spent,
            state,
            has_ended: false,
        }
    }

    /// Appends the next buffer to `text`, if one comes within `patience`.
    pub fn append_to(&mut self, text: &mut Vec<u8>, patience: Duration) -> io::Result<Arrival> {
        if self.has_ended {
            return Ok(Arrival::End);
        }
        let (buffer, len) = match self.arrivals.recv_timeout(patience) {
            Ok(filled) => filled?,
            Err(RecvTimeoutError::Timeout) => return Ok(Arrival::Pause),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(io::Error::other("the reader stopped"));
            }
        };
        text.extend_from_slice(&buffer[..len]);
        let _ = self.spent.send(buffer);
        self.has_ended = len == 0;
        Ok(if self.has_ended {
            Arrival::End
        } else {
            Arrival::More
        })
    }

    /// How many bytes have been read, before decoding.
    pub fn stored_bytes(&self) -> u64 {
        self.state.stored_bytes.load(Relaxed)
    }

    /// Whether the text is transcoded from UTF-16. Known once something has arrived.
    pub fn is_utf16(&self) -> bool {
        self.state.is_utf16.load(Relaxed)
    }
}

fn pump<R: Read + Send + 'static>(
    reader: Counted<R>,
    filled: &SyncSender<Filled>,
    empties: &Receiver<Vec<u8>>,
) -> io::Result<()> {
    let state = reader.state.clone();
    let (mut reader, is_utf16) = decode(Box::new(reader))?;
    state.is_utf16.store(is_utf16, Relaxed);
    loop {
        let mut buffer = empties.try_recv().unwrap_or_else(|_| vec![0; BUFFER_BYTES]);
        let len = reader.read(&mut buffer)?;
        if filled.send(Ok((buffer, len))).is_err() || len == 0 {
            return Ok(());
        }
    }
}

/// Counts what is read, retries interrupted reads, and stays at the end once it has seen it: a
/// terminal would otherwise want a second Ctrl-D.
struct Counted<R> {
    reader: R,
    state: Arc<ReadState>,
    has_ended: bool,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.has_ended && !buffer.is_empty() {
            match self.reader.read(buffer) {
                Ok(0) => self.has_ended = true,
                Ok(len) => {
                    self.state.stored_bytes.fetch_add(len as u64, Relaxed);
                    return Ok(len);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(0)
    }
}
