//! A *track* is one line of each block of a run, packed at the speed of a copy.
//!
//! The blocks of a run mostly differ only in the last man's square, so most cells keep their value
//! from one to the next. After two counts a track lists its deep cells, has a word for each block
//! that marks the cells which change, and then their new values. Invalid cells never change, since
//! the rules can tell again which they are.

use fourmen_machine::simd::{Lanes, Task, prefetch};
use fourmen_rules::Square;

use crate::layout::{Block, DEEP, DRAW, DeepCell, INVALID, Line};

pub(super) const RUN_BLOCKS: usize = 64;

/// Must follow the last track, so that a whole line can always be read.
pub(super) const SLACK: usize = size_of::<Line>();

/// How far ahead of a track's reader its bytes are asked for.
const AHEAD: usize = 1024;

/// A track that is being read, from its first block to its last.
pub(super) struct Track<'a> {
    /// The place of the block, the black king's square, and the code.
    deep: &'a [[u8; 4]],
    changes: &'a [[u8; 8]],
    values: &'a [u8],
    /// The blocks whose changes `line` has.
    done: usize,
    line: Line,
}

impl<'a> Track<'a> {
    /// Takes the first track, of a run of so many `blocks`, off the `bytes`.
    #[inline(always)]
    pub fn split_off(bytes: &mut &'a [u8], blocks: usize) -> Track<'a> {
        let (counts, rest) = bytes.split_at(4);
        let count = |i: usize| usize::from(u16::from_le_bytes(counts.as_chunks().0[i]));
        let (deep, rest) = rest.split_at(4 * count(0));
        let (changes, values) = rest.split_at(8 * blocks);
        *bytes = &values[count(1)..];
        Track {
            deep: deep.as_chunks().0,
            changes: changes.as_chunks().0,
            values,
            done: 0,
            line: [DRAW; 64],
        }
    }

    /// The line of the block at `place`, with anything in its invalid cells.
    #[inline(always)]
    pub fn line<V: Lanes>(&mut self, place: usize) -> Line {
        for &word in &self.changes[self.done..place + 1] {
            let word = u64::from_le_bytes(word);
            V::scatter(&mut self.line, word, &self.values.as_chunks().0[0]);
            self.values.get(AHEAD).inspect(|it| prefetch(*it));
            self.values = &self.values[word.count_ones() as usize..];
        }
        self.done = place + 1;
        self.line
    }

    /// The black king's square and the code of each deep cell in that line.
    #[inline(always)]
    pub fn deep(&mut self, place: usize) -> impl Iterator<Item = (Square, u16)> + use<'a> {
        let mut take = |end: usize| {
            let count = (self.deep.iter()).take_while(|cell| usize::from(cell[0]) < end);
            self.deep.split_off(..count.count()).unwrap_or_default()
        };
        take(place);
        take(place + 1).iter().map(|&[_, black, low, high]| {
            (
                Square::from_index(black.into()),
                u16::from_le_bytes([low, high]),
            )
        })
    }

    /// The code of one valid cell.
    pub fn code(mut self, place: usize, black: Square) -> u16 {
        let changes = self.changes[..=place].iter();
        let mut changes = changes.map(|&word| u64::from_le_bytes(word));
        let Some(last) = changes.rfind(|word| word & black.bit() != 0) else {
            return DRAW.into();
        };
        let earlier = changes.chain([last & (black.bit() - 1)]);
        match self.values[earlier.map(u64::count_ones).sum::<u32>() as usize] {
            DEEP => (self.deep(place).find(|it| it.0 == black)).map_or(INVALID.into(), |it| it.1),
            byte => byte.into(),
        }
    }
}

pub(super) struct Pack;

/// Takes the blocks of a run and the deep cells of each. Returns its 64 tracks, and their bounds.
impl Task<(&[Block], Vec<&[DeepCell]>)> for Pack {
    type Output = (Vec<u8>, [usize; 65]);

    #[inline(always)]
    fn run<V: Lanes>(&self, (blocks, mut deep): (&[Block], Vec<&[DeepCell]>)) -> Self::Output {
        let (mut bytes, mut bounds) = (Vec::with_capacity(size_of_val(blocks) / 2), [0; 65]);
        let mut track = [0; RUN_BLOCKS * (8 + 64)];
        if deep.iter().all(|cells| cells.is_empty()) {
            deep.clear();
        }
        for white in 0..64 {
            bytes.extend([0; 4]);
            for (place, cells) in (0..).zip(&mut deep) {
                while let [DeepCell { kings, code }, rest @ ..] = cells
                    && kings[0].index() == white
                {
                    let [low, high] = code.to_le_bytes();
                    bytes.extend([place, kings[1].index() as u8, low, high]);
                    *cells = rest;
                }
            }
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
            let counts = [
                (bytes.len() - bounds[white]) / 4 - 1,
                end - 8 * blocks.len(),
            ];
            let counts = counts.map(|count| (count as u16).to_le_bytes());
            bytes[bounds[white]..][..4].copy_from_slice(counts.as_flattened());
            bytes.extend_from_slice(&track[..end]);
            bounds[white + 1] = bytes.len();
        }
        (bytes, bounds)
    }
}
