//! Finds the P-positions of one chunk, a row at a time, with whole bit sets.
//!
//! Take each length of a block's first row in turn, shortest first. The rows below make a smaller
//! block, and in it a skyline is won if a bite in a higher row wins (a slice of the set handed
//! down) or a bite in this row does (`won_here`). Solve that block, add its P-positions to
//! `won_here`, widen that by one, and go on to the next length.

use fourmen_machine::simd::{Lanes, Simd, Task};
use fourmen_machine::workers::Workers;

use super::bits::{self, WORDS};
use super::block::Sizes;
use super::leaf::Leaf;
use crate::Solver;

/// What all threads share.
pub struct Kernel {
    pub sizes: Sizes,
    /// For 1 row, 2 rows, and so on.
    leaves: Vec<Leaf>,
    /// The longest that the shape lets a block's first row be, by the number of rows from 0.
    limits: Vec<usize>,
    simd: Simd,
}

/// A block to be solved.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub rows: usize,
    pub width: usize,
    /// The skylines that are won by a bite in a higher row.
    pub won: &'a [u64],
    /// The rank in the chunk of the block's first skyline.
    pub first: usize,
}

/// Two sets on the rows below a block's first.
pub struct Level {
    /// Won by a bite in the first row.
    won_here: Vec<u64>,
    /// Won by a bite in the first row or a higher one.
    won: Vec<u64>,
}

impl Kernel {
    /// A kernel for the chunks inside these `rows`, none wider than `width`.
    pub fn new(rows: &[u32], width: usize, solver: Solver, workers: &Workers) -> Self {
        let sizes = Sizes::new(rows.len(), width);
        let limits = rows.iter().rev().map(|&length| length as usize);
        Self {
            leaves: Leaf::all(&sizes, rows.len(), width, workers),
            limits: std::iter::once(0).chain(limits).collect(),
            sizes,
            simd: match solver {
                Solver::PortableSweep => Simd::PORTABLE,
                _ => Simd::fastest(),
            },
        }
    }

    /// The working space of one thread, for blocks no wider than `width`.
    pub fn levels(&self, width: usize) -> Vec<Level> {
        (0..self.leaves.len())
            .map(|rows| Level {
                won_here: bits::allocate(self.sizes.of(rows, width)),
                won: bits::allocate(self.sizes.of(rows, width)),
            })
            .collect()
    }

    /// Appends the ranks of the block's P-positions to `found`, in order.
    pub fn solve(&self, block: Block, levels: &mut [Level], found: &mut Vec<usize>) {
        self.simd.run(self, (block, levels, found));
    }

    /// One level of the recursion.
    #[inline(always)]
    fn step<V: Lanes>(&self, mut block: Block, levels: &mut [Level], found: &mut Vec<usize>) {
        block.width = block.width.min(self.limits[block.rows]);
        if block.rows <= 1 {
            // Within one row, every later length can be bitten down to the first P-position.
            let rank = bits::first_clear(block.won, block.width + 1);
            return found.extend(rank.map(|rank| block.first + rank));
        }
        let (done, won_here) = self.short_lengths::<V>(block, found);
        if done == block.width {
            return;
        }
        let rows = block.rows - 1;
        let (deeper, own) = levels.split_at_mut(rows);
        let level = &mut own[0];
        level.won_here[..WORDS].copy_from_slice(&won_here.to_words());
        for width in done + 1..block.width + 1 {
            let offset = self.sizes.of(block.rows, width - 1);
            let (first, count) = (block.first + offset, self.sizes.of(rows, width));
            (self.sizes).widen::<V>(&mut level.won_here, rows, width - 1);
            bits::join::<V>(&mut level.won, &level.won_here, (block.won, offset), count);
            let (won, known) = (&level.won, found.len());
            let below = Block {
                rows,
                width,
                won,
                first,
            };
            self.solve(below, deeper, found);
            if width < block.width {
                for rank in &found[known..] {
                    bits::set(&mut level.won_here, rank - first);
                }
            }
        }
    }

    /// The same for the lengths at which the rows below are a leaf, with `won_here` in registers.
    /// Returns the last such length, and that set.
    #[inline(always)]
    fn short_lengths<V: Lanes>(&self, block: Block, found: &mut Vec<usize>) -> (usize, V) {
        let (own, below) = (&self.leaves[block.rows - 1], &self.leaves[block.rows - 2]);
        let mut won_here = V::splat(0);

        // The shortest lengths together are a leaf of their own.
        let together = block.width.min(own.width);
        let won: V = bits::line_at(block.won, 0);
        own.solve(won, self.sizes.of(block.rows, together), |rank| {
            found.push(block.first + rank);
            let (length, lower) = own.split(rank);
            won_here = won_here.or(below.cut_back_to(lower, length));
        });

        let last = block.width.min(below.width);
        for length in together + 1..last + 1 {
            let offset = self.sizes.of(block.rows, length - 1);
            let won = won_here.or(bits::line_at(block.won, offset));
            below.solve(won, self.sizes.of(block.rows - 1, length), |rank| {
                found.push(block.first + offset + rank);
                won_here = won_here.or(below.cut_back_to(rank, length));
            });
        }
        (last, won_here)
    }
}

impl Task<(Block<'_>, &mut [Level], &mut Vec<usize>)> for Kernel {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (block, levels, found): (Block, &mut [Level], &mut Vec<usize>)) {
        self.step::<V>(block, levels, found);
    }
}
