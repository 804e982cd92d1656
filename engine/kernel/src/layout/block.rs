//! The values of a block, a byte each.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use fourmen_machine::simd::{Bytes, Lanes};
use fourmen_rules::{Color, Error, Square, squares_of};

use super::cell_set::CellSet;
use super::codes::INVALID;
use super::vector_set::VectorSet;

/// The values of the cells with the white king on one square.
pub type Line = [u8; 64];

/// The values of a block: by the white king's square, then by the black king's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [Line; 64]);

/// The address of a stored value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Address {
    pub turn: Color,
    pub block: usize,
    /// White's, then Black's.
    pub kings: [Square; 2],
}

impl Block {
    /// A few blocks for a moment's use, on the heap, which has such room at hand.
    pub fn many(count: usize) -> Result<Vec<Block>, Error> {
        let bytes = (count * size_of::<Block>()) as u64;
        bytemuck::allocation::try_zeroed_vec(count).map_err(|()| Error::OutOfMemory { bytes })
    }

    #[inline]
    pub fn at(&self, [white, black]: [Square; 2]) -> u8 {
        self.0[white.index()][black.index()]
    }

    /// Writes `code` into the given cells.
    #[inline(always)]
    pub fn paint<V: Lanes>(&mut self, cells: VectorSet<V>, code: u8) {
        let set = cells.store();
        for white in squares_of(cells.white_kings()) {
            V::paint(&mut self.0[white.index()], set.0[white.index()], code);
        }
    }

    /// The same, and makes all others invalid.
    #[inline(always)]
    pub fn fill<V: Lanes>(&mut self, cells: &CellSet, code: u8) {
        for (line, &word) in self.0.iter_mut().zip(&cells.0) {
            *line = Bytes::<V>::splat(INVALID).with(code, word).store();
        }
    }

    /// The cells that hold `code`.
    #[inline(always)]
    pub fn find<V: Lanes>(&self, code: u8) -> VectorSet<V> {
        let mut found = CellSet::EMPTY;
        for (word, line) in found.0.iter_mut().zip(&self.0) {
            *word = V::find(line, code);
        }
        found.load()
    }

    /// Byte `i` of line `j` swapped with byte `j` of line `i`: the kings in each other's place.
    pub fn transposed(&self) -> Block {
        // As 8 x 8 tiles of 8 x 8 bytes: transpose each tile, and then move the tiles.
        let mut words: [[u64; 8]; 64] = bytemuck::cast(*self);
        for band in words.as_chunks_mut::<8>().0 {
            for (lines, low) in [
                (1, 0x00ff_00ff_00ff_00ff),
                (2, 0x0000_ffff_0000_ffff),
                (4, 0x0000_0000_ffff_ffff),
            ] {
                for (upper, lower) in band.chunks_mut(2 * lines).flat_map(|pair| {
                    let (upper, lower) = pair.split_at_mut(lines);
                    upper.iter_mut().zip(lower)
                }) {
                    for (upper, lower) in upper.iter_mut().zip(lower) {
                        let differing = ((upper.to_le() >> (8 * lines)) ^ lower.to_le()) & low;
                        *upper ^= (differing << (8 * lines)).to_le();
                        *lower ^= differing.to_le();
                    }
                }
            }
        }
        let line = |line: usize| from_fn(|tile| words[8 * tile + line % 8][line / 8]);
        bytemuck::cast::<[[u64; 8]; 64], _>(from_fn(line))
    }
}
