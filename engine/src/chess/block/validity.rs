//! Which cells of a block are legal positions.

use super::{Grid, Index};
use crate::chess::attacks::{attacks, behind, between, king_ring};
use crate::chess::{Color, Square};

impl Index {
    /// The cells in which the kings stand apart on free squares, and the side that is not to move
    /// is not in check.
    #[inline(always)]
    pub fn valid_cells(&self, turn: Color, block: usize) -> Grid {
        let occupied = self
            .men(block)
            .fold(0, |set, (square, _)| set | square.bit());
        let free = self.board().mask() & !occupied;
        let apart = Grid::from_fn(|white| !king_ring(Square::from_index(white)) & !(1 << white));
        let mut valid = Grid::product(free, free) & apart;
        for (from, man) in self.men(block) {
            if man.color != turn {
                continue;
            }
            // The man gives check unless its own king is in the way.
            let attacked = attacks(man, from, occupied);
            let checks = match turn {
                Color::White => Grid::product(u64::MAX, attacked) & !Grid(*behind(from)),
                Color::Black => Grid::product(attacked, u64::MAX) & !Grid(*between(from)),
            };
            valid = valid & !checks;
        }
        valid
    }
}
