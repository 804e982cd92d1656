//! The shape of a block: all the skylines of so many rows and at most such a width, by rank.
//!
//! Ranks do not depend on the width. A block is the block one narrower, followed by the skylines
//! with a full first row, and those are the block with one row fewer.

use fourmen_machine::simd::Lanes;

use super::bits;

/// The sizes of all blocks up to some number of rows and some width.
pub struct Sizes {
    /// `by_width[width * stride + rows]`
    by_width: Vec<usize>,
    stride: usize,
}

impl Sizes {
    pub fn new(rows: usize, width: usize) -> Self {
        let stride = rows + 1;
        let mut by_width = vec![1; stride * (width + 1)];
        for index in (stride..by_width.len()).filter(|index| index % stride > 0) {
            by_width[index] = by_width[index - stride] + by_width[index - 1];
        }
        Self { by_width, stride }
    }

    #[inline(always)]
    pub fn of(&self, rows: usize, width: usize) -> usize {
        self.by_width[width * self.stride + rows]
    }

    /// Extends a `set` on a block to the block one wider: a skyline is in it if, cut back to
    /// `width`, it was. This is all that a bite in a higher row does to the rows below.
    ///
    /// The new skylines with exactly n full rows cut back to the old ones with at least n, in the
    /// same order, and those are the end of the old block. So it takes one copy for each n.
    /// For two rows, from width 2 to 3:
    ///
    /// ```text
    /// skyline   00 10 11 20 21 22 | 30 31 32 | 33
    /// copies                      | 20 21 22 | 22
    /// ```
    #[inline(always)]
    pub fn widen<V: Lanes>(&self, set: &mut [u64], rows: usize, width: usize) {
        let sizes = &self.by_width[width * self.stride..][..=rows];
        let old_end = sizes[rows];
        let mut end = old_end;
        for &count in sizes[..rows].iter().rev() {
            bits::append::<V>(set, old_end - count, end, count);
            end += count;
        }
    }
}
