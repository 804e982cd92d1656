//! Cuts a shape into chunks by the lengths of its top rows, and solves them in waves.
//!
//! A bite in a top row leads to a chunk with fewer cells in those rows. So the chunks with equally
//! many make a wave, in which none needs another.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::bits;
use super::kernel::{Kernel, Level, Task};
use super::store::{Chunk, PAGE, Store};
use crate::chomp::Options;
use crate::chomp::ranking::Ranking;

/// What every chunk of one solve shares.
struct Schedule<'a> {
    /// Numbers the chunks.
    tops: Ranking,
    in_bar: &'a Ranking,
    lower_rows: usize,
    kernel: Kernel,
}

/// One thread's working space.
struct Scratch {
    /// The skylines of the chunk that are won by a bite in a top row.
    won: Vec<u64>,
    levels: Vec<Level>,
    found: Vec<u32>,
}

pub fn solve(shape: &[u32], top_rows: usize, in_bar: &Ranking, options: &Options) -> Store {
    let (top, lower) = shape.split_at(top_rows);
    let width = top[top_rows - 1] as usize;
    let schedule = Schedule {
        tops: Ranking::new(top),
        in_bar,
        lower_rows: lower.len(),
        kernel: Kernel::new(lower, width, options.solver),
    };
    let chunks = match top_rows {
        1 => schedule.in_sequence(width, options),
        _ => schedule.in_waves(width, options),
    };
    Store { chunks }
}

impl Schedule<'_> {
    /// With one top row each chunk needs the one before, and can keep its marks.
    fn in_sequence(&self, width: usize, options: &Options) -> Vec<Chunk> {
        let mut scratch = self.scratch(width);
        let mut chunks = vec![Chunk::default()];
        for length in 1..=width {
            for &rank in &scratch.found {
                bits::set(&mut scratch.won, rank as usize);
            }
            (self.kernel.sizes).widen(&mut scratch.won, self.lower_rows, length - 1);
            chunks.push(self.finish(&[length as u32], &mut scratch));
            let done = self.in_bar.weight(0, length as u32 + 1);
            (options.progress)(done, self.in_bar.count());
        }
        chunks
    }

    fn in_waves(&self, width: usize, options: &Options) -> Vec<Chunk> {
        let (waves, total) = self.waves();
        let mut chunks = Vec::new();
        chunks.resize_with(self.tops.count() as usize, Chunk::default);
        let scratches: Vec<_> = (0..rayon::current_num_threads())
            .map(|_| Mutex::new(None))
            .collect();
        let done = AtomicU64::new(0);
        // The first wave is the empty bar, which is no P-position.
        for wave in &waves[1..] {
            let solve = |&index: &usize| {
                let thread = rayon::current_thread_index().unwrap_or(0);
                let mut scratch = scratches[thread].lock().expect("no solver thread panics");
                let scratch = scratch.get_or_insert_with(|| self.scratch(width));
                let top = self.tops.unrank(index as u64);
                self.mark(&top, &chunks, &mut scratch.won);
                let chunk = self.finish(&top, scratch);
                let size = self.size(&top);
                (options.progress)(done.fetch_add(size, Ordering::Relaxed) + size, total - 1);
                chunk
            };
            let solved: Vec<Chunk> = wave.par_iter().with_max_len(1).map(solve).collect();
            for (&index, chunk) in wave.iter().zip(solved) {
                chunks[index] = chunk;
            }
        }
        chunks
    }

    /// The chunks of each wave, and the skylines in all of them.
    fn waves(&self) -> (Vec<Vec<usize>>, u64) {
        let mut waves = Vec::new();
        let mut total = 0;
        for index in 0..self.tops.count() {
            let top = self.tops.unrank(index);
            let cells = top.iter().sum::<u32>() as usize;
            waves.resize_with(waves.len().max(cells + 1), Vec::new);
            waves[cells].push(index as usize);
            total += self.size(&top);
        }
        (waves, total)
    }

    /// Finds the skylines under `top` that are `won` by a bite in one of its rows.
    fn mark(&self, top: &[u32], chunks: &[Chunk], won: &mut [u64]) {
        let index = self.tops.rank(top);
        let width = top[top.len() - 1];
        won[0] = 0;
        for length in 0..top[0] {
            // Cut each row that is longer down to `length`, from the lowest up.
            let mut left = index;
            for (row, &old) in top.iter().enumerate().rev() {
                if old > length {
                    left = left - self.tops.weight(row, old) + self.tops.weight(row, length);
                    mark_chunk(&chunks[left as usize], won);
                }
            }
            if length < width {
                (self.kernel.sizes).widen(won, self.lower_rows, length as usize);
            }
        }
    }

    /// Solves the chunk under `top`, once it is marked.
    fn finish(&self, top: &[u32], scratch: &mut Scratch) -> Chunk {
        let task = Task {
            rows: self.lower_rows,
            width: top[top.len() - 1] as usize,
            won: &scratch.won,
            first: 0,
        };
        scratch.found.clear();
        (self.kernel).solve(task, &mut scratch.levels, &mut scratch.found);
        Chunk::new(self.in_bar.rank(top), &scratch.found)
    }

    fn size(&self, top: &[u32]) -> u64 {
        (self.kernel.sizes).of(self.lower_rows, top[top.len() - 1] as usize) as u64
    }

    fn scratch(&self, width: usize) -> Scratch {
        let size = self.kernel.sizes.of(self.lower_rows, width);
        Scratch {
            won: bits::allocate(size.next_multiple_of(PAGE)),
            levels: self.kernel.levels(width),
            found: Vec::new(),
        }
    }
}

fn mark_chunk(chunk: &Chunk, won: &mut [u64]) {
    let pages = &mut won.as_chunks_mut::<{ PAGE / 64 }>().0[..chunk.page_count()];
    for (page, words) in pages.iter_mut().enumerate() {
        for &offset in chunk.page(page) {
            bits::set(words, offset.into());
        }
    }
}
