//! Finds the P-positions of one chunk, a row at a time, with whole bit sets.

use super::bits;
use super::block::Sizes;
use super::leaf::{Leaf, Mask, WORDS};
use crate::chomp::Solver;

/// What all threads share.
pub struct Kernel {
    pub sizes: Sizes,
    leaves: Vec<Leaf>,
    /// The greatest length of a block's first row, by the number of its rows.
    limits: Vec<usize>,
    portable: bool,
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
    pub fn new(rows: &[u32], width: usize, solver: Solver) -> Self {
        let sizes = Sizes::new(rows.len(), width);
        let limits = rows.iter().rev().map(|&length| length as usize);
        Self {
            leaves: Leaf::all(&sizes, rows.len(), width),
            limits: std::iter::once(0).chain(limits).collect(),
            sizes,
            portable: solver == Solver::PortableSweep,
        }
    }

    /// The working space of one thread, for blocks no wider than `width`.
    pub fn levels(&self, width: usize) -> Vec<Level> {
        (0..self.leaves.len() - 1)
            .map(|rows| Level {
                won_here: bits::allocate(self.sizes.of(rows, width)),
                won: bits::allocate(self.sizes.of(rows, width)),
            })
            .collect()
    }

    /// Appends the ranks of the block's P-positions to `found`, in order.
    #[allow(unsafe_code)]
    pub fn solve(&self, task: Task, levels: &mut [Level], found: &mut Vec<u32>) {
        #[cfg(target_arch = "x86_64")]
        if !self.portable
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
        {
            if is_x86_feature_detected!("avx512f") {
                // SAFETY: the processor has just reported every feature that is enabled there.
                return unsafe { self.solve_avx512(task, levels, found) };
            }
            // SAFETY: as above.
            return unsafe { self.solve_avx2(task, levels, found) };
        }
        self.solve_portable(task, levels, found);
    }

    fn solve_portable(&self, task: Task, levels: &mut [Level], found: &mut Vec<u32>) {
        self.step(task, levels, found, |t, l, f| self.solve_portable(t, l, f));
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn solve_avx2(&self, task: Task, levels: &mut [Level], found: &mut Vec<u32>) {
        self.step(task, levels, found, |t, l, f| self.solve_avx2(t, l, f));
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,bmi1,bmi2")]
    fn solve_avx512(&self, task: Task, levels: &mut [Level], found: &mut Vec<u32>) {
        self.step(task, levels, found, |t, l, f| self.solve_avx512(t, l, f));
    }

    /// Solves a block by taking each length of its first row in turn, and `descend`ing into the
    /// block of the rows below.
    #[inline(always)]
    fn step(
        &self,
        task: Task,
        levels: &mut [Level],
        found: &mut Vec<u32>,
        descend: impl Fn(Task, &mut [Level], &mut Vec<u32>),
    ) {
        let Task {
            rows, won, first, ..
        } = task;
        let width = task.width.min(self.limits[rows]);
        if rows <= 1 {
            let rank = bits::first_clear(won, width + 1);
            return found.extend(rank.map(|rank| (first + rank) as u32));
        }
        let (leaf, lower_leaf) = (&self.leaves[rows], &self.leaves[rows - 1]);
        let head = width.min(leaf.width);
        let mut lifted = Mask::EMPTY.0;
        leaf.solve(bits::window(won, 0), self.sizes.of(rows, head), |rank| {
            found.push((first + rank) as u32);
            lifted = bits::or(lifted, &leaf.lifted[rank].0);
        });
        if head == width {
            return;
        }
        let (deeper, [level, ..]) = levels.split_at_mut(rows - 1) else {
            unreachable!()
        };
        level.won_here[..WORDS].copy_from_slice(&lifted);
        for length in head + 1..=width {
            self.sizes.widen(&mut level.won_here, rows - 1, length - 1);
            let offset = self.sizes.of(rows, length - 1);
            let count = self.sizes.of(rows - 1, length);
            if length <= lower_leaf.width {
                let won = bits::or(
                    bits::window(won, offset),
                    level.won_here.first_chunk().unwrap(),
                );
                lower_leaf.solve(won, count, |rank| {
                    found.push((first + offset + rank) as u32);
                    bits::set(&mut level.won_here, rank);
                });
                continue;
            }
            bits::join(&mut level.won, &level.won_here, won, offset, count);
            let known = found.len();
            let lower = Task {
                rows: rows - 1,
                width: length,
                won: &level.won,
                first: first + offset,
            };
            descend(lower, deeper, found);
            if length < width {
                for &rank in &found[known..] {
                    bits::set(&mut level.won_here, rank as usize - lower.first);
                }
            }
        }
    }
}
