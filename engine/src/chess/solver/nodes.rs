//! What one stage has to solve.
//!
//! The *nodes* of a side to move are, in this order: the blocks of the stage; copies of the blocks
//! in which a double step from the stage lets that side capture en passant; and the *exits*, the
//! finished blocks that the opponent's moves lead to. The first two kinds are *live*: they get solved.

use std::collections::BTreeSet;

use crate::chess::layout::{Index, Stage};
use crate::chess::rules::{ByColor, Color, Role, Square, attacks, forward, pawn_pushes};

/// A block in which a pawn has just made a double step and may be taken en passant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Passant {
    pub block: usize,
    pub pawn: Square,
}

/// The live nodes of one side to move.
pub(super) struct LiveNodes {
    pub turn: Color,
    /// Ascending.
    pub blocks: Vec<usize>,
    /// Ascending.
    pub passants: Vec<Passant>,
}

impl LiveNodes {
    pub fn of(stage: &Stage, index: &Index) -> ByColor<LiveNodes> {
        let blocks = Vec::from_iter(stage.iter().cloned().flatten());
        let mut passants: ByColor<BTreeSet<Passant>> = ByColor::default();
        let has_pawn = |color| index.axes().contains(&Role::Pawn.of(color));
        if Color::ALL.into_iter().all(has_pawn) {
            let with_turn = |mover| blocks.iter().map(move |&block| (mover, block));
            let mut unseen = Vec::from_iter(Color::ALL.into_iter().flat_map(with_turn));
            // One double step may be answered by another.
            while let Some((mover, block)) = unseen.pop() {
                for passant in after_double_steps(index, mover, block) {
                    if passants[!mover].insert(passant) {
                        unseen.push((!mover, passant.block));
                    }
                }
            }
        }
        ByColor::from_fn(|turn| LiveNodes {
            turn,
            blocks: blocks.clone(),
            passants: Vec::from_iter(passants[turn].iter().copied()),
        })
    }

    pub fn len(&self) -> usize {
        self.blocks.len() + self.passants.len()
    }

    /// The block of the table that has the same men as a node.
    #[inline(always)]
    pub fn block(&self, node: usize) -> usize {
        self.passant(node)
            .map_or_else(|| self.blocks[node], |passant| passant.block)
    }

    #[inline(always)]
    pub fn passant(&self, node: usize) -> Option<Passant> {
        Some(self.passants[node.checked_sub(self.blocks.len())?])
    }

    /// How many placements of the table a node stands for: none, unless it is a block of the stage.
    #[inline(always)]
    pub fn weight(&self, node: usize, index: &Index) -> u64 {
        self.blocks
            .get(node)
            .map_or(0, |&block| index.weight(block))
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
