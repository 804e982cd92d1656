//! Coding 2, which stores only where a chunk differs from a guess. `docs/formats.md` defines it.
//!
//! The [`model`] guesses 64 cells at a time from the lines before them. With Black to move it also
//! has the [`floor`] that the chunk with White to move sets. The [`streams`] take a bit for each
//! cell and a byte for each miss, sorted by how sure the guess was, and zstd compresses those.

mod floor;
mod model;
mod streams;

use std::io;

use fourmen_kernel::layout::{Block, DEEP, DeepCell, Index, Pages};
use fourmen_machine::simd::{Lanes, Simd, Task};
use fourmen_rules::{Error, Metric};
use zstd::zstd_safe::DCtx;

pub(super) use streams::Writer;

use self::model::Model;
use self::streams::Reader;
use super::chunk::{BLOCKS, Chunk};
use super::scores::DEEP_SCORE;

/// What the model remembers of the chunk in hand, by block, after one that stands for none.
pub(super) struct Memory {
    known: Pages<Block>,
    /// Masks of the cells that were guessed right.
    hits: Pages<Block>,
}

/// Codes the chunks of one table.
pub(super) struct Coder<'a> {
    pub index: &'a Index,
    pub metric: Metric,
    pub simd: Simd,
    pub memory: &'a mut Memory,
}

impl Memory {
    pub fn new() -> Result<Memory, Error> {
        Ok(Memory {
            known: Pages::tight(BLOCKS + 1)?,
            hits: Pages::tight(BLOCKS + 1)?,
        })
    }

    /// Room for a chunk, between two uses by the model.
    pub fn room(&mut self) -> &mut [Block] {
        &mut self.known[..BLOCKS]
    }
}

impl Coder<'_> {
    /// Fills `chunk`, whose blocks are set. With Black to move it needs the same blocks with `white`
    /// to move. `None` if `packed` is no chunk.
    pub fn unpack(
        &mut self,
        packed: &[u8],
        white: Option<&Chunk>,
        chunk: &mut Chunk,
        context: &mut DCtx,
    ) -> Option<()> {
        let mut reader = Reader::new(packed, context)?;
        let simd = self.simd;
        simd.run(&Model, (&mut *self, white, &mut *chunk, &mut reader));
        simd.run(&ListDeep, (chunk, &mut reader))?;
        reader.is_used_up().then_some(())
    }

    /// The way back from [`Coder::unpack`]. It leaves `chunk` as it is.
    pub fn pack(
        &mut self,
        white: Option<&Chunk>,
        chunk: &mut Chunk,
        writer: &mut Writer,
    ) -> io::Result<Vec<u8>> {
        let simd = self.simd;
        simd.run(&Model, (self, white, &mut *chunk, &mut *writer));
        for block in chunk.blocks.clone() {
            let cells = chunk.deep.of_block(chunk.turn, block).iter();
            cells.for_each(|cell| writer.push_long_code(cell.code));
        }
        writer.finish()
    }
}

/// Gives each deep cell its code.
struct ListDeep;

impl Task<(&mut Chunk, &mut Reader)> for ListDeep {
    type Output = Option<()>;

    #[inline(always)]
    fn run<V: Lanes>(&self, (chunk, reader): (&mut Chunk, &mut Reader)) -> Option<()> {
        for (block, scores) in chunk.blocks.clone().zip(chunk.scores.iter()) {
            let marked = scores.find::<V>(DEEP_SCORE);
            if !marked.is_empty() {
                let cell = |kings| {
                    let code = reader.next_long_code().filter(|&it| it >= DEEP.into())?;
                    Some(DeepCell { kings, code })
                };
                let cells = marked.store().cells().map(cell).collect::<Option<_>>()?;
                chunk.deep.set(chunk.turn, block, cells);
            }
        }
        Some(())
    }
}
