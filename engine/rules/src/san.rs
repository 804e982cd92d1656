//! Standard algebraic notation.

use super::board::squares_of;
use super::moves::Move;
use super::piece::{Piece, Role};
use super::position::Position;

impl Position {
    /// A legal move in standard algebraic notation, such as `Nbd2`, `exd8=Q+` or `O-O`.
    ///
    /// # Panics
    /// If the move is not legal here.
    pub fn san(&self, mv: Move) -> String {
        let after = self.play(mv);
        if let Some(rook) = self.castled_rook(mv) {
            let side = if rook > mv.from() { "O-O" } else { "O-O-O" };
            return side.to_owned() + after.check_mark();
        }
        let role = self.piece_at(mv.from()).map_or(Role::Pawn, |man| man.role);
        let captures = after.occupied().count_ones() < self.occupied().count_ones();
        let origin = mv.from().to_string();
        let mut san = String::new();
        if role != Role::Pawn {
            san.push(role.char());
            san += self.disambiguation(role.of(self.turn), mv, &origin);
        } else if captures {
            san += &origin[..1];
        }
        if captures {
            san.push('x');
        }
        san += &mv.to().to_string();
        if let Some(role) = mv.promotion() {
            san.extend(['=', role.char()]);
        }
        san + after.check_mark()
    }

    /// What ends the notation of a move into this position.
    fn check_mark(&self) -> &'static str {
        match self.is_check() {
            true if self.is_checkmate() => "#",
            true => "+",
            false => "",
        }
    }

    /// The least part of `origin` that tells `mv` from the moves of identical men.
    fn disambiguation<'a>(&self, man: Piece, mv: Move, origin: &'a str) -> &'a str {
        let twins = self.set_of(man) & !mv.from().bit();
        let mut rivals = 0;
        if twins != 0 {
            self.for_each_move(|other, _| {
                if other.to() == mv.to() {
                    rivals |= other.from().bit() & twins;
                }
            });
        }
        if rivals == 0 {
            ""
        } else if squares_of(rivals).all(|rival| rival.file() != mv.from().file()) {
            &origin[..1]
        } else if squares_of(rivals).all(|rival| rival.rank() != mv.from().rank()) {
            &origin[1..]
        } else {
            origin
        }
    }
}
