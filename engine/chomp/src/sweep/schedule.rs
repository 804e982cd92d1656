//! Cuts a shape into chunks by the lengths of its top rows, and solves them in waves.
//!
//! A bite in a top row leads to a chunk with fewer cells in those rows. So the chunks with equally
//! many make a wave, in which none needs another.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use fourmen_machine::simd::Portable;
use fourmen_machine::workers::Workers;

use super::bits;
use super::kernel::{Block, Kernel, Level};
use super::store::{Chunk, PAGE, Store};
use crate::ranking::Ranking;
use crate::{Error, Options};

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
    found: Vec<usize>,
}

/// How much of a chunk is won by bites in its top rows.
enum Marked {
    All,
    Some,
}

pub fn solve(
    shape: &[u32],
    top_rows: usize,
    in_bar: &Ranking,
    workers: &Workers,
    options: &Options,
) -> Result<Store, Error> {
    let (top, lower) = shape.split_at(top_rows);
    let width = top[top_rows - 1] as usize;
    let schedule = Schedule {
        tops: Ranking::new(top),
        in_bar,
        lower_rows: lower.len(),
        kernel: Kernel::new(lower, width, options.solver, workers),
    };
    let chunks = match top_rows {
        1 => schedule.in_sequence(width, options),
        _ => schedule.in_waves(width, workers, options),
    }?;
    Ok(Store { chunks })
}

impl Schedule<'_> {
    /// With one top row each chunk needs the one before, and can keep its marks.
    fn in_sequence(&self, width: usize, options: &Options) -> Result<Vec<Chunk>, Error> {
        let mut scratch = self.scratch(width);
        let mut chunks = vec![Chunk::default()];
        for length in 1..=width {
            options.check_cancelled()?;
            for &rank in &scratch.found {
                bits::set(&mut scratch.won, rank);
            }
            (self.kernel.sizes).widen::<Portable>(&mut scratch.won, self.lower_rows, length - 1);
            chunks.push(self.finish(&[length as u32], &mut scratch));
            let done = self.in_bar.weight(0, length as u32 + 1);
            (options.progress)(done, self.in_bar.count());
        }
        Ok(chunks)
    }

    fn in_waves(
        &self,
        width: usize,
        workers: &Workers,
        options: &Options,
    ) -> Result<Vec<Chunk>, Error> {
        let (waves, total) = self.waves();
        let mut chunks = Vec::new();
        chunks.resize_with(self.tops.count() as usize, Chunk::default);
        let spare = Mutex::new(Vec::new());
        let spare = || spare.lock().expect("nothing panics under this lock");
        let done = AtomicU64::new(0);
        // The first wave is the empty bar, which is no P-position.
        for wave in &waves[1..] {
            let solved = workers.map(wave, |&index| {
                options.check_cancelled()?;
                let scratch = spare().pop();
                let mut scratch = scratch.unwrap_or_else(|| self.scratch(width));
                let top = self.tops.unrank(index as u64);
                let chunk = match self.mark(&top, &chunks, &mut scratch.won) {
                    Marked::All => Chunk::new(self.in_bar.rank(&top), &[]),
                    Marked::Some => self.finish(&top, &mut scratch),
                };
                spare().push(scratch);
                let size = self.size(&top);
                (options.progress)(done.fetch_add(size, Ordering::Relaxed) + size, total);
                Ok(chunk)
            });
            for (&index, chunk) in wave.iter().zip(solved) {
                chunks[index] = chunk?;
            }
        }
        Ok(chunks)
    }

    /// The chunks of each wave, and the positions in all of them.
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
        (waves, total - 1)
    }

    /// Finds the skylines under `top` that are `won` by a bite in one of its rows.
    ///
    /// The bites are taken by the length they leave, shortest first. One that is shorter than the
    /// last top row also cuts the rows below, which is why the marks are widened in between.
    fn mark(&self, top: &[u32], chunks: &[Chunk], won: &mut [u64]) -> Marked {
        let index = self.tops.rank(top);
        let reached =
            |length| (self.tops.cuts(top, index, length)).map(|left| &chunks[left as usize]);
        let (sizes, rows, width) = (&self.kernel.sizes, self.lower_rows, top[top.len() - 1]);
        won[0] = 0;
        for length in 0..width {
            mark_chunks(reached(length), won);
            // A third of all chunks end here: their top rows bite down to a P-position alone.
            if bits::first_clear(won, sizes.of(rows, length as usize)).is_none() {
                return Marked::All;
            }
            sizes.widen::<Portable>(won, rows, length as usize);
        }
        mark_chunks((width..top[0]).flat_map(reached), won);
        Marked::Some
    }

    /// Solves the chunk under `top`, once it is marked.
    fn finish(&self, top: &[u32], scratch: &mut Scratch) -> Chunk {
        let block = Block {
            rows: self.lower_rows,
            width: top[top.len() - 1] as usize,
            won: &scratch.won,
            first: 0,
        };
        scratch.found.clear();
        (self.kernel).solve(block, &mut scratch.levels, &mut scratch.found);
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

/// Sets the bit of every P-position of `chunks`, a few pages of `won` at a time, so that those
/// stay in the first-level cache.
fn mark_chunks<'a>(chunks: impl Iterator<Item = &'a Chunk>, won: &mut [u64]) {
    const PAGES_AT_ONCE: usize = 4;
    let mut chunks: Vec<&Chunk> = chunks.collect();
    let pages = won.as_chunks_mut::<{ PAGE / 64 }>().0;
    for (group, pages) in pages.chunks_mut(PAGES_AT_ONCE).enumerate() {
        let first = group * PAGES_AT_ONCE;
        chunks.retain(|chunk| chunk.page_count() > first);
        if chunks.is_empty() {
            return;
        }
        for chunk in &chunks {
            for (page, words) in (first..chunk.page_count()).zip(&mut *pages) {
                for &offset in chunk.page(page) {
                    bits::set(words, offset.into());
                }
            }
        }
    }
}
