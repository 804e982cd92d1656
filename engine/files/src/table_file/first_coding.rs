//! Reads the chunks of version 1, and those of version 2 in coding 1. Neither is written any more.
//!
//! The bytes go cell by cell instead of block by block, and an invalid cell repeats the one before
//! it. In version 2 a second frame has a code for each byte that is [`DEEP`].

use std::ops::Range;

use fourmen_kernel::layout::{Address, Block, CELLS, DEEP, INVALID, Index, VectorSet};
use fourmen_machine::simd::{Lanes, Simd, Task};
use fourmen_rules::Square;
use zstd::zstd_safe::{DCtx, find_frame_compressed_size};

use super::chunk::{BLOCKS, Chunk};
use super::scores::to_scores;

pub(super) fn chunks(index: &Index) -> Vec<Range<usize>> {
    let firsts = (0..index.len()).step_by(BLOCKS);
    Vec::from_iter(firsts.map(|first| first..index.len().min(first + BLOCKS)))
}

/// Fills `chunk`, whose blocks are set, by way of the room in `by_cell`. `None` if `packed` is no chunk.
pub(super) fn unpack(
    packed: &[u8],
    index: &Index,
    chunk: &mut Chunk,
    by_cell: &mut [Block],
    context: &mut DCtx,
    simd: Simd,
) -> Option<()> {
    let (frame, rest) = packed.split_at_checked(find_frame_compressed_size(packed).ok()?)?;
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(by_cell);
    (context.decompress(bytes, frame) == Ok(BLOCKS * CELLS)).then_some(())?;
    simd.run(&ByBlock(index), (&*by_cell, &mut *chunk));
    if rest.is_empty() {
        return Some(());
    }
    let bytes: &[u8] = bytemuck::cast_slice(by_cell);
    let places = Vec::from_iter((0..bytes.len()).filter(|&place| bytes[place] == DEEP));
    let mut halves = vec![0; 2 * places.len()];
    (context.decompress(&mut halves[..], rest) == Ok(2 * places.len())).then_some(())?;
    let (lows, highs) = halves.split_at(places.len());
    let cell = |(place, (&low, &high)): (usize, _)| {
        let (i, cell) = (place % BLOCKS, place / BLOCKS);
        let kings = [cell / 64, cell % 64].map(Square::from_index);
        let (turn, block) = (chunk.turn, chunk.blocks.start + i);
        let is_valid = i < chunk.blocks.len() && chunk.scores[i].at(kings) != INVALID;
        is_valid.then(|| {
            (
                Address { turn, block, kings },
                u16::from_le_bytes([low, high]),
            )
        })
    };
    let cells = places.into_iter().zip(lows.iter().zip(highs));
    let cells = cells.filter_map(cell);
    chunk.deep = cells.filter(|&(_, code)| code >= DEEP.into()).collect();
    Some(())
}

struct ByBlock<'a>(&'a Index);

impl Task<(&[Block], &mut Chunk)> for ByBlock<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (by_cell, chunk): (&[Block], &mut Chunk)) {
        for (white, cells) in by_cell.iter().enumerate() {
            for (line, block) in cells
                .transposed::<V>()
                .0
                .iter()
                .zip(chunk.scores.iter_mut())
            {
                block.0[white] = *line;
            }
        }
        for (number, block) in chunk.blocks.clone().zip(chunk.scores.iter_mut()) {
            let valid = self.0.valid_cells(chunk.turn, number);
            block.paint(VectorSet::<V>::all() - valid, INVALID);
            to_scores::<V>(block);
        }
    }
}
