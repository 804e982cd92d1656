//! The two numbers at the end of a FEN.

use super::piece::Color;

/// The fifty-move clock and the move number. The default is the start of a game: 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Counters {
    /// Plies since the last capture or pawn move.
    pub clock: u32,
    /// From 1. It goes up after each of Black's moves.
    pub move_number: u32,
}

impl Counters {
    /// A move number of 0, which some programs write, is taken as 1.
    #[inline]
    pub fn new(clock: u32, move_number: u32) -> Counters {
        Counters {
            clock,
            move_number: move_number.max(1),
        }
    }

    #[doc(hidden)]
    pub fn after(self, mover: Color, is_zeroing: bool) -> Counters {
        Counters {
            clock: if is_zeroing {
                0
            } else {
                self.clock.saturating_add(1)
            },
            move_number: (self.move_number).saturating_add((mover == Color::Black).into()),
        }
    }
}

impl Default for Counters {
    fn default() -> Counters {
        Counters::new(0, 1)
    }
}
