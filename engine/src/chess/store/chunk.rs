//! A *chunk* is a run of blocks with one side to move, compressed and checksummed by itself.

use std::io;
use std::ops::Range;

use sha2::{Digest, Sha256};

use crate::chess::Color;
use crate::chess::block::{Codes, Index};

/// Blocks a chunk. A probe unpacks one chunk; a larger one would compress a little better.
pub(super) const BLOCKS: usize = 32;

pub(super) type Checksum = [u8; 8];

/// The side to move and the blocks of each chunk of a table, in the order of the file.
pub(super) fn layout(index: &Index) -> impl Iterator<Item = (Color, Range<usize>)> {
    let blocks = index.len();
    let runs = (0..blocks)
        .step_by(BLOCKS)
        .map(move |first| first..blocks.min(first + BLOCKS));
    Color::ALL
        .into_iter()
        .flat_map(move |turn| runs.clone().map(move |run| (turn, run)))
}

pub(super) fn checksum(packed: &[u8]) -> Checksum {
    let digest = Sha256::digest(packed);
    std::array::from_fn(|i| digest[i])
}

pub(super) fn pack(blocks: &[Codes]) -> io::Result<Vec<u8>> {
    zstd::bulk::compress(bytemuck::cast_slice(blocks), 3)
}

/// Fills `blocks`, unless `packed` holds anything else than that many.
pub(super) fn unpack(packed: &[u8], blocks: &mut [Codes]) -> Option<()> {
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(blocks);
    (zstd::bulk::decompress_to_buffer(packed, bytes).ok()? == bytes.len()).then_some(())
}
