//! A *chunk* is a run of blocks with one side to move, compressed and checksummed by itself.
//!
//! Two steps come before zstd, and together save a quarter of the bytes. The values go cell by
//! cell instead of block by block, since moving the last man often changes nothing. And an invalid
//! cell repeats the byte before it, since the rules can tell again which cells those are.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::io;

use sha2::{Digest, Sha256};
use zstd::zstd_safe::DCtx;

use crate::chess::error::Error;
use crate::chess::layout::{Address, Block, CELLS, INVALID, Index, Pages, VectorSet};
use crate::chess::rules::{Color, QUICK_MEN};
use crate::simd::{Lanes, Task};

/// Blocks a chunk: as many as a line has bytes. A short last chunk is padded with invalid cells.
pub(super) const BLOCKS: usize = 64;

pub(super) type Checksum = [u8; 8];

pub(super) fn checksum(packed: &[u8]) -> Checksum {
    let digest = Sha256::digest(packed);
    from_fn(|i| digest[i])
}

pub(super) fn pack(index: &Index, blocks: &[Block]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(BLOCKS * CELLS);
    let mut last = INVALID;
    for white in 0..64 {
        let lines = from_fn(|i| blocks.get(i).map_or([INVALID; 64], |block| block.0[white]));
        bytes.extend(
            Block(lines)
                .transposed()
                .0
                .as_flattened()
                .iter()
                .map(|&code| {
                    last = select_unpredictable(code == INVALID, last, code);
                    last
                }),
        );
    }
    // The higher level saves a further eighth, at a seventh of the speed.
    zstd::bulk::compress(
        &bytes,
        if index.material().men() <= QUICK_MEN {
            9
        } else {
            3
        },
    )
}

/// A chunk as zstd gives it back. A probe needs no more, since it asks only for valid cells.
pub(crate) struct Chunk(Pages<Block>);

impl Chunk {
    pub const BYTES: u64 = (BLOCKS * CELLS) as u64;

    pub(super) fn new() -> Result<Chunk, Error> {
        Pages::tight(BLOCKS).map(Chunk)
    }

    /// False if `packed` is no chunk.
    pub(super) fn unpack(&mut self, packed: &[u8]) -> Result<bool, Error> {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.0);
        let mut context = DCtx::try_create().ok_or(Error::OutOfMemory {
            bytes: Chunk::BYTES,
        })?;
        Ok(context.decompress(bytes, packed) == Ok(BLOCKS * CELLS))
    }

    #[inline]
    pub(super) fn code(&self, Address { block, kings, .. }: Address) -> u8 {
        self.0[kings[0].index()].0[kings[1].index()][block % BLOCKS]
    }
}

/// Copies out the blocks with the given numbers.
impl Task<(&Index, Color, &[usize], &mut [Block])> for Chunk {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, job: (&Index, Color, &[usize], &mut [Block])) {
        let (index, turn, blocks, copies) = job;
        for (white, cells) in self.0.iter().enumerate() {
            let lines = cells.transposed();
            for (block, copy) in blocks.iter().zip(&mut *copies) {
                copy.0[white] = lines.0[block % BLOCKS];
            }
        }
        for (&block, copy) in blocks.iter().zip(copies) {
            copy.paint(
                VectorSet::<V>::all() - index.valid_cells(turn, block),
                INVALID,
            );
        }
    }
}
