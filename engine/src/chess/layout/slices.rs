//! The order in which the placements of the pawns are solved.
//!
//! A *slice* is all the blocks with the pawns on the same squares. A pawn never goes back, so a
//! slice needs only those that are further advanced. A *stage* is what the solver holds at one
//! time: a slice, or several small ones that are equally advanced and so cannot reach each other.

use std::cmp::Reverse;
use std::ops::Range;

use super::index::Index;
use crate::chess::rules::{Board, ByColor, Material, Role};

/// A stage takes no more slices past this many blocks, so that its sets stay in the cache.
pub(crate) const STAGE_BLOCKS: usize = 4096;

/// The blocks of a stage, ascending.
pub(crate) type Stage = Vec<Range<usize>>;

impl Index {
    /// Every block once, the most advanced pawns first. Without pawns there is one stage.
    pub fn stages(&self, most_blocks: usize) -> Vec<Stage> {
        let mut slices = self.slices();
        slices.sort_by_cached_key(|slice| Reverse(self.advance(slice.start)));
        let mut stages: Vec<Stage> = Vec::new();
        for level in slices.chunk_by(|a, b| self.advance(a.start) == self.advance(b.start)) {
            let mut room = 0;
            for slice in level {
                if slice.len() > room {
                    stages.push(Vec::new());
                    room = most_blocks;
                }
                room = room.saturating_sub(slice.len());
                let stage = stages.last_mut().expect("a level starts a stage");
                match stage.last_mut() {
                    Some(last) if last.end == slice.start => last.end = slice.end,
                    _ => stage.push(slice.clone()),
                }
            }
        }
        stages
    }

    /// At most about how many blocks a stage has, without building the index.
    pub fn estimate_stage(material: Material, board: Board) -> u64 {
        let blocks = Index::estimate_len(material, board);
        if !material.has_pawns() {
            return blocks;
        }
        let pieces = material.men() - 2 - material.count_role(Role::Pawn);
        let slice = (board.area() as u64).pow(pieces as u32);
        // The most crowded level holds no more than one rank of one pawn does.
        let level = blocks.div_ceil(u64::from(board.height()) - 2);
        level.min(slice.max(STAGE_BLOCKS as u64))
    }

    /// The pawns are the first axes, so a slice is a range.
    fn slices(&self) -> Vec<Range<usize>> {
        let pawns = self.material().count_role(Role::Pawn);
        let mut slices: Vec<Range<usize>> = Vec::new();
        for block in 0..self.len() {
            match slices.last_mut() {
                Some(last) if self.squares(last.start)[..pawns] == self.squares(block)[..pawns] => {
                    last.end += 1;
                }
                _ => slices.push(block..block + 1),
            }
        }
        slices
    }

    /// Every pawn move makes this greater.
    fn advance(&self, block: usize) -> i32 {
        let pawns = self.men(block).filter(|(_, man)| man.role == Role::Pawn);
        let forward = ByColor::new(1, -1);
        pawns
            .map(|(square, pawn)| forward[pawn.color] * i32::from(square.rank()))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stages_hold_every_block_once_and_the_most_advanced_first() {
        for (name, board, most_blocks, expected) in [
            ("KRvKR", "5x5", 1, 1),
            ("KRPvKR", "8x8", STAGE_BLOCKS, 24),
            ("KPvKP", "8x8", STAGE_BLOCKS, 11),
            ("KPPvK", "3x4", 1, 9),
        ] {
            let (material, board) = (name.parse().unwrap(), board.parse().unwrap());
            let index = Index::new(material, board);
            let stages = index.stages(most_blocks);
            assert_eq!(stages.len(), expected, "{name}");
            let mut blocks = Vec::from_iter(stages.concat().into_iter().flatten());
            assert!(blocks.is_sorted_by_key(|&block| Reverse(index.advance(block))));
            blocks.sort();
            assert!(blocks.into_iter().eq(0..index.len()), "{name}");
        }
    }
}
