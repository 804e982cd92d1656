//! The blocks of one side to move in about two fifths of their bytes, at the speed of a copy.
//!
//! A *run* is up to 64 blocks in a row, which mostly differ only in the last man's square, so that
//! most cells keep their value from one block to the next. For each square of the white king a run
//! has a *track*: a word for each block that marks the cells which change, and then their new
//! values. Invalid cells never change, since the rules can tell again which they are.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::chess::error::Error;
use crate::chess::layout::{Address, Block, DRAW, Executor, INVALID, Index, Line, Pages};
use crate::chess::rules::{Color, Square};
use crate::simd::{Lanes, Task, prefetch};

const RUN_BLOCKS: usize = 64;

/// A run starts with where each of its tracks does, as u32.
const DIRECTORY_BYTES: usize = 64 * 4;

#[derive(Default)]
pub(super) struct Packed {
    /// By first block.
    runs: BTreeMap<usize, Run>,
    /// The runs of each part of the table, end to end.
    parts: Vec<Pages<u8>>,
}

struct Run {
    blocks: Range<usize>,
    part: usize,
    offset: usize,
}

struct Track<'a> {
    changes: &'a [[u8; 8]],
    /// More bytes follow the last, so that a whole line can always be read.
    values: &'a [u8],
}

impl Packed {
    /// Adds the blocks with the numbers in `ranges`.
    pub fn add(
        &mut self,
        ranges: &[Range<usize>],
        mut blocks: &[Block],
        executor: &Executor,
    ) -> Result<(), Error> {
        let runs = Vec::from_iter(ranges.iter().flat_map(|range| {
            let run = |first: usize| first..range.end.min(first + RUN_BLOCKS);
            range.clone().step_by(RUN_BLOCKS).map(run)
        }));
        let take = |run: &Range<usize>| blocks.split_off(..run.len()).unwrap_or_default();
        let packed = executor.map(&Pack, runs.iter().map(take));
        let mut bytes = Pages::tight(packed.iter().map(Vec::len).sum::<usize>() + 64)?;
        let (part, mut offset) = (self.parts.len(), 0);
        for (blocks, packed) in runs.into_iter().zip(packed) {
            bytes[offset..][..packed.len()].copy_from_slice(&packed);
            self.runs.insert(
                blocks.start,
                Run {
                    blocks,
                    part,
                    offset,
                },
            );
            offset += packed.len();
        }
        self.parts.push(bytes);
        Ok(())
    }

    pub fn footprint(&self) -> u64 {
        self.parts.iter().map(Pages::footprint).sum()
    }

    /// The code of a valid cell.
    pub fn code(&self, Address { block, kings, .. }: Address) -> u8 {
        let (run, cell) = (self.run_of(block), kings[1].bit());
        let track = self.track(run, kings[0]);
        let changes = track.changes[..=block - run.blocks.start].iter();
        let mut changes = changes.map(|&word| u64::from_le_bytes(word));
        let Some(last) = changes.rfind(|word| word & cell != 0) else {
            return DRAW;
        };
        let earlier: u32 = changes
            .chain([last & (cell - 1)])
            .map(u64::count_ones)
            .sum();
        track.values[earlier as usize]
    }

    fn run_of(&self, block: usize) -> &Run {
        let found = self.runs.range(..=block).next_back().map(|(_, run)| run);
        (found.filter(|run| run.blocks.contains(&block))).expect("only finished blocks are read")
    }

    #[inline(always)]
    fn track(&self, run: &Run, white: Square) -> Track<'_> {
        let bytes = &self.parts[run.part][run.offset..];
        let start = u32::from_le_bytes(bytes.as_chunks().0[white.index()]) as usize;
        let (changes, values) = bytes[start..].split_at(8 * run.blocks.len());
        Track {
            changes: changes.as_chunks().0,
            values,
        }
    }
}

struct Pack;

impl Task<&[Block]> for Pack {
    type Output = Vec<u8>;

    #[inline(always)]
    fn run<V: Lanes>(&self, blocks: &[Block]) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(size_of_val(blocks) / 2);
        bytes.resize(DIRECTORY_BYTES, 0);
        let mut track = [0; RUN_BLOCKS * (8 + 64)];
        for white in 0..64 {
            bytes.as_chunks_mut().0[white] = (bytes.len() as u32).to_le_bytes();
            let (mut last, mut end) = ([DRAW; 64], 8 * blocks.len());
            for (i, block) in blocks.iter().enumerate() {
                let line = &block.0[white];
                // The processor does not foresee reads that lie a page apart.
                prefetch(&block.0[(white + 1) % 64]);
                let changes = !(V::find(line, INVALID) | V::equal(line, &last));
                let values = V::gather(line, changes);
                for (last, &code) in last.iter_mut().zip(line) {
                    *last = if code == INVALID { *last } else { code };
                }
                track.as_chunks_mut().0[i] = changes.to_le_bytes();
                track[end..][..64].copy_from_slice(&values);
                end += changes.count_ones() as usize;
            }
            bytes.extend_from_slice(&track[..end]);
        }
        bytes
    }
}

/// Unpacks some lines of each block.
pub(super) struct Unpack<'a> {
    pub packed: &'a Packed,
    pub index: &'a Index,
    pub turn: Color,
    /// The white king's square in each line that is wanted.
    pub kings: &'a [Square],
}

/// Takes ascending blocks, and room for their lines.
impl Task<(&[usize], &mut [Line])> for Unpack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (mut blocks, mut lines): (&[usize], &mut [Line])) {
        let width = self.kings.len();
        while let Some(&first) = blocks.first() {
            let run = self.packed.run_of(first);
            let count = blocks.partition_point(|&block| block < run.blocks.end);
            let wanted = blocks.split_off(..count).unwrap_or_default();
            let lines = lines.split_off_mut(..count * width).unwrap_or_default();
            for (k, &white) in self.kings.iter().enumerate() {
                let Track {
                    changes,
                    mut values,
                } = self.packed.track(run, white);
                let (mut line, mut done) = ([DRAW; 64], 0);
                for (i, block) in wanted.iter().enumerate() {
                    let upto = block - run.blocks.start + 1;
                    for &word in &changes[done..upto] {
                        let word = u64::from_le_bytes(word);
                        V::scatter(&mut line, word, &values.as_chunks().0[0]);
                        values = &values[word.count_ones() as usize..];
                    }
                    (lines[i * width + k], done) = (line, upto);
                }
            }
            for (&block, lines) in wanted.iter().zip(lines.chunks_mut(width)) {
                let valid = self.index.valid_cells::<V>(self.turn, block).store();
                for (line, white) in lines.iter_mut().zip(self.kings) {
                    V::paint(line, !valid.0[white.index()], INVALID);
                }
            }
        }
    }
}
