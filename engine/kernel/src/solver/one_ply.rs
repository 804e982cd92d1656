//! What a look one ply ahead shows in a table of distances to zeroing, a block at a time.
//!
//! The readers of a Syzygy file take that look by themselves, so the file need not hold its result.

use fourmen_machine::simd::{Lanes, Task};
use fourmen_rules::{Color, Error, Metric, Plies, Rule, Value, Wdl};

use super::exits::{BATCH, Conversion, Copies};
use super::links::{Link, Linker, Moving};
use super::reach::Goal;
use crate::layout::{
    Block, CellSet, Executor, Index, Pages, Shared, Values, VectorSet, byte_of, code_of, grade,
};

const RULE: Rule = Rule::FIFTY_MOVES;

/// The results that are better than some other, worst first.
const GAINS: [Wdl; 4] = [Wdl::BlessedLoss, Wdl::Draw, Wdl::CursedWin, Wdl::Win];

/// The best result that one side gets by a capture, en passant aside.
pub struct Captures {
    mover: Color,
    tables: Vec<Shared>,
    /// For each of the [`GAINS`], by block of the conversions: the cells that give at least that.
    gains: [Sets; 4],
}

/// The positions in which a move that is not zeroing ends the count: it mates, or leaves a loss on
/// the rule's last ply. Any other win at distance 1, or one past the rule, is won by zeroing.
pub struct Finishes {
    mover: Color,
    ends: Sets,
}

/// A set of cells for each block.
struct Sets {
    cells: Pages<CellSet>,
    present: Vec<bool>,
}

impl Captures {
    /// `tables` has those that the captures of `mover` lead to.
    pub fn new(
        index: &Index,
        mover: Color,
        tables: Vec<Shared>,
        executor: &Executor,
    ) -> Result<Captures, Error> {
        let conversions = conversions(index, mover, &tables);
        let blocks = |conversion: &Conversion| 0..conversion.values.index().len();
        let count = conversions.iter().map(|it| blocks(it).len()).sum();
        let sets = || Sets::empty(count);
        let mut gains = [sets()?, sets()?, sets()?, sets()?];
        let mut rest = gains.each_mut().map(|sets| &mut sets.cells[..]);
        let mut jobs = Vec::new();
        for conversion in &conversions {
            for batch in Vec::from_iter(blocks(conversion)).chunks(BATCH) {
                let share = |cells: &mut _| <[_]>::split_off_mut(cells, ..batch.len());
                let shares = rest.each_mut().map(|it| share(it).unwrap_or_default());
                jobs.push((conversion, batch.to_vec(), shares));
            }
        }
        let done = executor.workers.map(jobs, |(conversion, batch, shares)| {
            let copies = Copies::new(conversion, !mover, batch, executor.simd)?;
            executor.simd.run(&FindGains, (&copies, shares));
            Ok(())
        });
        done.into_iter().collect::<Result<(), Error>>()?;
        gains.iter_mut().for_each(Sets::note_presence);
        Ok(Captures {
            mover,
            tables,
            gains,
        })
    }

    /// About how many bytes it takes, without the tables.
    pub fn footprint(&self) -> u64 {
        self.gains.iter().map(|it| it.cells.footprint()).sum()
    }

    /// In each valid cell the [`grade`] of the best capture; that of a loss if there is none.
    #[inline(always)]
    pub fn best<V: Lanes>(&self, index: &Index, block: usize) -> Block {
        let (conversions, mut links) = (conversions(index, self.mover, &self.tables), Vec::new());
        Linker::new(index, self.mover, &[], &conversions).link(
            block,
            Moving::ByCapture,
            &mut links,
        );
        // The linker numbers the table's own blocks first.
        (links.iter_mut()).for_each(|link| link.target -= index.len() as u32);
        let mut best = Block([[grade(Wdl::Loss); 64]; 64]);
        for (gain, sets) in GAINS.into_iter().zip(&self.gains) {
            let goal = sets.goal(index, self.mover);
            let mut reached = goal.reached_by_men::<V>(&links, &mut 0);
            let is_taken = |link: &&Link| link.is_by_king() && sets.present[link.target()];
            for &link in links.iter().filter(is_taken) {
                reached |= goal.reached_by_king_capture(link);
            }
            best.paint(reached, grade(gain));
        }
        best
    }
}

fn conversions<'a>(index: &Index, mover: Color, tables: &'a [Shared]) -> Vec<Conversion<'a>> {
    let tables = Vec::from_iter(tables.iter().map(|table| &**table as &dyn Values));
    Conversion::each(index.material().captures(mover), &tables)
}

struct FindGains;

impl Task<(&Copies, [&mut [CellSet]; 4])> for FindGains {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (copies, mut gains): (&Copies, [&mut [CellSet]; 4])) {
        for (i, (_, codes, deep)) in copies.iter().enumerate() {
            let (results, mut cells) = (codes.results(deep, RULE), VectorSet::<V>::empty());
            for (gain, sets) in GAINS.into_iter().zip(&mut gains).rev() {
                cells |= results.find(grade(-gain));
                sets[i] = cells.store();
            }
        }
    }
}

impl Finishes {
    /// For the given `blocks`, which must hold whole slices.
    pub fn new(
        table: &dyn Values,
        mover: Color,
        blocks: &[usize],
        executor: &Executor,
    ) -> Result<Finishes, Error> {
        let mut ends = Sets::empty(table.index().len())?;
        let find = |batch: &[usize]| {
            let mut copies = Block::many(batch.len())?;
            table.copy_blocks(!mover, batch, &mut copies)?;
            Ok::<_, Error>(executor.simd.run(&FindEnds, &copies[..]))
        };
        // A part at a time, so that no set is held twice for long.
        for part in blocks.chunks(256 * BATCH) {
            let found = executor.workers.map(part.chunks(BATCH), find);
            for (batch, found) in part.chunks(BATCH).zip(found) {
                for (i, cells) in found? {
                    (ends.cells[batch[i]], ends.present[batch[i]]) = (cells, true);
                }
            }
        }
        Ok(Finishes { mover, ends })
    }

    /// The cells of a block with these `codes` whose win needs no distance: a zeroing move has it.
    #[inline(always)]
    pub fn won_by_zeroing<V: Lanes>(
        &self,
        index: &Index,
        block: usize,
        codes: &Block,
    ) -> VectorSet<V> {
        let [first, late] = ends().map(|loss| byte(loss.back_up()));
        let wins = codes.find::<V>(first) | codes.find(late);
        if wins.is_empty() {
            return wins;
        }
        let (goal, mut links) = (self.ends.goal(index, self.mover), Vec::new());
        Linker::new(index, self.mover, &[], &[]).link(block, Moving::WithoutZeroing, &mut links);
        wins - goal.reached_by_king(block, &[], &mut 0) - goal.reached_by_men(&links, &mut 0)
    }
}

fn ends() -> [Value; 2] {
    [0, RULE.plies()].map(|plies| Value::Loss(Plies(plies)))
}

fn byte(value: Value) -> u8 {
    byte_of(code_of(value, Metric::Dtz(RULE)))
}

struct FindEnds;

impl Task<&[Block]> for FindEnds {
    type Output = Vec<(usize, CellSet)>;

    #[inline(always)]
    fn run<V: Lanes>(&self, blocks: &[Block]) -> Self::Output {
        let (mut found, [mated, last]) = (Vec::new(), ends().map(byte));
        for (i, codes) in blocks.iter().enumerate() {
            let cells = codes.find::<V>(mated) | codes.find(last);
            if !cells.is_empty() {
                found.push((i, cells.store()));
            }
        }
        found
    }
}

impl Sets {
    fn empty(blocks: usize) -> Result<Sets, Error> {
        Ok(Sets {
            cells: Pages::zeroed(blocks)?,
            present: vec![false; blocks],
        })
    }

    fn note_presence(&mut self) {
        for (present, cells) in self.present.iter_mut().zip(self.cells.iter()) {
            *present = cells.0 != CellSet::EMPTY.0;
        }
    }

    #[inline(always)]
    fn goal(&self, index: &Index, mover: Color) -> Goal<'_> {
        Goal {
            with_double_steps: false,
            board: index.board(),
            mover,
            cells: &self.cells,
            present: &self.present,
        }
    }
}
