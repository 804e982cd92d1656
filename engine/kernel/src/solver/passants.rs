//! The positions just after a double step, which a table leaves out but its solve needs.
//!
//! Each is in a copy of a block that has the en passant capture as one more move. The copy is solved
//! beside its block and kept here, numbered on from the table's last, for the later stages.

use std::collections::BTreeMap;

use fourmen_rules::{ByColor, Color, Error, Role, Square, attacks, forward, pawn_pushes};

use crate::layout::{Block, DeepCell, DeepCells, Index, Values};

/// A block in which a pawn has just made a double step and may be taken en passant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Passant {
    pub block: usize,
    pub pawn: Square,
}

pub(super) struct Passants {
    first_number: usize,
    /// By the side that may capture, ascending.
    all: ByColor<Vec<Passant>>,
    solved: BTreeMap<(Color, usize), Box<Block>>,
    deep: DeepCells,
}

/// The finished blocks of the table that is being solved, and after them its finished copies.
pub(super) struct Finished<'a> {
    pub table: &'a dyn Values,
    pub passants: &'a Passants,
}

impl Passants {
    pub fn of(index: &Index) -> Passants {
        let has_pawn = |color| index.axes().contains(&Role::Pawn.of(color));
        let is_possible = Color::ALL.into_iter().all(has_pawn);
        let blocks = 0..if is_possible { index.len() } else { 0 };
        let all = ByColor::from_fn(|turn| {
            let given_away = |block| after_double_steps(index, !turn, block);
            let mut all = Vec::from_iter(blocks.clone().flat_map(given_away));
            all.sort();
            all.dedup();
            all
        });
        Passants {
            first_number: index.len(),
            all,
            solved: BTreeMap::new(),
            deep: DeepCells::default(),
        }
    }

    /// Those in which `turn` may capture, ascending.
    pub fn of_side(&self, turn: Color) -> &[Passant] {
        &self.all[turn]
    }

    pub fn numbered(&self, turn: Color) -> impl Iterator<Item = (usize, Passant)> {
        (self.first_number..).zip(self.all[turn].iter().copied())
    }

    pub fn keep(&mut self, turn: Color, number: usize, codes: &Block, deep: Vec<DeepCell>) {
        self.solved.insert((turn, number), Box::new(*codes));
        self.deep.set(turn, number, deep);
    }
}

impl Values for Finished<'_> {
    fn index(&self) -> &Index {
        self.table.index()
    }

    fn copy_blocks(
        &self,
        turn: Color,
        blocks: &[usize],
        copies: &mut [Block],
    ) -> Result<DeepCells, Error> {
        let count = blocks.partition_point(|&block| block < self.passants.first_number);
        let (blocks, numbers) = blocks.split_at(count);
        let (copies, rest) = copies.split_at_mut(count);
        for (copy, &number) in rest.iter_mut().zip(numbers) {
            *copy = *self.passants.solved[&(turn, number)];
        }
        let mut deep = self.table.copy_blocks(turn, blocks, copies)?;
        deep.extend(self.passants.deep.among(turn, numbers));
        Ok(deep)
    }
}

/// The en passant rights that `mover` can give away in `block`.
fn after_double_steps(index: &Index, mover: Color, block: usize) -> impl Iterator<Item = Passant> {
    let pawn = Role::Pawn.of(mover);
    let occupied = index.squares_with(block, |_| true);
    let enemies = index.squares_with(block, |man| man == Role::Pawn.of(!mover));
    let pawns = index.men(block).enumerate();
    let pawns = pawns.filter(move |&(_, (_, man))| man == pawn);
    pawns.filter_map(move |(axis, (from, _))| {
        let passed = forward(mover, from.bit());
        let landing = pawn_pushes(index.board(), mover, from, occupied) & !passed;
        if landing == 0 || attacks(pawn, Square::first_of(passed), 0) & enemies == 0 {
            return None;
        }
        let mut squares = index.squares(block);
        squares[axis] = Square::first_of(landing);
        let slot = index.slot(squares)?;
        Some(Passant {
            block: slot.block(),
            pawn: index.image(slot, squares[axis]),
        })
    })
}
