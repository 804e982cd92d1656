//! What one stage has to solve.
//!
//! The *nodes* of a side to move are, in this order: the blocks of the stage; copies of those in
//! which that side may have the right to capture en passant; and the *exits*, the finished blocks
//! that the opponent's moves lead to. The first two kinds are *live*: they get solved.

use fourmen_rules::Color;

use super::passants::{Passant, Passants};
use crate::layout::{Index, Stage};

/// The live nodes of one side to move.
pub(super) struct LiveNodes {
    pub turn: Color,
    /// Ascending.
    pub blocks: Vec<usize>,
    /// Ascending, each with its number as a block past the table's last.
    pub passants: Vec<(usize, Passant)>,
}

impl LiveNodes {
    pub fn new(turn: Color, stage: &Stage, passants: &Passants) -> LiveNodes {
        let blocks = Vec::from_iter(stage.iter().cloned().flatten());
        let is_here = |(_, it): &(usize, Passant)| blocks.binary_search(&it.block).is_ok();
        LiveNodes {
            turn,
            passants: passants.numbered(turn).filter(is_here).collect(),
            blocks,
        }
    }

    pub fn len(&self) -> usize {
        self.blocks.len() + self.passants.len()
    }

    /// The number of each node as a block.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        let copies = self.passants.iter().map(|&(number, _)| number);
        self.blocks.iter().copied().chain(copies)
    }

    /// One of those.
    pub fn number(&self, node: usize) -> usize {
        let copy = || self.passants[node - self.blocks.len()].0;
        self.blocks.get(node).copied().unwrap_or_else(copy)
    }

    /// The block of the table that has the same men as a node.
    #[inline(always)]
    pub fn block(&self, node: usize) -> usize {
        self.passant(node)
            .map_or_else(|| self.blocks[node], |passant| passant.block)
    }

    #[inline(always)]
    pub fn passant(&self, node: usize) -> Option<Passant> {
        Some(self.passants[node.checked_sub(self.blocks.len())?].1)
    }

    /// The nodes with the same men as the opponent's `node`, unless that is no block of the stage.
    #[inline(always)]
    pub fn twins_of(&self, node: usize) -> impl Iterator<Item = usize> {
        self.blocks.get(node).into_iter().flat_map(move |&block| {
            let before = |block| self.passants.partition_point(|(_, it)| it.block < block);
            let copies = (before(block)..before(block + 1)).map(|i| self.blocks.len() + i);
            copies.chain([node])
        })
    }

    /// How many placements of the table a node stands for: none, unless it is a block of the stage.
    #[inline(always)]
    pub fn weight(&self, node: usize, index: &Index) -> u64 {
        self.blocks
            .get(node)
            .map_or(0, |&block| index.weight(block))
    }
}
