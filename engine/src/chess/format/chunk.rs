//! A *chunk* is a run of blocks with one side to move, compressed and checksummed by itself.
//!
//! Two steps come before zstd, and together save a quarter of the bytes. The values go cell by
//! cell instead of block by block, since moving the last man often changes nothing. And an invalid
//! cell repeats the byte before it, since the rules can tell again which cells those are.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::io;
use std::ops::Range;

use sha2::{Digest, Sha256};

use crate::chess::layout::{Block, CELLS, INVALID, Index, VectorSet};
use crate::chess::rules::Color;
use crate::chess::tablebase::QUICK_MEN;
use crate::simd::Portable;

/// Blocks a chunk: as many as a line has bytes. A short last chunk is padded with invalid cells.
pub(crate) const BLOCKS: usize = 64;

pub(crate) type Checksum = [u8; 8];

/// The side to move and the blocks of each chunk of a table, in the order of the file.
pub(crate) fn layout(index: &Index) -> impl Iterator<Item = (Color, Range<usize>)> {
    let blocks = index.len();
    let runs = (0..blocks)
        .step_by(BLOCKS)
        .map(move |first| first..blocks.min(first + BLOCKS));
    Color::ALL
        .into_iter()
        .flat_map(move |turn| runs.clone().map(move |run| (turn, run)))
}

pub(crate) fn checksum(packed: &[u8]) -> Checksum {
    let digest = Sha256::digest(packed);
    from_fn(|i| digest[i])
}

pub(crate) fn pack(index: &Index, blocks: &[Block]) -> io::Result<Vec<u8>> {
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

/// Fills `blocks`, which start at block `first`, unless `packed` is no chunk.
pub(crate) fn unpack(
    packed: &[u8],
    (index, turn, first): (&Index, Color, usize),
    blocks: &mut [Block],
) -> Option<()> {
    let bytes = zstd::bulk::decompress(packed, BLOCKS * CELLS).ok();
    let bytes = bytes.filter(|bytes| bytes.len() == BLOCKS * CELLS)?;
    for (white, cells) in bytes.as_chunks::<CELLS>().0.iter().enumerate() {
        let lines = Block(bytemuck::cast(*cells)).transposed().0;
        blocks
            .iter_mut()
            .zip(lines)
            .for_each(|(block, line)| block.0[white] = line);
    }
    for (block, codes) in (first..).zip(blocks) {
        codes.paint(
            VectorSet::<Portable>::all() - index.valid_cells(turn, block),
            INVALID,
        );
    }
    Some(())
}
