//! The union of the sets that some moves lead to, without the cells in which a king is in the way.

use std::hint::select_unpredictable;

use fourmen_machine::simd::{Kernel, Lanes};

use super::cell_set::CellSet;
use super::vector_set::VectorSet;

const MOST_LISTED: usize = 16;

/// Each set comes with the squares that the `WHITE` king, the `BLACK` one or both must be on.
///
/// Only the registers of AVX-512 hold a whole set. The other kernels list the sets first, and then go
/// through them for a few ranks at a time.
pub struct Union<'a, V, const WHITE: bool, const BLACK: bool> {
    united: VectorSet<V>,
    list: [(&'a CellSet, u64); MOST_LISTED],
    count: usize,
}

impl<'a, V: Lanes, const WHITE: bool, const BLACK: bool> Union<'a, V, WHITE, BLACK> {
    const IS_LISTED: bool = !matches!(V::KERNEL, Kernel::Avx512);

    #[inline(always)]
    pub fn empty() -> Self {
        Union {
            united: VectorSet::empty(),
            list: [(&CellSet::EMPTY, 0); MOST_LISTED],
            count: 0,
        }
    }

    #[inline(always)]
    pub fn of(sets: impl Iterator<Item = (&'a CellSet, u64)>) -> VectorSet<V> {
        let (mut all, mut union) = (VectorSet::empty(), Self::empty());
        for (set, squares) in sets {
            if !union.has_room() {
                all |= union.take();
            }
            union.add_if(true, set, squares);
        }
        all | union.take()
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        !Self::IS_LISTED || self.count < MOST_LISTED
    }

    /// A branch on `is_wanted` would be mispredicted too often.
    #[inline(always)]
    pub fn add_if(&mut self, is_wanted: bool, set: &'a CellSet, squares: u64) {
        if Self::IS_LISTED {
            self.list[self.count] = (set, squares);
        } else {
            let set = select_unpredictable(is_wanted, set, &CellSet::EMPTY);
            self.united
                .unite_ranks::<0, 8, WHITE, BLACK>(&[(set, squares)]);
        }
        self.count += usize::from(is_wanted);
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// It leaves no set.
    #[inline(always)]
    pub fn take(&mut self) -> VectorSet<V> {
        let (mut all, count) = (VectorSet::empty(), std::mem::take(&mut self.count));
        if !Self::IS_LISTED {
            return std::mem::replace(&mut self.united, all);
        }
        let sets = &self.list[..count];
        if cfg!(target_family = "wasm") {
            all.unite_ranks::<0, 2, WHITE, BLACK>(sets);
            all.unite_ranks::<2, 4, WHITE, BLACK>(sets);
            all.unite_ranks::<4, 6, WHITE, BLACK>(sets);
            all.unite_ranks::<6, 8, WHITE, BLACK>(sets);
        } else {
            all.unite_ranks::<0, 4, WHITE, BLACK>(sets);
            all.unite_ranks::<4, 8, WHITE, BLACK>(sets);
        }
        all
    }
}
