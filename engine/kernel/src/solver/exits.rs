//! The finished blocks that moves lead to: of other tables after a capture or promotion, and of an
//! earlier stage after a pawn's step.
//!
//! Their values are known. Each round *replays* them: it is shown the cells at its own distance,
//! as if it had just found them, and so such a move needs no treatment of its own. They are sorted
//! by distance beforehand, since searching every block in every round would flush the cache.

use std::ops::Range;

use fourmen_machine::simd::{Lanes, Simd, Task};
use fourmen_rules::{Color, Error, Material, Value, Wdl};

use super::Solver;
use super::log::Log;
use super::sorting::{DECIDED, DRAWN, Sort, VALID, key_of};
use super::sparse::Sets;
use crate::layout::{Block, DeepCell, DeepCells, Spares, Values};

/// Blocks that one job fetches.
pub(super) const BATCH: usize = 128;

/// A material that a capture or promotion leads to, with its values.
#[derive(Clone, Copy)]
pub struct Conversion<'a> {
    pub material: Material,
    pub values: &'a dyn Values,
}

impl<'a> Conversion<'a> {
    /// Each of the `materials` with its table, which is among the `tables` in either colour.
    pub fn each(materials: Vec<Material>, tables: &[&'a dyn Values]) -> Vec<Conversion<'a>> {
        let conversion = |material: Material| {
            let is_it = |it: &&dyn Values| it.index().material() == material.canonical();
            let values = tables.iter().copied().find(is_it);
            Conversion {
                material,
                values: values.expect("every conversion has its table"),
            }
        };
        materials.into_iter().map(conversion).collect()
    }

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

impl Exits {
    /// Reads the exits of some stages, with `turn` to move, in the solve's colours. Each stage has
    /// its `wanted` blocks: of the `finished` stages, and then of each conversion.
    pub fn fetch(
        solver: &Solver,
        turn: Color,
        finished: &dyn Values,
        wanted: &[&[Vec<usize>]],
        spares: &Spares,
    ) -> Result<Vec<Exits>, Error> {
        let (conversions, executor) = (&solver.conversions[!turn], solver.executor);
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
            let copies = Copies::new(conversion, turn, blocks, executor.simd)?;
            let batch = |stage: &&[Vec<usize>]| copies.batch(&stage[table], solver, spares);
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

    pub fn has(&self, value: Value) -> bool {
        self.0.iter().any(|batch| batch.with(value).is_some())
    }

    /// The longest distance at which a win or a loss is replayed, or else 0.
    pub fn longest(&self, result: Wdl) -> u16 {
        let keys = self.0.iter().flat_map(|batch| batch.log.keys());
        let keys = keys.filter(|key| (key % 2 == 1) == (result == Wdl::Win));
        (keys.max().unwrap_or(0).saturating_sub(DECIDED) / 2) as u16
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

    pub fn with(&self, value: Value) -> Option<Sets<'_>> {
        self.log.sets(key_of(value))
    }
}

/// Some blocks of one table, with the colours of the solve.
pub(super) struct Copies {
    /// As the table has it.
    turn: Color,
    blocks: Vec<usize>,
    codes: Vec<Block>,
    deep: DeepCells,
}

impl Copies {
    pub fn new(
        conversion: &Conversion,
        turn: Color,
        blocks: Vec<usize>,
        simd: Simd,
    ) -> Result<Self, Error> {
        let is_flipped = conversion.is_flipped();
        let turn = if is_flipped { !turn } else { turn };
        let mut codes = Block::many(blocks.len())?;
        let mut deep = conversion.values.copy_blocks(turn, &blocks, &mut codes)?;
        if is_flipped {
            simd.run(&Transpose, &mut codes[..]);
            deep = deep.transposed();
        }
        Ok(Copies {
            turn,
            blocks,
            codes,
            deep,
        })
    }

    /// Each block's number, values and deep cells.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Block, &[DeepCell])> {
        let copies = self.blocks.iter().zip(&self.codes);
        copies.map(|(&block, codes)| (block, codes, self.deep.of_block(self.turn, block)))
    }

    /// Those of the blocks that are `wanted`, numbered from 0.
    fn batch(&self, wanted: &[usize], solver: &Solver, spares: &Spares) -> Result<Batch, Error> {
        let copies = (self.iter()).filter(|(block, ..)| wanted.binary_search(block).is_ok());
        let exits = Vec::from_iter(copies.map(|(_, codes, deep)| (codes, deep)));
        let sort = Sort(solver.metric);
        Ok(Batch {
            exits: 0..exits.len(),
            log: solver.executor.simd.run(&sort, &exits[..]).finish(spares)?,
        })
    }
}

struct Transpose;

impl Task<&mut [Block]> for Transpose {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, blocks: &mut [Block]) {
        for block in blocks {
            *block = block.transposed::<V>();
        }
    }
}
