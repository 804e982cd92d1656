//! A slice read from a whole table, in place of being solved.

use fourmen_kernel::layout::{
    Block, CellSet, DEEP, DeepCell, INVALID, Values as Table, VectorSet, value_of,
};
use fourmen_machine::simd::{Lanes, Task};
use fourmen_rules::{Board, Color, Metric, Piece, Square, Symmetry, Value};

use super::goal::{Goal, PROVER};
use super::means::{Halt, Means};
use super::rows::Rows;
use super::slice::Layout;

/// The table's blocks that one job reads.
const BATCH: usize = 128;

pub struct Import<'a> {
    pub layout: &'a Layout,
    pub table: &'a (dyn Table + Send),
    pub metric: Metric,
    pub goal: Goal,
    pub limit: Option<u16>,
}

/// A block of the slice: the table's block that holds it, the symmetry that leads there, and its own number.
type Wish = (usize, u32, usize);

impl Import<'_> {
    /// Fills in the [welcome](super::ways) cells with `turn` to move.
    pub fn read(&self, turn: Color, sets: &mut [CellSet], means: &Means) -> Result<(), Halt> {
        let (layout, index) = (self.layout, self.table.index());
        let is_flipped = index.material() != layout.slice.material();
        let seen = |(square, man): (Square, Piece)| match is_flipped {
            true => (
                Symmetry::RANKS.apply(layout.board, square),
                man.role.of(!man.color),
            ),
            false => (square, man),
        };
        let mut wishes = Vec::from_iter(Rows::new(layout, turn).placements().map(|squares| {
            let slot = index.slot_of(layout.men(&squares).map(seen));
            let slot = slot.expect("a table has every placement");
            (
                slot.block(),
                slot.symmetry().bits(),
                layout.block(turn, &squares),
            )
        }));
        wishes.sort_unstable();
        let runs = Vec::from_iter(wishes.chunk_by(|a, b| a.0 == b.0));
        let (stored_turn, welcome) = (
            if is_flipped { !turn } else { turn },
            self.welcome_bytes(turn),
        );
        for runs in runs.chunks(64 * BATCH) {
            means.check()?;
            let found = means.executor.try_map(runs.chunks(BATCH), |runs| {
                let numbers = Vec::from_iter(runs.iter().map(|run| run[0].0));
                let mut blocks = Block::many(numbers.len())?;
                let deep = self.table.copy_blocks(stored_turn, &numbers, &mut blocks)?;
                let sets = runs.iter().zip(&blocks).flat_map(|(&run, block)| {
                    let mut marks =
                        Block(block.0.map(|line| line.map(|it| welcome[usize::from(it)])));
                    for &DeepCell { kings, code } in deep.of_block(stored_turn, run[0].0) {
                        marks.0[kings[0].index()][kings[1].index()] =
                            self.is_welcome(turn, code).into();
                    }
                    means
                        .executor
                        .simd
                        .run(&Images(layout.board, is_flipped), (&marks, run))
                });
                Ok(Vec::from_iter(sets))
            })?;
            for (block, set) in found.into_iter().flatten() {
                sets[block] = set;
            }
        }
        Ok(())
    }

    fn welcome_bytes(&self, turn: Color) -> [u8; 256] {
        let is_welcome =
            |byte| ![INVALID, DEEP].contains(&byte) && self.is_welcome(turn, byte.into());
        std::array::from_fn(|byte| is_welcome(byte as u8).into())
    }

    fn is_welcome(&self, turn: Color, code: u16) -> bool {
        let (value, attacker): (Value, _) = (value_of(code, self.metric), self.goal.attacker());
        let is_late = (value.plies().zip(self.limit)).is_some_and(|(plies, limit)| plies.0 > limit);
        // A mate that is too far off may still come in time, so that goes against the prover.
        let is_saved = is_late && (attacker == PROVER || self.metric != Metric::Dtm);
        (value.winner(turn) == Some(attacker) && !is_saved) != (turn == attacker)
    }
}

/// Finds the marked cells of a table's block, as each of some blocks of the slice has them.
struct Images(Board, bool);

impl Task<(&Block, &[Wish])> for Images {
    type Output = Vec<(usize, CellSet)>;

    #[inline(always)]
    fn run<V: Lanes>(&self, (marks, wishes): (&Block, &[Wish])) -> Self::Output {
        let (&Images(board, is_flipped), mut images) = (self, Vec::new());
        let marked: VectorSet<V> = match is_flipped {
            true => marks.transposed::<V>().find(1),
            false => marks.find(1),
        };
        for &(_, symmetry, block) in wishes {
            let symmetry = Symmetry::from_bits(symmetry);
            let symmetry = if is_flipped {
                symmetry.after_mirroring_ranks()
            } else {
                symmetry
            };
            images.push((block, marked.preimage(board, symmetry).store()));
        }
        images
    }
}
