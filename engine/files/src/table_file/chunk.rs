//! A *chunk* is a run of blocks with one side to move, compressed and checksummed by itself.

use std::array::from_fn;
use std::ops::Range;

use fourmen_kernel::layout::{Address, Block, CELLS, DeepCells, Index, Pages, decode};
use fourmen_machine::simd::{Lanes, Task};
use fourmen_rules::{Color, Error, Metric, Value};
use sha2::{Digest, Sha256};

use super::scores;

/// The most blocks in a chunk.
pub(super) const BLOCKS: usize = 64;

pub(super) type Checksum = [u8; 8];

pub(super) fn checksum(packed: &[u8]) -> Checksum {
    let digest = Sha256::digest(packed);
    from_fn(|i| digest[i])
}

/// An unpacked chunk.
pub struct Chunk {
    pub turn: Color,
    pub(super) blocks: Range<usize>,
    /// As [`scores`]. More blocks may follow, which mean nothing.
    pub(super) scores: Pages<Block>,
    pub(super) deep: DeepCells,
}

impl Chunk {
    /// With room for any chunk, and no blocks yet.
    pub(super) fn new(turn: Color) -> Result<Chunk, Error> {
        Ok(Chunk {
            turn,
            blocks: 0..0,
            scores: Pages::tight(BLOCKS)?,
            deep: DeepCells::default(),
        })
    }

    pub fn footprint(&self) -> u64 {
        (BLOCKS * CELLS) as u64 + self.deep.footprint()
    }

    /// `None` if the cell is invalid, or deep and without a code.
    #[inline]
    pub(super) fn value(&self, cell: Address, metric: Metric) -> Option<Value> {
        let score = self.scores[cell.block - self.blocks.start].at(cell.kings);
        decode(scores::byte_of(score), cell, &self.deep, metric)
    }

    /// Each block's number and scores.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, &Block)> {
        self.blocks.clone().zip(self.scores.iter())
    }
}

/// Copies out the blocks with the given numbers.
impl Task<(&[usize], &mut [Block])> for Chunk {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (blocks, copies): (&[usize], &mut [Block])) {
        for (block, copy) in blocks.iter().zip(copies) {
            scores::to_bytes::<V>(&self.scores[block - self.blocks.start], copy);
        }
    }
}

/// The blocks of each chunk in coding 2: as many whole *rows* as fit. The blocks of a row differ
/// only in the last man's square, so that man's moves mostly stay within a chunk.
pub(super) fn whole_rows(index: &Index) -> Vec<Range<usize>> {
    let mut chunks = Vec::new();
    let mut first = 0;
    while first < index.len() {
        let mut end = index.len().min(first + BLOCKS);
        while end < index.len() && index.share_a_row(end - 1, end) {
            end -= 1;
        }
        chunks.push(first..end);
        first = end;
    }
    chunks
}
