//! Coding 2, which stores only where a chunk differs from a guess.
//!
//! The [`model`] guesses 64 cells at a time from the lines before them. With Black to move it also
//! has the [`floor`] that the chunk with White to move sets. The [`streams`] take a bit for each
//! cell and a byte for each miss, sorted by how sure the guess was, and zstd compresses those.
//!
//! # Definition
//!
//! `docs/formats.md` defines the header, the blocks, and a cell's byte and code. A *line* is the 64
//! cells of a block with the white king on one square.
//!
//! A *row* is the blocks that differ only in the last man's square. A chunk takes as many whole
//! rows as fit in 64 blocks. The chunks come in pairs with the same blocks, White to move and then
//! Black, and Black's can be read only after White's.
//!
//! **Scores.** A byte b becomes a *score*, which is greater the better the position is: b / 2 if b
//! is even, 128 for a draw, and 256 − (b − 1) / 2 for any other odd b. Scores add and subtract
//! modulo 256.
//!
//! **The floor** is a score that the side to move is known to reach. With White to move it is 0.
//! With Black to move it comes from those of Black's moves that lead into White's chunk of the same
//! pair. These are the king's steps and, if the last man is a black piece, its moves to an empty
//! square whose block is in the same row. Let s be the least score of the valid cells that they
//! lead to. The floor is 256 − s. If s is above 128, add 1 in a table of mates, or 2 in one of
//! distances to zeroing. Without such a move the floor is 1.
//!
//! **The order.** The blocks are coded in order. Within each, the lines whose white king is on the
//! board are sorted by that king's file plus rank, and then by its square.
//!
//! **Neighbours.** Each square has three squares behind it: one a file back, one a rank back, and
//! one both. On the first rank all three are the square a file back, on the first file they are the
//! square a rank back, and for a1 they are a1 itself.
//!
//! Each block has a *class*. With Black to move and a black piece as the last man, it is the set of
//! white men that this piece attacks, the king aside. Otherwise all blocks have the same class. A
//! block has two neighbours, F and R, among the earlier blocks of its chunk:
//!
//! - F is the latest block of its class whose last man stands a file back. If there is none, it is
//!   the latest block of its class, or failing that the block before. Before the first block stands
//!   one in which every cell is known as 128 and is a hit.
//! - R is the latest block of its class whose last man stands a rank back. If there is none, it is
//!   F.
//!
//! Once a cell is coded, two things are remembered of it. It is a *hit* if its score equals its
//! guess. What is *known* of it is its score, or, if that equals the floor, the lesser of the floor
//! and smooth (see below). An invalid cell counts as having the score of its guess.
//!
//! A guess rests on what is known of seven cells, which all have the black king on the same square
//! as the cell in hand:
//!
//! | block | the white king where it is | a file back | a rank back | both |
//! |---|---|---|---|---|
//! | its own | | A | B | AB |
//! | F | C | AC | | |
//! | R | D | | BD | |
//!
//! The line a1 has nothing behind it, so it starts as a copy of that line of F, hits included.
//!
//! **The guess.** Let g(x, y, z) = x + y − median(x, y, z). Divisions round down. The *doubt* says
//! how likely a miss is, and *second* is the likeliest score after a miss.
//!
//! | | White to move | Black to move |
//! |---|---|---|
//! | smooth | the median of g(A, C, AC), g(B, D, BD) and g(A, B, AB) | the same |
//! | guess | smooth | the greater of smooth and the floor |
//! | low | the least of A, B, C and D | the floor |
//! | high | the greatest of those four | the greatest of those four and the floor |
//! | m | how many of those four were not hits | the same |
//! | doubt, at most 4 | the lesser of n and n / 2 + 1, where n is m plus how many of the four differ from the guess | If the guess is the floor, it is m, plus 1 if high is not the floor, but at most 2. Otherwise it is 3 + (m + 1) / 2, or 3 + m / 2 if the four are equal |
//! | second | high if high − guess ≥ guess − low, and else low | the same |
//!
//! **The streams.** A chunk has ten streams, in this order:
//!
//! | streams | what they hold |
//! |---|---|
//! | five of bits, one for each doubt | A bit for each valid cell, low bit first, which is 1 for a miss. |
//! | three of misses | A byte for each miss. It is 0 if the score is the second. Otherwise it is the score minus the guess, or minus the second if the guess is 128. It goes to the first of the three if the guess is 128, to the next if high − low is at most 4, and else to the last. |
//! | two of codes | The low bytes and the high bytes of the deep cells' codes, by block and then by cell. |
//!
//! In the file, a chunk is the ten lengths in bytes as u32, and then one zstd frame that holds the
//! streams end to end.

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
