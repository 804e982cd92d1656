//! Blocks of at most [`BITS`] skylines, solved in registers.

use super::bits;
use super::block::Sizes;
use crate::chomp::ranking::Ranking;

pub const WORDS: usize = 16;
const BITS: usize = 64 * WORDS;

/// A set of skylines in a leaf, aligned to cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Mask(pub [u64; WORDS]);

impl Mask {
    pub const EMPTY: Self = Self([0; WORDS]);
}

/// The tables for the leaves with one number of rows. The widest leaf's serve them all.
pub struct Leaf {
    /// The width of the widest leaf.
    pub width: usize,
    /// For each skyline: itself, and those that one bite turns into it.
    settled: Vec<Mask>,
    /// For each skyline, the lower rows of all that a bite in the first row turns into it.
    pub lifted: Vec<Mask>,
}

impl Leaf {
    /// The tables for each number of rows up to `rows`, none wider than `width`.
    pub fn all(sizes: &Sizes, rows: usize, width: usize) -> Vec<Self> {
        use rayon::prelude::*;
        let widest = |rows| {
            (1..=width)
                .take_while(|&w| sizes.of(rows, w) <= BITS)
                .count()
        };
        (0..=rows)
            .into_par_iter()
            .map(|rows| Self::new(rows, widest(rows)))
            .collect()
    }

    fn new(rows: usize, width: usize) -> Self {
        let ranking = Ranking::new(&vec![width as u32; rows.max(1)]);
        let count = if rows == 0 {
            1
        } else {
            ranking.count() as usize
        };
        let mut settled = vec![Mask::EMPTY; count];
        let mut lifted = vec![Mask::EMPTY; count];
        for rank in 0..count {
            let skyline = &ranking.unrank(rank as u64)[..rows];
            bits::set(&mut settled[rank].0, rank);
            let Some(&longest) = skyline.first() else {
                continue;
            };
            let lower_rank = rank - ranking.weight(0, longest) as usize;
            for length in 0..=longest {
                let mut left = rank as u64;
                for (row, &old) in skyline
                    .iter()
                    .enumerate()
                    .rev()
                    .filter(|(_, old)| **old > length)
                {
                    left = left - ranking.weight(row, old) + ranking.weight(row, length);
                    bits::set(&mut settled[left as usize].0, rank);
                }
                if longest as usize == width {
                    bits::set(&mut lifted[left as usize].0, lower_rank);
                }
            }
        }
        Self {
            width,
            settled,
            lifted,
        }
    }

    /// Calls `found` with each P-position among the first `count` skylines, given those that are
    /// `won` by a bite in a higher row.
    #[inline(always)]
    pub fn solve(&self, mut won: [u64; WORDS], count: usize, mut found: impl FnMut(usize)) {
        loop {
            let open = (0..WORDS).fold(0_u32, |open, i| open | u32::from(won[i] != u64::MAX) << i);
            let word = open.trailing_zeros() as usize;
            let rank = word * 64 + won[word % WORDS].trailing_ones() as usize;
            if rank >= count {
                return;
            }
            won = bits::or(won, &self.settled[rank].0);
            found(rank);
        }
    }
}
