//! Finds the P-positions of one chunk, a row at a time, with whole bit sets.
//!
//! Take each length of a block's first row in turn, shortest first. The rows below make a smaller
//! block, and in it a skyline is won if a bite in a higher row wins (a slice of the set handed
//! down) or a bite in this row does (`won_here`). Solve that block, add its P-positions to
//! `won_here`, widen that by one, and go on to the next length.

use super::bits;
use super::block::Sizes;
use super::leaf::Leaf;
#[cfg(target_arch = "x86_64")]
use super::vector::x86::Avx2;
use super::vector::{Line, Portable, Vector, WORDS};
use crate::chomp::Solver;
use crate::workers::Workers;

/// What all threads share.
pub struct Kernel {
    pub sizes: Sizes,
    /// For 1 row, 2 rows, and so on.
    leaves: Vec<Leaf>,
    /// The longest that the shape lets a block's first row be, by the number of rows from 0.
    limits: Vec<usize>,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    solver: Solver,
}

/// A block to be solved.
#[derive(Clone, Copy)]
pub struct Task<'a> {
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
            solver,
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
    pub fn solve(&self, task: Task, levels: &mut [Level], found: &mut Vec<usize>) {
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        if let Some(avx2) = Avx2::detect().filter(|_| self.solver != Solver::PortableSweep) {
            // SAFETY: `avx2` proves that the processor has every feature enabled there.
            return unsafe { self.with_avx2(avx2, task, levels, found) };
        }
        self.portably(task, levels, found);
    }

    fn portably(&self, task: Task, levels: &mut [Level], found: &mut Vec<usize>) {
        self.step(Portable, task, levels, found, |task, levels, found| {
            self.portably(task, levels, found);
        });
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn with_avx2(&self, avx2: Avx2, task: Task, levels: &mut [Level], found: &mut Vec<usize>) {
        self.step(avx2, task, levels, found, |task, levels, found| {
            self.with_avx2(avx2, task, levels, found);
        });
    }

    /// One level of the recursion. It is inlined into a function for each instruction set, which
    /// passes itself as `descend`.
    #[inline(always)]
    fn step(
        &self,
        vector: impl Vector,
        mut task: Task,
        levels: &mut [Level],
        found: &mut Vec<usize>,
        descend: impl Fn(Task, &mut [Level], &mut Vec<usize>),
    ) {
        task.width = task.width.min(self.limits[task.rows]);
        if task.rows <= 1 {
            // Within one row, every later length can be bitten down to the first P-position.
            let rank = bits::first_clear(task.won, task.width + 1);
            return found.extend(rank.map(|rank| task.first + rank));
        }
        let (done, won_here) = self.short_lengths(vector, task, found);
        if done == task.width {
            return;
        }
        let rows = task.rows - 1;
        let (deeper, own) = levels.split_at_mut(rows);
        let level = &mut own[0];
        level.won_here[..WORDS].copy_from_slice(&won_here);
        for width in done + 1..task.width + 1 {
            let offset = self.sizes.of(task.rows, width - 1);
            let (first, count) = (task.first + offset, self.sizes.of(rows, width));
            (self.sizes).widen(vector, &mut level.won_here, rows, width - 1);
            bits::join(
                vector,
                &mut level.won,
                &level.won_here,
                (task.won, offset),
                count,
            );
            let (won, known) = (&level.won, found.len());
            descend(
                Task {
                    rows,
                    width,
                    won,
                    first,
                },
                deeper,
                found,
            );
            if width < task.width {
                for rank in &found[known..] {
                    bits::set(&mut level.won_here, rank - first);
                }
            }
        }
    }

    /// The same for the lengths at which the rows below are a leaf, with `won_here` in registers.
    /// Returns the last such length, and that set.
    #[inline(always)]
    fn short_lengths(
        &self,
        vector: impl Vector,
        task: Task,
        found: &mut Vec<usize>,
    ) -> (usize, Line) {
        let (own, below) = (&self.leaves[task.rows - 1], &self.leaves[task.rows - 2]);
        let mut won_here = Line::default();

        // The shortest lengths together are a leaf of their own.
        let together = task.width.min(own.width);
        let won = bits::line_at(vector, task.won, 0);
        own.solve(vector, won, self.sizes.of(task.rows, together), |rank| {
            found.push(task.first + rank);
            let (length, lower) = own.split(rank);
            won_here = vector.or(won_here, below.cut_back_to(lower, length));
        });

        let last = task.width.min(below.width);
        for length in together + 1..last + 1 {
            let offset = self.sizes.of(task.rows, length - 1);
            let won = vector.or(won_here, bits::line_at(vector, task.won, offset));
            below.solve(vector, won, self.sizes.of(task.rows - 1, length), |rank| {
                found.push(task.first + offset + rank);
                won_here = vector.or(won_here, below.cut_back_to(rank, length));
            });
        }
        (last, won_here)
    }
}
