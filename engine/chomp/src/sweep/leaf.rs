//! Blocks that fit in one line of bits, solved in registers.

use std::hint::black_box;

use fourmen_machine::simd::Lanes;
use fourmen_machine::workers::Workers;

use super::bits::{self, LINE_BITS, Line, WORDS};
use super::block::Sizes;
use crate::ranking::Ranking;

/// The tables for the leaves with one number of rows, indexed by rank. Ranks do not depend on the
/// width, so the widest leaf's tables serve them all.
pub struct Leaf {
    /// The width of the widest leaf.
    pub width: usize,
    /// A skyline, and those that one bite turns into it.
    settled: Vec<Aligned>,
    /// A skyline alone, and then with those that become it when cut back to its own width.
    widened: Vec<[Aligned; 2]>,
    /// The length of a skyline's first row, and the rank of its other rows.
    parts: Vec<(u16, u16)>,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Aligned(Line);

impl Leaf {
    /// The tables for 1 to `rows` rows, none wider than `width`.
    pub fn all(sizes: &Sizes, rows: usize, width: usize, workers: &Workers) -> Vec<Self> {
        let fits = |rows, width| sizes.of(rows, width) <= LINE_BITS;
        let widest = |rows| (1..=width).take_while(|&width| fits(rows, width)).count();
        workers.map(1..=rows, |rows| Self::new(rows, widest(rows)))
    }

    fn new(rows: usize, width: usize) -> Self {
        let ranking = Ranking::new(&vec![width as u32; rows]);
        let count = ranking.count() as usize;
        let mut settled = vec![Aligned::default(); count];
        let mut widened = vec![[Aligned::default(); 2]; count];
        let mut parts = Vec::with_capacity(count);
        for rank in 0..count {
            let skyline = ranking.unrank(rank as u64);
            let lower = rank as u64 - ranking.weight(0, skyline[0]);
            parts.push((skyline[0] as u16, lower as u16));
            bits::set(&mut settled[rank].0, rank);
            widened[rank] = [settled[rank]; 2];
            for length in 0..skyline[0] {
                let mut left = rank;
                for cut in ranking.cuts(&skyline, rank as u64, length) {
                    left = cut as usize;
                    bits::set(&mut settled[left].0, rank);
                }
                // The last cut was in the first row.
                bits::set(&mut widened[left][1].0, rank);
            }
        }
        Self {
            width,
            settled,
            widened,
            parts,
        }
    }

    /// Calls `found` with each P-position among the first `count` skylines, given those that are
    /// `won` by a bite in a higher row.
    #[inline(always)]
    pub fn solve<V: Lanes>(&self, mut won: V, count: usize, mut found: impl FnMut(usize)) {
        loop {
            let word = won.xor(V::splat(u64::MAX)).occupied().trailing_zeros() as usize;
            // The compiler's own copy is unaligned, and at half the speed if it straddles two pages.
            let words = Aligned(won.to_words());
            let rank = word * 64 + black_box(&words).0[word % WORDS].trailing_ones() as usize;
            if rank >= count {
                return;
            }
            won = won.or(V::from_words(self.settled[rank].0));
            found(rank);
        }
    }

    /// The length of the first row of the skyline with this `rank`, and the rank of the others.
    #[inline(always)]
    pub fn split(&self, rank: usize) -> (usize, usize) {
        let (length, lower) = self.parts[rank];
        (length.into(), lower.into())
    }

    /// The skylines that become the one with this `rank` when cut back to `width`.
    #[inline(always)]
    pub fn cut_back_to<V: Lanes>(&self, rank: usize, width: usize) -> V {
        V::from_words(self.widened[rank][usize::from(self.split(rank).0 == width)].0)
    }
}
