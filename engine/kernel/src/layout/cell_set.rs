//! A set of cells of one block, as it lies in memory.

use bytemuck::{Pod, Zeroable};
use fourmen_machine::simd::Lanes;
use fourmen_rules::{Square, squares_of};

use super::vector_set::VectorSet;

/// One word for each square of the white king, one bit for each square of the black king.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct CellSet(pub [u64; 64]);

impl CellSet {
    pub const EMPTY: CellSet = CellSet([0; 64]);

    #[inline(always)]
    pub fn load<V: Lanes>(&self) -> VectorSet<V> {
        VectorSet::load(&self.0)
    }

    #[inline(always)]
    pub fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The kings' squares in each cell.
    pub fn cells(&self) -> impl Iterator<Item = [Square; 2]> {
        let row = |white: Square| squares_of(self.0[white.index()]).map(move |at| [white, at]);
        squares_of(u64::MAX).flat_map(row)
    }
}
