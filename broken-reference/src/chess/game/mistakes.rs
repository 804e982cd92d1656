//! The overrides. `catalogue` names them.

use fourmen_reference::chess::game::{Rules, Standard};
use fourmen_reference::chess::{Position, Square};

pub struct CastlingOutOfCheck;

impl Rules for CastlingOutOfCheck {
    fn may_castle_from(&self, _: &Position) -> bool {
        true
    }
}

pub struct CastlingThroughCheck;

impl Rules for CastlingThroughCheck {
    fn may_castle_through(&self, _: &Position, _: Square) -> bool {
        true
    }
}

pub struct CastlingIntoCheck;

impl Rules for CastlingIntoCheck {
    fn may_castle_into(&self, _: &Position) -> bool {
        true
    }
}

/// As long as the king stays on its first rank.
pub struct RightSurvivesKingMove;

impl Rules for RightSurvivesKingMove {
    fn king_move_ends_rights(&self) -> bool {
        false
    }
}

/// The right follows the rook along its first rank.
pub struct RightSurvivesRookMove;

impl Rules for RightSurvivesRookMove {
    fn rook_move_ends_right(&self) -> bool {
        false
    }
}

/// The right stays in the FEN, for any rook that reaches the square.
pub struct RightSurvivesCapture;

impl Rules for RightSurvivesCapture {
    fn capture_ends_right(&self) -> bool {
        false
    }
}

pub struct CastlingZeroes;

impl Rules for CastlingZeroes {
    fn castling_is_zeroing(&self) -> bool {
        true
    }
}

pub struct LosingARightZeroes;

impl Rules for LosingARightZeroes {
    fn losing_a_right_is_zeroing(&self) -> bool {
        true
    }
}

pub struct RepetitionIgnored;

impl Rules for RepetitionIgnored {
    fn is_repetition(&self, _: usize) -> bool {
        false
    }
}

pub struct SecondOccurrenceDraws;

impl Rules for SecondOccurrenceDraws {
    fn is_repetition(&self, occurrence: usize) -> bool {
        occurrence >= 2
    }

    /// Stays true, or every question would need a search of its whole ending, on 8x8 too.
    fn is_repetition_ahead(&self, occurrence: usize) -> bool {
        Standard.is_repetition(occurrence)
    }
}

pub struct RepetitionOnlyOnNextMove;

impl Rules for RepetitionOnlyOnNextMove {
    fn is_repetition_ahead(&self, _: usize) -> bool {
        false
    }
}
