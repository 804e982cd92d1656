//! A *chunk* is a run of blocks with one side to move, compressed and checksummed by itself.
//!
//! Two steps come before zstd, and together save a quarter of the bytes. The values go cell by
//! cell instead of block by block, since moving the last man often changes nothing. And an invalid
//! cell repeats the byte before it, since the rules can tell again which cells those are.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::io;

use sha2::{Digest, Sha256};
use zstd::zstd_safe::{DCtx, find_frame_compressed_size};

use super::long_codes::LongCodes;
use crate::chess::error::Error;
use crate::chess::layout::{
    Address, Block, CELLS, DEEP, DeepCell, INVALID, Index, Pages, VectorSet,
};
use crate::chess::rules::{Color, QUICK_MEN, Square};
use crate::simd::{Lanes, Task};

/// Blocks a chunk: as many as a line has bytes. A short last chunk is padded with invalid cells.
pub(super) const BLOCKS: usize = 64;

pub(super) type Checksum = [u8; 8];

pub(super) fn checksum(packed: &[u8]) -> Checksum {
    let digest = Sha256::digest(packed);
    from_fn(|i| digest[i])
}

/// `deep` has the deep cells of each block, or is empty if the chunk is not to hold their codes.
pub(super) fn pack(index: &Index, blocks: &[Block], deep: &[&[DeepCell]]) -> io::Result<Vec<u8>> {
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
    let level = if index.material().men() <= QUICK_MEN {
        9
    } else {
        3
    };
    let long_codes = LongCodes::pack(&list_long_codes(&bytes, deep), level)?;
    // A copy, since zstd leaves room for the worst case.
    Ok([zstd::bulk::compress(&bytes, level)?, long_codes].concat())
}

/// The code of each deep byte. One that stands in for an invalid cell repeats the code before it.
fn list_long_codes(bytes: &[u8], deep: &[&[DeepCell]]) -> Vec<u16> {
    if deep.iter().all(|cells| cells.is_empty()) {
        return Vec::new();
    }
    let (mut codes, mut left, mut last) = (Vec::new(), deep.to_vec(), 0);
    let lines = bytes.as_chunks::<BLOCKS>().0.iter().enumerate();
    for (cell, line) in lines.filter(|(_, line)| line.contains(&DEEP)) {
        let kings = [cell / 64, cell % 64].map(Square::from_index);
        for block in (0..BLOCKS).filter(|&block| line[block] == DEEP) {
            if let Some(cells) = left.get_mut(block)
                && let [next, rest @ ..] = cells
                && next.kings == kings
            {
                (last, *cells) = (next.code, rest);
            }
            codes.push(last);
        }
    }
    codes
}

/// A chunk as zstd gives it back. A probe needs no more, since it asks only for valid cells.
pub(crate) struct Chunk {
    /// By the white king's square, by the black king's, and by block.
    bytes: Pages<Block>,
    long_codes: LongCodes,
}

impl Chunk {
    const BYTES: usize = BLOCKS * CELLS;

    pub(super) fn new() -> Result<Chunk, Error> {
        Ok(Chunk {
            bytes: Pages::tight(BLOCKS)?,
            long_codes: LongCodes::default(),
        })
    }

    pub fn footprint(&self) -> u64 {
        Chunk::BYTES as u64 + self.long_codes.footprint()
    }

    /// False if `packed` is no chunk.
    pub(super) fn unpack(&mut self, packed: &[u8]) -> Result<bool, Error> {
        let mut context = DCtx::try_create().ok_or(Error::OutOfMemory {
            bytes: Chunk::BYTES as u64,
        })?;
        let mut unpack = || {
            let (frame, rest) =
                packed.split_at_checked(find_frame_compressed_size(packed).ok()?)?;
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.bytes);
            (context.decompress(bytes, frame) == Ok(Chunk::BYTES)).then_some(())?;
            self.long_codes = LongCodes::unpack(rest, bytes.as_chunks().0, &mut context)?;
            Some(())
        };
        Ok(unpack().is_some())
    }

    #[inline]
    pub(super) fn byte(&self, Address { block, kings, .. }: Address) -> u8 {
        self.bytes[kings[0].index()].0[kings[1].index()][block % BLOCKS]
    }

    /// The code of a cell whose byte is [`DEEP`], if the chunk holds it.
    pub(super) fn long_code(&self, Address { block, kings, .. }: Address) -> Option<u16> {
        let [white, black] = kings.map(|king| king.index());
        let before = &self.bytes[white].0[black][..block % BLOCKS];
        self.long_codes.get(64 * white + black, before)
    }

    pub(super) fn has_long_codes(&self) -> bool {
        self.long_codes.footprint() > 0
    }
}

/// Copies out the blocks with the given numbers.
impl Task<(&Index, Color, &[usize], &mut [Block])> for Chunk {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, job: (&Index, Color, &[usize], &mut [Block])) {
        let (index, turn, blocks, copies) = job;
        for (white, cells) in self.bytes.iter().enumerate() {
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
