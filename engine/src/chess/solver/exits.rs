//! The finished blocks that moves lead to: of other tables after a capture or promotion, and of an
//! earlier stage after a pawn's step.
//!
//! Their values are known. Each round *replays* them: it is shown the cells at its own distance,
//! as if it had just found them, and so such a move needs no treatment of its own. They are sorted
//! by distance beforehand, since searching every block in every round would flush the cache.

use std::collections::BTreeMap;
use std::ops::Range;

use super::log::{Log, LogWriter, Sets};
use crate::chess::error::Error;
use crate::chess::layout::{
    Address, Block, CellSet, DRAW, Executor, INVALID, Values, VectorSet, code_of,
};
use crate::chess::rules::{Color, Material};
use crate::simd::{Lanes, Task};

/// Blocks that one job fetches.
const BATCH: usize = 128;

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

/// The exits of one side to move, numbered from 0, in batches.
pub(super) struct Exits(pub Vec<Batch>);

/// Its sets are numbered from 0.
pub(super) struct Batch {
    exits: Range<usize>,
    log: Log,
}

/// The keys of a batch's log. The decided cells follow, by distance.
const VALID: usize = 0;
const DRAWN: usize = 1;
const DECIDED: usize = 2;

impl Exits {
    /// Reads the exits of some stages, with `turn` to move, in the solve's colours. Each stage has
    /// its `wanted` blocks: of the `finished` stages, and then of each conversion.
    pub fn fetch(
        turn: Color,
        finished: &dyn Values,
        conversions: &[Conversion],
        wanted: &[&[Vec<usize>]],
        executor: &Executor,
    ) -> Result<Vec<Exits>, Error> {
        let unconverted = Conversion {
            material: finished.index().material(),
            values: finished,
        };
        let mut jobs = Vec::new();
        for (table, conversion) in [&unconverted].into_iter().chain(conversions).enumerate() {
            let mut all = Vec::from_iter(wanted.iter().flat_map(|stage| &stage[table]).copied());
            all.sort();
            all.dedup();
            let runs = all.chunks(BATCH * wanted.len());
            jobs.extend(runs.map(|blocks| (table, conversion, blocks.to_vec())));
        }
        let fetched = executor.try_map(jobs, |(table, conversion, blocks)| {
            let copies = Copies::new(conversion, turn, blocks)?;
            let batch = |stage: &&[Vec<usize>]| copies.batch(&stage[table], executor);
            wanted.iter().map(batch).collect::<Result<Vec<_>, _>>()
        })?;
        let mut stages = Vec::from_iter(wanted.iter().map(|_| Exits(Vec::new())));
        for batches in fetched {
            for (exits, mut batch) in stages.iter_mut().zip(batches) {
                batch.exits = exits.len()..exits.len() + batch.exits.len();
                exits.0.push(batch);
            }
        }
        Ok(stages)
    }

    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |batch| batch.exits.end)
    }

    /// The longest distance that has the parity of `plies`, or else 0.
    pub fn longest(&self, plies: u16) -> u16 {
        let keys = self.0.iter().flat_map(|batch| batch.log.keys());
        let distances = keys.filter_map(|key| Some(key.checked_sub(DECIDED)? as u16));
        distances
            .filter(|it| it % 2 == plies % 2)
            .max()
            .unwrap_or(0)
    }
}

impl Batch {
    /// Its nodes, which come after the `live` ones.
    pub fn nodes(&self, live: usize) -> Range<usize> {
        live + self.exits.start..live + self.exits.end
    }

    pub fn valid(&self) -> Option<Sets<'_>> {
        self.log.sets(VALID)
    }

    pub fn drawn(&self) -> Option<Sets<'_>> {
        self.log.sets(DRAWN)
    }

    pub fn decided_in(&self, plies: u16) -> Option<Sets<'_>> {
        self.log.sets(DECIDED + usize::from(plies))
    }
}

/// Some blocks of one table, with the colours of the solve.
struct Copies<'a> {
    conversion: &'a Conversion<'a>,
    /// As the table has it.
    turn: Color,
    blocks: Vec<usize>,
    codes: Vec<Block>,
}

impl<'a> Copies<'a> {
    fn new(conversion: &'a Conversion, turn: Color, blocks: Vec<usize>) -> Result<Self, Error> {
        let turn = if conversion.is_flipped() { !turn } else { turn };
        let mut codes = Block::many(blocks.len())?;
        conversion.values.copy_blocks(turn, &blocks, &mut codes)?;
        if conversion.is_flipped() {
            codes.iter_mut().for_each(|it| *it = it.transposed());
        }
        Ok(Copies {
            conversion,
            turn,
            blocks,
            codes,
        })
    }

    /// Those of the blocks that are `wanted`, numbered from 0.
    fn batch(&self, wanted: &[usize], executor: &Executor) -> Result<Batch, Error> {
        let copies = self.blocks.iter().copied().zip(&self.codes);
        let (blocks, codes): (Vec<_>, Vec<_>) = copies
            .filter(|(block, _)| wanted.binary_search(block).is_ok())
            .unzip();
        let mut log = executor.simd.run(&Sort, &codes[..]);
        for (exit, &block) in blocks.iter().enumerate() {
            for (plies, cells) in self.deep_cells(block) {
                log.push(DECIDED + usize::from(plies), exit, &cells);
            }
        }
        Ok(Batch {
            exits: 0..blocks.len(),
            log: log.finish()?,
        })
    }

    /// The cells of a block whose distance is too long for a byte, by that distance.
    fn deep_cells(&self, block: usize) -> BTreeMap<u16, CellSet> {
        let mut sets = BTreeMap::new();
        let deep = self.conversion.values.deep();
        for (&Address { mut kings, .. }, &plies) in deep.range(Address::all_of(self.turn, block)) {
            if self.conversion.is_flipped() {
                kings.reverse();
            }
            sets.entry(plies).or_insert(CellSet::EMPTY).0[kings[0].index()] |= kings[1].bit();
        }
        sets
    }
}

struct Sort;

impl Task<&[&Block]> for Sort {
    type Output = LogWriter;

    #[inline(always)]
    fn run<V: Lanes>(&self, blocks: &[&Block]) -> LogWriter {
        let mut log = LogWriter::default();
        for (exit, block) in blocks.iter().enumerate() {
            log.push(
                VALID,
                exit,
                &(VectorSet::<V>::all() - block.find(INVALID)).store(),
            );
            log.push(DRAWN, exit, &block.find::<V>(DRAW).store());
            let mut next = 0;
            while let Some(plies) = block.next_distance(next) {
                let cells = block.find::<V>(code_of(plies)).store();
                log.push(DECIDED + usize::from(plies), exit, &cells);
                next = plies + 1;
            }
        }
        log
    }
}
