//! Which cells of a block are legal positions.

use fourmen_machine::simd::Lanes;
use fourmen_rules::{Board, Color, KING, Piece, Square, attacks, behind, between};

use super::index::Index;
use super::vector_set::VectorSet;

/// By square: the set of just that square.
static SAME_SQUARE: [u64; 64] = {
    let mut sets = [0; 64];
    let mut square = 0;
    while square < 64 {
        sets[square] = 1 << square;
        square += 1;
    }
    sets
};

impl Index {
    /// The [`valid_cells`] of a block.
    #[inline(always)]
    pub fn valid_cells<V: Lanes>(&self, turn: Color, block: usize) -> VectorSet<V> {
        let occupied = self.squares_with(block, |_| true);
        valid_cells(self.board(), turn, occupied, self.men(block))
    }
}

/// The cells in which the kings stand apart on free squares, and none of the `men` checks the side that
/// is not to move.
#[inline(always)]
pub fn valid_cells<V: Lanes>(
    board: Board,
    turn: Color,
    occupied: u64,
    men: impl Iterator<Item = (Square, Piece)>,
) -> VectorSet<V> {
    let free = board.mask() & !occupied;
    let mut valid =
        VectorSet::product(free, free) - VectorSet::load(&SAME_SQUARE) - VectorSet::load(&KING);
    for (from, man) in men.filter(|(_, man)| man.color == turn) {
        // The man gives check unless its own king is in the way.
        let attacked = attacks(man, from, occupied);
        let checks = match turn {
            Color::White => VectorSet::product(u64::MAX, attacked) - VectorSet::load(behind(from)),
            Color::Black => VectorSet::product(attacked, u64::MAX) - VectorSet::load(between(from)),
        };
        valid = valid - checks;
    }
    valid
}
