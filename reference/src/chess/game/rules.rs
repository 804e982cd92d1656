//! Castling and repetition, one method for each of their parts.

use crate::chess::{self, Position, Rules as _, Square};

/// The rules as they are played.
pub struct Standard;

impl Rules for Standard {}

/// The default methods are the true rules. A control overrides one to get it wrong.
///
/// Whatever these say, castling needs a rook, and a right ends when its king or rook leaves the
/// first rank. If an override allows castling into an invalid position, nobody wins by it.
pub trait Rules: Sync {
    /// The squares that king and rook cross or land on must be empty, but for those two.
    fn stops_castling(&self, position: &Position, square: Square) -> bool {
        position.at(square).is_some()
    }

    /// A king in check may not castle.
    fn may_castle_from(&self, position: &Position) -> bool {
        !chess::Standard.in_check(position, position.to_move)
    }

    /// The king may not cross an attacked square.
    fn may_castle_through(&self, position: &Position, crossed: Square) -> bool {
        !chess::Standard.is_attacked(position, crossed, position.to_move.opponent())
    }

    /// The king may not end in check. In Chess960 the rook may have been its shield.
    fn may_castle_into(&self, after: &Position) -> bool {
        !chess::Standard.in_check(after, after.to_move.opponent())
    }

    /// A king that moves loses its rights.
    fn king_move_ends_rights(&self) -> bool {
        true
    }

    /// A rook that moves loses its right.
    fn rook_move_ends_right(&self) -> bool {
        true
    }

    /// A rook that is captured loses its right.
    fn capture_ends_right(&self) -> bool {
        true
    }

    /// Castling does not reset the clock.
    fn castling_is_zeroing(&self) -> bool {
        false
    }

    /// Nor does losing a right by another move.
    fn losing_a_right_is_zeroing(&self) -> bool {
        false
    }

    /// A draw can be claimed from a position's third occurrence on.
    fn is_repetition(&self, occurrence: usize) -> bool {
        occurrence >= 3
    }

    /// The same holds for an occurrence that lies beyond the next move.
    fn is_repetition_ahead(&self, occurrence: usize) -> bool {
        self.is_repetition(occurrence)
    }
}
