//! The captures and pawn moves by which play leaves a slice.

use fourmen_rules::{Color, Role, Square, attacks, forward, pawn_pushes, squares_of};

use super::slice::{Kind, Layout, Slice};

/// A man of a slice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Man {
    King,
    /// By its axis.
    Piece(usize),
    Pawn(Square),
}

/// One move, in all the blocks and cells that allow it.
#[derive(Clone, Copy)]
pub struct Exit {
    pub mover: Man,
    pub victim: Option<Man>,
    /// Unless the mover follows a piece to wherever that is.
    pub to: Option<Square>,
    pub promotion: Option<Kind>,
    pub after: Slice,
}

impl Exit {
    /// The square that a double step passes.
    pub fn passed(&self, turn: Color) -> Option<Square> {
        let (Man::Pawn(from), Some(to)) = (self.mover, self.to) else {
            return None;
        };
        (from.rank().abs_diff(to.rank()) == 2).then(|| Square::first_of(forward(turn, from.bit())))
    }
}

impl Layout {
    /// Every exit of the side to move, but for captures en passant.
    pub fn for_each_exit(&self, turn: Color, visit: &mut dyn FnMut(Exit)) {
        let pawns = squares_of(self.slice.pawns_of(!turn)).map(Man::Pawn);
        for victim in pawns.chain(self.axes_of(!turn).map(Man::Piece)) {
            self.for_each_capture(turn, victim, visit);
        }
        for from in squares_of(self.slice.pawns_of(turn)) {
            for to in squares_of(pawn_pushes(self.board, turn, from, self.slice.all_pawns())) {
                self.pawn_move(turn, [from, to], None, visit);
            }
        }
    }

    pub fn for_each_capture(&self, turn: Color, victim: Man, visit: &mut dyn FnMut(Exit)) {
        let (to, reach) = match victim {
            Man::Pawn(square) => (Some(square), square.bit()),
            Man::Piece(axis) => (None, self.domains[axis]),
            Man::King => return,
        };
        let after = self.without(turn, Some(victim));
        for mover in self.axes_of(turn).map(Man::Piece).chain([Man::King]) {
            visit(Exit {
                mover,
                victim: Some(victim),
                to,
                promotion: None,
                after,
            });
        }
        for from in squares_of(self.slice.pawns_of(turn)) {
            for to in squares_of(attacks(Role::Pawn.of(turn), from, 0) & reach) {
                self.pawn_move(turn, [from, to], Some(victim), visit);
            }
        }
    }

    /// The captures of a pawn that has just `passed` a square.
    pub fn for_each_en_passant(&self, turn: Color, passed: Square, visit: &mut dyn FnMut(Exit)) {
        let victim = Man::Pawn(Square::first_of(forward(!turn, passed.bit())));
        let capturers = attacks(Role::Pawn.of(!turn), passed, 0) & self.slice.pawns_of(turn);
        for from in squares_of(capturers) {
            self.pawn_move(turn, [from, passed], Some(victim), visit);
        }
    }

    fn pawn_move(
        &self,
        turn: Color,
        [from, to]: [Square; 2],
        victim: Option<Man>,
        visit: &mut dyn FnMut(Exit),
    ) {
        let mut exit = Exit {
            mover: Man::Pawn(from),
            victim,
            to: Some(to),
            promotion: None,
            after: self.without(turn, victim),
        };
        exit.after.pawns[turn as usize] ^= from.bit();
        if self.board.pawn_mask() & to.bit() != 0 {
            exit.after.pawns[turn as usize] |= to.bit();
            return visit(exit);
        }
        for kind in Role::PROMOTIONS.map(|role| Kind::of(role.of(turn), to)) {
            visit(Exit {
                promotion: Some(kind),
                after: exit.after.with(kind),
                ..exit
            });
        }
    }

    fn without(&self, turn: Color, victim: Option<Man>) -> Slice {
        let mut slice = self.slice;
        match victim {
            Some(Man::Pawn(square)) => slice.pawns[!turn as usize] ^= square.bit(),
            Some(Man::Piece(axis)) => slice = slice.without(self.kinds[axis]),
            _ => {}
        }
        slice
    }
}
