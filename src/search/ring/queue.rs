//! The queue of the ring engine.
//!
//! Only a level or two of a search are live at a time, so a small ring stays in cache where a plain
//! array would stream through memory. But a level can hold almost every cell, so the search makes
//! room before each level, and the ring grows rather than overwrite a live entry.

/// Enough for every judge-sized pipe network or den without growing.
const INITIAL_SLOTS: usize = 4096;

/// The slots of the ring: none before the first case, then a power of two.
#[derive(Debug, Default)]
pub struct Ring(Vec<u32>);

impl Ring {
    /// An empty queue over the slots.
    #[inline(always)]
    pub fn queue(&mut self) -> Queue<'_> {
        if self.0.is_empty() {
            self.0.resize(INITIAL_SLOTS, 0);
        }
        let slots = std::mem::take(&mut self.0);
        Queue {
            slots,
            head: 0,
            tail: 0,
            home: self,
        }
    }
}

/// A queue of cell indices. It holds the slots by value while it lives, which lets the compiler
/// keep their address in a register across stores.
pub struct Queue<'a> {
    slots: Vec<u32>,
    /// Both ends only ever count up; masking finds their slots.
    head: usize,
    tail: usize,
    home: &'a mut Ring,
}

impl Queue<'_> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.tail - self.head
    }

    /// Makes sure that the queue can hold `entries` at once.
    #[inline(always)]
    pub fn make_room(&mut self, entries: usize) {
        // One slot more, for `push_if` to scribble on.
        if entries >= self.slots.len() {
            self.slots = grown(
                std::mem::take(&mut self.slots),
                entries + 1,
                self.head..self.tail,
            );
        }
    }

    #[inline(always)]
    pub fn push(&mut self, cell: usize) {
        self.push_if(true, cell);
    }

    /// Pushes without a branch: the slot is always written, and kept only if `wanted`.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, cell: usize) {
        debug_assert!(
            self.len() < self.slots.len(),
            "the ring would overwrite a live entry"
        );
        let slot = self.tail & (self.slots.len() - 1);
        self.slots[slot] = cell as u32;
        self.tail += usize::from(wanted);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> usize {
        let cell = self.slots[self.head & (self.slots.len() - 1)];
        self.head += 1;
        cell as usize
    }
}

impl Drop for Queue<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.home.0 = std::mem::take(&mut self.slots);
    }
}

/// Grows the ring in place, and moves each live entry to where the wider mask will look for it.
#[cold]
fn grown(mut slots: Vec<u32>, at_least: usize, live: std::ops::Range<usize>) -> Vec<u32> {
    let (old_len, new_len) = (slots.len(), at_least.next_power_of_two());
    slots.resize(new_len, 0);
    for position in live {
        slots[position & (new_len - 1)] = slots[position & (old_len - 1)];
    }
    slots
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_keeps_entries_that_had_wrapped_around() {
        let mut ring = Ring::default();
        let mut queue = ring.queue();
        (0..3000).for_each(|cell| queue.push(cell));
        (0..2900).for_each(|cell| assert_eq!(queue.pop(), cell));
        (3000..6000).for_each(|cell| queue.push(cell));
        queue.make_room(20_000);
        (6000..22_900).for_each(|cell| queue.push(cell));
        (2900..22_900).for_each(|cell| assert_eq!(queue.pop(), cell));
    }
}
