//! Text that is used where it was unpacked, by several threads at once.

use std::ops::{Deref, Range};
use std::sync::Arc;
use std::sync::mpsc::Sender;

/// A buffer that goes home when it is dropped.
#[derive(Debug)]
struct Loan {
    buffer: Vec<u8>,
    home: Sender<Vec<u8>>,
}

impl Drop for Loan {
    fn drop(&mut self) {
        let _ = self.home.send(std::mem::take(&mut self.buffer));
    }
}

/// Part of a stream's buffer, which is used again once no such part is left.
#[derive(Debug)]
pub struct Lent {
    loan: Arc<Loan>,
    range: Range<usize>,
}

impl Lent {
    pub(super) fn new(buffer: Vec<u8>, home: Sender<Vec<u8>>) -> Self {
        let range = 0..buffer.len();
        let loan = Arc::new(Loan { buffer, home });
        Self { loan, range }
    }

    /// A part of this part.
    pub fn part(&self, range: Range<usize>) -> Self {
        let start = self.range.start + range.start;
        Self {
            loan: self.loan.clone(),
            range: start..start + self[range].len(),
        }
    }
}

impl Deref for Lent {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.loan.buffer[self.range.clone()]
    }
}
