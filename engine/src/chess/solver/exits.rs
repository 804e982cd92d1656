//! The finished blocks that moves lead to: of other tables after a capture or promotion, and of an
//! earlier stage after a pawn's step.
//!
//! Their values are known. Each round *replays* them: it is shown the cells at its own distance,
//! as if it had just found them, and so such a move needs no treatment of its own.

use std::ops::Range;

use crate::chess::error::Error;
use crate::chess::layout::{
    Address, Block, CellSet, DEEP, DeepCells, Executor, Pages, Values, VectorSet, code_of,
};
use crate::chess::rules::{Color, Material, Square};
use crate::simd::{Lanes, Task};

/// Blocks that one job fetches.
const BATCH: usize = 1024;

/// A material that a capture or promotion leads to, with its values.
#[derive(Clone, Copy)]
pub(crate) struct Conversion<'a> {
    pub material: Material,
    pub values: &'a dyn Values,
}

impl Conversion<'_> {
    /// Whether the table has the colours the other way round.
    pub(super) fn is_flipped(&self) -> bool {
        self.values.index().material() != self.material
    }
}

/// The exits of one side to move, numbered from 0.
pub(super) struct Exits {
    turn: Color,
    pub codes: Pages<Block>,
    deep: DeepCells,
    /// The shortest even distance in each, and the shortest odd one.
    pub shortest: Vec<[Option<u16>; 2]>,
}

impl Exits {
    /// Copies the `wanted` blocks of the `finished` stages and then of each conversion, with `turn`
    /// to move, in the solve's colours.
    pub fn fetch(
        turn: Color,
        finished: &dyn Values,
        conversions: &[Conversion],
        wanted: &[Vec<usize>],
        executor: &Executor,
    ) -> Result<Exits, Error> {
        let mut codes = Pages::zeroed(wanted.iter().map(Vec::len).sum())?;
        let unconverted = Conversion {
            material: finished.index().material(),
            values: finished,
        };
        let mut deep = DeepCells::new();
        let (mut rest, mut jobs, mut exit) = (&mut codes[..], Vec::new(), 0);
        for (conversion, blocks) in [&unconverted].into_iter().chain(conversions).zip(wanted) {
            let their_turn = if conversion.is_flipped() { !turn } else { turn };
            for &block in blocks {
                let theirs = conversion
                    .values
                    .deep()
                    .range(Address::all_of(their_turn, block));
                for (&Address { mut kings, .. }, &plies) in theirs {
                    if conversion.is_flipped() {
                        kings.reverse();
                    }
                    let block = exit;
                    deep.insert(Address { turn, block, kings }, plies);
                }
                exit += 1;
            }
            for batch in blocks.chunks(BATCH) {
                let copies = rest.split_off_mut(..batch.len()).unwrap_or_default();
                jobs.push((conversion, their_turn, batch, copies));
            }
        }
        executor.try_map(jobs, |(conversion, their_turn, blocks, copies)| {
            conversion.values.copy_blocks(their_turn, blocks, copies)?;
            if conversion.is_flipped() {
                copies
                    .iter_mut()
                    .for_each(|codes| *codes = codes.transposed());
            }
            Ok(())
        })?;
        let mut exits = Exits {
            turn,
            codes,
            deep,
            shortest: Vec::new(),
        };
        exits.shortest = executor
            .map(&Shortest(&exits), executor.divide(0..exit))
            .concat();
        Ok(exits)
    }

    /// The cells of an exit that are decided in exactly `plies`.
    #[inline(always)]
    pub fn decided_in<V: Lanes>(&self, exit: usize, plies: u16) -> VectorSet<V> {
        if code_of(plies) < DEEP {
            return self.codes[exit].find(code_of(plies));
        }
        let mut cells = CellSet::EMPTY;
        for ([white, black], _) in self.deep_in(exit).filter(|&(_, found)| found == plies) {
            cells.0[white.index()] |= black.bit();
        }
        cells.load()
    }

    /// The shortest distance in an exit from `plies` on, and of that parity.
    #[inline(always)]
    pub fn next_distance(&self, exit: usize, plies: u16) -> Option<u16> {
        let near = self.codes[exit].next_distance(plies);
        near.or_else(|| {
            let deep = self.deep_in(exit).map(|(_, found)| found);
            deep.filter(|&found| found >= plies && found % 2 == plies % 2)
                .min()
        })
    }

    /// The kings and the distance of each cell of an exit that is marked [`DEEP`].
    fn deep_in(&self, exit: usize) -> impl Iterator<Item = ([Square; 2], u16)> {
        let cells = self.deep.range(Address::all_of(self.turn, exit));
        cells.map(|(cell, &plies)| (cell.kings, plies))
    }
}

struct Shortest<'a>(&'a Exits);

impl Task<Range<usize>> for Shortest<'_> {
    type Output = Vec<[Option<u16>; 2]>;

    #[inline(always)]
    fn run<V: Lanes>(&self, exits: Range<usize>) -> Self::Output {
        let mut shortest = Vec::with_capacity(exits.len());
        for exit in exits {
            shortest.push([self.0.next_distance(exit, 0), self.0.next_distance(exit, 1)]);
        }
        shortest
    }
}
