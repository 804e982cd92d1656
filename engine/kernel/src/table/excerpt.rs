//! Some blocks of a table, set aside on disk.

use std::path::Path;

use fourmen_machine::simd::Simd;
use fourmen_rules::{Board, ByColor, Color, Error, Material, squares_of};

use super::packed::{Packed, Unpack};
use crate::layout::{Block, DeepCells, Executor, Index, Values};

/// The blocks that are copied at one time, and by one job.
const PART_BLOCKS: usize = 8192;
const JOB_BLOCKS: usize = 256;

/// For blocks without deep cells.
#[doc(hidden)]
pub struct Excerpt {
    index: Index,
    /// The blocks that it has, ascending. They are packed under their places here.
    blocks: ByColor<Vec<usize>>,
    sides: ByColor<Packed>,
    simd: Simd,
}

impl Excerpt {
    pub fn new(material: Material, board: Board, folder: &Path, simd: Simd) -> Result<Self, Error> {
        Ok(Excerpt {
            index: Index::lean(material, board),
            blocks: ByColor::default(),
            sides: ByColor::try_from_fn(|turn| Packed::new(turn, Some(folder)))?,
            simd,
        })
    }

    /// Takes all that it is to have with `turn` to move.
    pub fn fill(
        &mut self,
        turn: Color,
        blocks: Vec<usize>,
        values: &dyn Values,
        executor: &Executor,
    ) -> Result<(), Error> {
        let mut copies = Block::many(blocks.len().min(PART_BLOCKS))?;
        for (first, part) in (0..).step_by(PART_BLOCKS).zip(blocks.chunks(PART_BLOCKS)) {
            let jobs = part.chunks(JOB_BLOCKS).zip(copies.chunks_mut(JOB_BLOCKS));
            executor.try_map(jobs, |(some, room)| values.copy_blocks(turn, some, room))?;
            let places = std::slice::from_ref(&(first..first + part.len())).to_vec();
            self.sides[turn].add(&places, &copies, &DeepCells::default(), executor)?;
        }
        self.blocks[turn] = blocks;
        Ok(())
    }
}

impl Values for Excerpt {
    fn index(&self) -> &Index {
        &self.index
    }

    fn copy_blocks(
        &self,
        turn: Color,
        blocks: &[usize],
        copies: &mut [Block],
    ) -> Result<DeepCells, Error> {
        let place = |block| self.blocks[turn].binary_search(block);
        let places: Result<Vec<_>, _> = blocks.iter().map(place).collect();
        let task = Unpack {
            packed: &self.sides[turn],
            index: &self.index,
            kings: &Vec::from_iter(squares_of(u64::MAX)),
        };
        let places = places.expect("only wanted blocks are read");
        (self.simd).run(
            &task,
            (&places[..], blocks, bytemuck::cast_slice_mut(copies)),
        )
    }
}
