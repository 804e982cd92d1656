//! The values of a block, a byte each.

use bytemuck::{Pod, Zeroable, cast};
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
    #[inline(always)]
    pub fn transposed<V: Lanes>(mut self) -> Block {
        const WITHIN_TILE: Line = {
            let (mut order, mut i) = ([0; 64], 0);
            while i < 64 {
                (order[i], i) = ((i % 8 * 8 + i / 8) as u8, i + 1);
            }
            order
        };
        // As 8 x 8 tiles of 8 x 8 bytes: each goes into a vector, and is transposed there.
        let (rows, mut tiles) = (self.0.as_chunks_mut::<8>().0, [[V::splat(0); 8]; 8]);
        for (row, lines) in rows.iter().enumerate() {
            let mut vectors = [V::splat(0); 8];
            for (vector, &line) in vectors.iter_mut().zip(lines) {
                *vector = V::from_words(cast(line));
            }
            for (tiles, tile) in tiles.iter_mut().zip(V::transposed(vectors)) {
                tiles[row] = V::from_words(cast(V::permute(&cast(tile.to_words()), &WITHIN_TILE)));
            }
        }
        for (lines, tiles) in rows.iter_mut().zip(tiles) {
            for (line, vector) in lines.iter_mut().zip(V::transposed(tiles)) {
                *line = cast(vector.to_words());
            }
        }
        self
    }
}
