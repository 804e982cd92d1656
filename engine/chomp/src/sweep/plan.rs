//! Decides how many top rows cut a bar into chunks, and estimates the memory and the time.
//!
//! A top row costs a mark for each P-position and bite, where a row inside the kernel costs a few
//! vector operations. So the plan takes as few as keep the threads busy and the chunks in memory.

use super::store::{CHUNK_BYTES, PAGE};
use crate::Options;
use crate::ranking::count_inside;

/// Chunks of up to this many skylines (128 MiB) are never cut further to save memory.
const MODEST_CHUNK: u128 = 1 << 30;
/// A larger chunk may be this part of the bar, which keeps its bits well below the store's.
const LARGE_CHUNK_SHARE: u128 = 400;

pub struct Plan {
    pub top_rows: usize,
    /// The skylines in the bar around the shape.
    pub positions: u128,
    pub bytes: u128,
    pub core_nanos: u128,
}

/// The bar around the shape, and the threads to solve it.
struct Job {
    rows: usize,
    width: u32,
    threads: u128,
}

impl Plan {
    pub fn new(shape: &[u32], threads: usize, options: &Options) -> Self {
        let job = Job {
            rows: shape.len(),
            width: shape[0],
            threads: threads as u128,
        };
        let positions = job.skylines(job.rows);
        let plan = |top_rows, bytes| Self {
            top_rows,
            positions,
            bytes,
            core_nanos: job.core_nanos(positions),
        };
        if positions == u128::MAX {
            return plan(1, u128::MAX);
        }
        let sequential = job.bytes(1);
        let countable = job.skylines(job.rows - 1) < isize::MAX as u128;
        if job.rows == 1 || (job.is_thin() && countable && options.admit(sequential).is_ok()) {
            return plan(1, sequential);
        }
        let shared = positions / (8 * job.threads);
        let largest = shared.min(MODEST_CHUNK.max(positions / LARGE_CHUNK_SHARE));
        let top_rows = (2..job.rows)
            .find(|top_rows| job.skylines(job.rows - top_rows) <= largest)
            .unwrap_or(job.rows);
        let bytes = job.bytes(top_rows);
        if countable && options.admit(bytes).is_err() && sequential < bytes {
            return plan(1, sequential);
        }
        plan(top_rows, bytes)
    }
}

impl Job {
    fn skylines(&self, rows: usize) -> u128 {
        count_inside(&vec![self.width; rows])
    }

    /// Whether rows differ by so many cells that a second top row costs more than threads gain.
    fn is_thin(&self) -> bool {
        self.rows <= 3 || u128::from(self.width) > 10 * self.threads * (self.rows as u128 + 1)
    }

    fn bytes(&self, top_rows: usize) -> u128 {
        let positions = self.skylines(self.rows);
        let store = self.p_positions(positions) * 2 + positions / PAGE as u128 * 4;
        let chunks = self.skylines(top_rows).saturating_mul(CHUNK_BYTES);
        // The largest chunk's bits, and about as much again for the levels below.
        let workers = if top_rows == 1 { 1 } else { self.threads };
        let scratch = (self.skylines(self.rows - top_rows) / 4).saturating_mul(workers);
        store.saturating_add(chunks).saturating_add(scratch)
    }

    fn core_nanos(&self, positions: u128) -> u128 {
        (self.p_positions(positions).saturating_mul(70)).saturating_add(positions / 64)
    }

    /// Fitted to the known counts: on a bar of n cells, one position in n/4 is a P-position if it
    /// is thin, and one in 2n/3 if it is square.
    fn p_positions(&self, positions: u128) -> u128 {
        let (rows, width) = (self.rows as u128, u128::from(self.width));
        positions / (rows * width / 4 + rows * rows * 2 / 5).max(4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_threads_share_a_thinner_bar() {
        let is_cut = |threads| Plan::new(&[150; 4], threads, &Options::default()).top_rows > 1;
        assert_eq!([1, 2, 3, 8].map(is_cut), [false, false, true, true]);
    }
}
